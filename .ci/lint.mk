# `make lint` and `make format`. clang-tidy is slow, so it looks again only at what has changed.

SOURCES = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1)))
TIDIED = $(patsubst %,build/tidy/%.ok,$(call SOURCES,'*.c'))
TIDY_CC = gcc
TIDY_FLAGS = -std=c11 -D_GNU_SOURCE -Ihost -Ihost/include -Iplugins -Iruntime -Itests $(TIDY_LIBRARIES)
TIDY_LIBRARIES = \
	$$(for library in luajit pixman-1 sdl2; do pkg-config --silence-errors --cflags-only-I $$library; done \
		| sed 's/-I/-isystem /g')

SCRIPTS = $(call SOURCES,'*.js' '*.mjs')
WEB_FILES = $(SCRIPTS) $(call SOURCES,'*.ts' '*.css' '*.html')

export PATH := $(PATH):$(CURDIR)/build/tools/bin
NODE_TOOLS = $(NODE_MODULES)/.bin

.PHONY: lint test-editor lint-web lint-tools tidy format

lint: lint-tools lint-web windows-host
	@clang-format --dry-run --Werror $(call SOURCES,'*.c' '*.h')
	@stylua --check $(call SOURCES,'*.lua')
	@luacheck --quiet --quiet $(call SOURCES,'*.lua')
	@lua-language-server --check . --checklevel Warning --logpath $(CURDIR)/build/luals --metapath $(CURDIR)/build/luals \
		>build/luals.log 2>&1 || { tr '\r' '\n' <build/luals.log | grep -v '^[>= 0-9/]*$$'; exit 1; }
	@$(MAKE) --no-print-directory -s -k -j$(JOBS) tidy
	@echo "lint: clean"

lint-web: $(NODE_MODULES)
	@$(NODE_TOOLS)/prettier --log-level warn --check $(WEB_FILES)
	@$(NODE_TOOLS)/eslint --config tests/engines/eslint.config.mjs --max-warnings 0 $(SCRIPTS)
	@$(NODE_TOOLS)/tsc --checkJs --noEmit --project .ci/tsconfig.json
	@$(NODE_TOOLS)/tsc --noEmit --emitDeclarationOnly false --project runtime/web

tidy: $(TIDIED)

TIDIED_FOR_WINDOWS = $(filter %_windows.c.ok build/tidy/tests/windows/%,$(TIDIED))
$(TIDIED_FOR_WINDOWS): TIDY_CC = $(MINGW_CC)
$(TIDIED_FOR_WINDOWS): TIDY_TARGET = --target=$(MINGW) -idirafter /usr/$(MINGW)/include
$(TIDIED_FOR_WINDOWS): TIDY_LIBRARIES = -isystem $(WINDOWS_ROOT)/include

build/tidy/%.ok: % .clang-tidy
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) $(TIDY_TARGET) 2>$@.log || { grep -v 'generated\.$$' $@.log; exit 1; }
	@$(TIDY_CC) -MM -MP -MT $@ -MF $@.d $(TIDY_FLAGS) $<
	@touch $@

ifneq ($(filter tidy build/tidy/%,$(MAKECMDGOALS)),)
-include $(shell find build/tidy -name '*.d' 2>/dev/null)
endif

format: lint-tools $(NODE_MODULES)
	@$(NODE_TOOLS)/prettier --log-level warn --write $(WEB_FILES)
	@clang-format -i $(call SOURCES,'*.c' '*.h')
	@stylua $(call SOURCES,'*.lua')

# Here, because it needs the Lua language server.
test-editor: all lint-tools
	@$(SPECS) 1 tests/editor/*_spec.lua

# Debian 12 packages neither StyLua nor the Lua language server.
lint-tools:
	@mkdir -p build
	@packaging/install $(BUILD_PACKAGES) $(TEST_PACKAGES) $(BENCH_HEADER_PACKAGES) $(LINT_PACKAGES)
	@command -v stylua >/dev/null && command -v lua-language-server >/dev/null \
		|| micromamba create -q -y -p $(CURDIR)/build/tools -c conda-forge stylua lua-language-server \
		|| { echo "Put stylua and lua-language-server on PATH, or micromamba to fetch them."; exit 1; }
