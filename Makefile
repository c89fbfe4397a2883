# A thin front: installs what is missing and hands over to premake5.lua.
#
#   make            the program, at build/release/rigmill
#   make demo       builds the samples
#   make test       unit and end-to-end tests; CONFIG=sanitize runs them under ASan and UBSan
#   make test-engines  the report page, and the outputs in Chromium, LÖVE, Godot and SDL
#   make lint       formatters, linters and the type checker; `make format` mends the layout
#   make test-editor  `rigmill init editor`, against the Lua language server
#   make corpus     the tests that need third-party art: CORPUS=path, CLONES=path, or both
#   make bench      speed and size, beside the peers: CORPUS=path, and BENCH=name for one
#   make fuzz       a short seeded run of every parser; or SECONDS=600 each, and TARGET=name for one
#   make love       the LÖVE module, at build/love/rigpack; `make web` the npm package, at build/web
#   make windows    build/windows/rigmill.exe and a zip; `make test-windows` runs it under Wine
#   make test-arm64 the runtime's tests for ARM64, under qemu-user
#   make install    PREFIX=/usr/local and DESTDIR; `make package` gives a .deb and a tarball

CONFIG ?= release
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREMAKE ?= $(if $(shell command -v premake5),premake5,premake4)
BENCH ?= *

BUILD_PACKAGES += gcc libc6-dev pkg-config $(filter premake4,$(PREMAKE))
BUILD_PACKAGES += libgif-dev libexpat1-dev libzip-dev libwebp-dev libexif-dev libjpeg-dev
BUILD_PACKAGES += libuv1-dev libluajit-5.1-dev zlib1g-dev libxxhash-dev libmicrohttpd-dev
BUILD_PACKAGES += libstb-dev libdeflate-dev libjansson-dev libassimp-dev libyaml-dev

TEST_PACKAGES += g++ libcmocka-dev luajit lua-busted lua-dkjson lua-filesystem lua-socket strace

SAMPLE_PACKAGES += libsdl2-dev libsdl2-image-dev

ENGINE_PACKAGES += chromium-headless-shell dpkg-dev git ninja-build
ENGINE_PACKAGES += love xvfb xauth libgl1-mesa-dri zip unzip $(SAMPLE_PACKAGES)
ENGINE_PACKAGES += godot3-server godot3-runner

LINT_PACKAGES += clang-format clang-tidy lua-check $(SAMPLE_PACKAGES)

# Peers that benchmarks include; the linter needs them too.
BENCH_HEADER_PACKAGES += libpng-dev libpixman-1-dev

BENCH_PACKAGES += $(BENCH_HEADER_PACKAGES) assimp-utils

export RIGMILL = $(CURDIR)/build/$(CONFIG)/rigmill
override CORPUS := $(if $(CORPUS),$(abspath $(CORPUS)))
override CLONES := $(if $(CLONES),$(abspath $(CLONES)))
export CORPUS CLONES
SPECS = luajit tests/support/specs.lua

PAGE_RUNTIME = build/$(CONFIG)/plugins/rigpack.js
NODE_MODULES = tests/engines/node_modules

.PHONY: all demo test test-engines corpus bench fuzz fuzzer clean

# Premake 4's makefiles notice neither a change of flags nor a file that has gone, so either starts afresh.
# $(call describe,FOLDER,PREMAKE'S OPTIONS)
define describe
@mkdir -p $(1)
@{ cksum premake5.lua; ls host/*/*.c plugins/*/*.c plugins/lib/*/*.c runtime/*.c; } >$(1)/described-now
@grep -qvxFf $(1)/described-now $(1)/described-by 2>/dev/null && rm -rf $(1)/objects $(1)/*/*.a $(1)/*/plugins; \
	mv $(1)/described-now $(1)/described-by
@$(PREMAKE) $(2) gmake >/dev/null
endef

# $(call compile_across,SYSTEM,MAKE'S ARGUMENTS,PREMAKE'S OPTIONS)
define compile_across
$(call describe,build/cross/$(1),--cross=$(1) $(3))
@$(MAKE) --no-print-directory -s -j$(JOBS) -C build/cross/$(1)/make config=release $(2) >/dev/null
endef

# $(call compile,PREMAKE'S OPTIONS,PACKAGES)
define compile
@packaging/install $(BUILD_PACKAGES) $(2)
@$(MAKE) --no-print-directory -s build/maths.o
$(call describe,build,$(1))
@$(MAKE) --no-print-directory -s -j$(JOBS) -C build/make config=$(CONFIG) >/dev/null
@$(MAKE) --no-print-directory -s $(PAGE_RUNTIME)
endef

all:
	$(call compile)

demo: all
	@for sample in samples/*/; do \
		echo; echo "rigmill build $$sample"; \
		[ ! -f $$sample/Makefile ] || $(MAKE) --no-print-directory -s -C $$sample || exit; \
		"$$RIGMILL" build $$sample || exit; \
	done
	@echo; echo "Open samples/duelist/out/report/index.html, or run: make -C samples/game play"

test:
	$(call compile,--tests,$(TEST_PACKAGES))
	@for source in tests/unit/*.c; do build/$(CONFIG)/test_$$(basename $$source .c) || exit; done
	@RIGMILL="$$RIGMILL"_portable luajit "$$(command -v busted)" --exclude-tags=inotify tests/spec/host/watch_spec.lua
	@$(SPECS) $(JOBS) tests/spec/*/*_spec.lua

test-engines: $(NODE_MODULES) love web
	$(call compile,,$(TEST_PACKAGES) $(ENGINE_PACKAGES))
	node --test --test-reporter=spec tests/engines/*.test.mjs
	@$(SPECS) 1 tests/engines/*_spec.lua

$(NODE_MODULES): tests/engines/package-lock.json
	@command -v npm >/dev/null || packaging/install nodejs npm
	@npm ci --silent --ignore-scripts --prefix tests/engines
	@touch $@

corpus:
	@[ -d "$$CORPUS" ] || [ -d "$$CLONES" ] \
		|| { echo "Say where the art is: make corpus CORPUS=path, CLONES=path, or both"; exit 2; }
	$(call compile,--tests,$(TEST_PACKAGES))
	@[ -z "$$CORPUS" ] || $(SPECS) $(JOBS) tests/corpus/*_spec.lua
	@luajit "$$(command -v busted)" tests/corpus/wild tests/corpus/alignment

bench:
	$(call compile,--bench,$(TEST_PACKAGES) $(BENCH_PACKAGES))
	@for script in tests/bench/$(BENCH).lua; do luajit $$script || failed=1; done; exit $${failed:-0}

fuzz: all
	@$(MAKE) --no-print-directory fuzzer CONFIG=fuzz CC=clang
	luajit tests/fuzz/run.lua $(or $(SECONDS),0) $(TARGET)

fuzzer:
	$(call compile,--fuzz,$(TEST_PACKAGES) libclang-rt-14-dev)

clean:
	rm -rf build

include packaging/bindings.mk packaging/maths.mk packaging/package.mk
include packaging/windows/windows.mk packaging/arm64.mk .ci/lint.mk
