# `make love` and `make web`: the runtime as a folder to copy into a LÖVE game, and as an npm package.
# Plain `make` builds the WebAssembly too, for the report page.

BUILD_PACKAGES += clang lld wasi-libc libclang-rt-14-dev-wasm32 esbuild
WEB_SOURCES = $(filter-out runtime/inflate.c,$(wildcard runtime/*.c)) $(wildcard runtime/web/*.c)
WEB_SCRIPTS = $(wildcard runtime/web/*.js)

# The module exports what the scripts call, so nothing else is carried.
WEB_EXPORTS = $(sort $(shell grep -ohE '\bC\.[a-z_]+' $(WEB_SCRIPTS) | cut -c3-))
# Were clang itself told of -Oz, it would run any wasm-opt on the PATH, which refuses a stripped module.
WEB_FLAGS = --target=wasm32-wasi -std=c11 -Xclang -Oz -flto -ffp-contract=off -Wall -Werror -DRIG_NO_ZLIB \
	-Iruntime -msimd128 -mbulk-memory -mnontrapping-fptoint -nostartfiles \
	-Wl,--no-entry,--strip-all,--compress-relocations,--stack-first

build/tidy/runtime/web/%.ok: TIDY_TARGET = --target=wasm32-wasi

.PHONY: love web

love: all
	@rm -rf build/love
	@install -D -m 644 -t build/love/rigpack runtime/love/rigpack/* runtime/rig*.h \
		build/release/shared/librigpack.so
	@echo build/love/rigpack

build/wasm/rigpack.wasm: $(WEB_SOURCES) $(WEB_SCRIPTS) $(wildcard runtime/*.h) packaging/bindings.mk
	@mkdir -p $(@D)
	@clang $(WEB_FLAGS) $(WEB_EXPORTS:%=-Wl,--export=%) $(WEB_SOURCES) -o $@

$(PAGE_RUNTIME): pipelines/report/runtime.mjs build/wasm/rigpack.wasm
	@NODE_PATH=$(CURDIR)/build/wasm esbuild $< --bundle --minify --format=iife --global-name=rigpack \
		--loader:.wasm=dataurl --define:import.meta.url=location.href --log-level=warning --outfile=$@

web: all $(NODE_MODULES)
	@rm -rf build/web
	@install -D -m 644 -t build/web runtime/web/package.json LICENSE build/wasm/rigpack.wasm
	@install -m 644 docs/web.md build/web/README.md
	@$(NODE_MODULES)/.bin/tsc --project runtime/web
	@esbuild runtime/web/index.js runtime/web/pixi.js --bundle --splitting --external:pixi.js --minify \
		--format=esm --chunk-names=shared --log-level=warning --outdir=build/web
	@echo build/web
