# Puts the LÖVE module beside the game. `make play` builds the packs too, and starts it.
.PHONY: rigpack play

rigpack:
	@$(MAKE) --no-print-directory -s -C ../.. love >/dev/null
	@rm -rf rigpack && cp -r ../../build/love/rigpack rigpack

play: rigpack
	@../../packaging/install love
	../../build/release/rigmill build
	love .
