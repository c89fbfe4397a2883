# `make love` and `make web`: the runtime as a folder to copy into a LÖVE game, and as an npm package.

WEB_PACKAGES = clang lld wasi-libc libclang-rt-14-dev-wasm32
WEB_SOURCES = $(filter-out runtime/inflate.c,$(wildcard runtime/*.c)) runtime/web/glue.c
WEB_SCRIPTS = $(wildcard runtime/web/*.js)

# The module exports what the scripts call, so nothing else is carried.
WEB_EXPORTS = $(sort $(shell grep -ohE '\bC\.[a-z_]+' $(WEB_SCRIPTS) | cut -c3-))
WEB_FLAGS = --target=wasm32-wasi -std=c11 -Os -flto -ffp-contract=off -Wall -Werror -DRIG_NO_ZLIB \
	-Iruntime -mbulk-memory -mnontrapping-fptoint -nostartfiles \
	-Wl,--no-entry,--strip-all,--compress-relocations,--stack-first

# It writes the declarations, which keep the comments, and then the scripts without them.
TSC = $(NODE_MODULES)/.bin/tsc --project runtime/web

LINT_PACKAGES += wasi-libc
build/tidy/runtime/web/glue.c.ok: TIDY_TARGET = --target=wasm32-wasi

.PHONY: love web

love: all
	@rm -rf build/love
	@install -D -m 644 -t build/love/rigpack runtime/love/rigpack/* runtime/rig*.h \
		build/release/shared/librigpack.so
	@echo build/love/rigpack

web: $(NODE_MODULES)
	@packaging/install $(WEB_PACKAGES)
	@rm -rf build/web
	@install -D -m 644 -t build/web runtime/web/package.json LICENSE
	@install -m 644 docs/web.md build/web/README.md
	@clang $(WEB_FLAGS) $(WEB_EXPORTS:%=-Wl,--export=%) $(WEB_SOURCES) -o build/web/rigpack.wasm
	@$(TSC)
	@$(TSC) --noCheck --noResolve --removeComments --declaration false --emitDeclarationOnly false
	@echo build/web
