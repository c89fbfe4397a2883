# `make -C docs/pictures` draws the pictures of the README, the tutorials and the recipes into docs/images.
# The first need only rigmill; the others also what `make test-engines` installs.
RIGMILL ?= ../../build/release/rigmill
BUILT = ../../build/pictures

.PHONY: all readme pages
all: readme pages

readme:
	$(RIGMILL) build ../../samples/walker --out $(BUILT)/walker
	$(RIGMILL) build ../../samples/strafe --out $(BUILT)/strafe
	$(RIGMILL) clips ../../samples/strafe/clips --json >$(BUILT)/strafe/before.json
	rm -rf $(BUILT)/scout
	$(RIGMILL) cut ../../samples/scout/scout.png -o $(BUILT)/scout
	$(RIGMILL) build $(BUILT)/scout
	$(RIGMILL) build --out $(BUILT)/images
	cp $(BUILT)/images/*.png ../images

pages:
	cd ../.. && luajit docs/pictures/pages.lua
