# `make windows`: a folder and a zip that run with no installer, cross-built with MinGW-w64.

include packaging/windows/libraries.mk

WINDOWS_PACKAGES = gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev cmake ninja-build dpkg-dev zip
ASSIMP_PACKAGES = g++-mingw-w64-x86-64-posix libutfcpp-dev
WINE_PACKAGES = wine wine64 procps unzip

WINDOWS_BUILT = build/cross/windows/release
WINDOWS_FOLDER = build/windows
WINDOWS_ZIP = rigmill-$(VERSION)-windows-x86_64
HOST_LIBRARIES = libuv1 luajit xxhash musl

# What is linked in besides the libraries above: Debian's own builds, and headers.
LINKED_PACKAGES = libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base libstb-dev libutfcpp-dev

.PHONY: windows windows-host windows-runtime test-windows

# $(call compile_for_windows,LIBRARIES,PROJECTS)
define compile_for_windows
@packaging/install $(BUILD_PACKAGES) $(WINDOWS_PACKAGES)
@$(MAKE) --no-print-directory -s -j$(JOBS) $(1:%=$(WINDOWS_ROOT)/%.built) $(WINDOWS_ROOT)/manifest.o
@cp -ru /usr/include/stb /usr/include/microhttpd.h $(WINDOWS_ROOT)/include
$(call compile_across,windows,CC="$(MINGW_CC) $(MINGW_FLAGS)" AR=$(MINGW)-ar $(2))
endef

# Resource 1 of type 24 is the manifest that Windows reads as a program starts.
$(WINDOWS_ROOT)/manifest.o: packaging/windows/rigmill.manifest
	@mkdir -p $(@D)
	@echo '1 24 "$<"' | $(MINGW)-windres --preprocessor=cat -O coff -o $@

windows-runtime:
	$(call compile_for_windows,musl,rigpack_shared)

# The program and the runtime, without the plugins and their libraries.
windows-host:
	$(call compile_for_windows,$(HOST_LIBRARIES),rigmill rigpack_shared)

windows: all
	@packaging/install $(ASSIMP_PACKAGES)
	$(call compile_for_windows,$(WINDOWS_LIBRARIES))
	@rm -rf $(WINDOWS_FOLDER) build/$(WINDOWS_ZIP).zip
	@install -D -t $(WINDOWS_FOLDER) $(WINDOWS_BUILT)/rigmill.exe $(WINDOWS_ROOT)/bin/libmicrohttpd-12.dll
	@install -D -m 644 -t $(WINDOWS_FOLDER)/plugins $(PAGE_RUNTIME) $(PLUGINS:%=$(WINDOWS_BUILT)/plugins/%.dll)
	@packaging/share $(WINDOWS_FOLDER)
	@cp runtime/rig*.h $(WINDOWS_BUILT)/shared/rigpack.dll $(WINDOWS_FOLDER)/runtime/love/rigpack
	@find $(WINDOWS_FOLDER) -name '*.exe' -o -name '*.dll' | xargs $(MINGW)-strip
	@for library in $(WINDOWS_LIBRARIES); do \
		install -D -m 644 $(SOURCE_ROOT)/$$library/debian/copyright $(WINDOWS_FOLDER)/licences/$$library.txt || exit; done
	@for package in $(LINKED_PACKAGES); do \
		cp /usr/share/doc/$$package/copyright $(WINDOWS_FOLDER)/licences/$$package.txt || exit; done
	@cd /usr/share/common-licenses && cp LGPL-2.1 LGPL-2 GPL-3 Apache-2.0 $(CURDIR)/$(WINDOWS_FOLDER)/licences
	@ln -sfn ../windows build/cross/$(WINDOWS_ZIP)
	@cd build/cross && zip -qrX ../$(WINDOWS_ZIP).zip $(WINDOWS_ZIP)
	@ls -d $(WINDOWS_FOLDER)/rigmill.exe build/$(WINDOWS_ZIP).zip

test-windows: windows
	@packaging/install $(TEST_PACKAGES) $(WINE_PACKAGES)
	@luajit tests/windows/run.lua $(JOBS)
