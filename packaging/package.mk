# `make install` and `make package`. The program finds its files relative to itself, and so does
# pkg-config, so an installed tree can be moved.

PREFIX ?= /usr/local
# zsh and dash leave the ~ of PREFIX=~/.local as it is.
ROOT = $(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))
BUILT = build/$(CONFIG)
VERSION = $(shell sed -n 's/.*RIGMILL_VERSION "\(.*\)"/\1/p' host/base/version.h)
PLUGINS = $(filter-out lib,$(notdir $(wildcard plugins/*)))
LOVE_MODULE = $(ROOT)/share/rigmill/runtime/love/rigpack
# Loaded while the program runs, so dpkg-shlibdeps cannot find them.
LOADED_PACKAGES = libmicrohttpd12
STAGE = build/package
TARBALL = rigmill-$(VERSION)-$(shell uname -s | tr A-Z a-z)-$(shell uname -m)
LOVE_ZIP = rigpack-$(VERSION)-love.zip

define PKG_CONFIG_FILE
prefix=$${pcfiledir}/../..

Name: rigpack
Description: Poses the rig packs that rigmill makes
Version: $(VERSION)
Cflags: -I$${prefix}/include
Libs: -L$${prefix}/lib -lrigpack
Libs.private: -lz -lm
endef

define DEBIAN_CONTROL
Package: rigmill
Version: $(VERSION)
Maintainer: The rigmill authors
Section: graphics
Priority: optional
Description: asset pipeline for game characters
 Turns character art into checked, compressed rig packs that a game poses.
endef

# On an upgrade, dpkg leaves an emptied folder where the package has a link.
define DEBIAN_POSTINST
#!/bin/sh
manual=$$DPKG_ROOT/usr/share/doc/rigmill
if rmdir "$$manual" 2>/dev/null; then ln -s ../rigmill "$$manual"; fi
endef

export PKG_CONFIG_FILE DEBIAN_CONTROL DEBIAN_POSTINST

.PHONY: install package program-packages runtime-packages

# Files of an earlier version would be taken for commands and plugins, so its folders go first.
install: all
	@rm -rf "$(ROOT)/lib/rigmill" "$(ROOT)/share/rigmill" "$(ROOT)/share/doc/rigmill"
	@install -D "$(BUILT)/rigmill" "$(ROOT)/bin/rigmill"
	@install -D -m 644 -t "$(ROOT)/lib/rigmill" $(PAGE_RUNTIME) $(PLUGINS:%=$(BUILT)/plugins/%.so)
	@umask 022 && packaging/share "$(ROOT)/share/rigmill"
	@install -m 644 -t "$(LOVE_MODULE)" runtime/rig*.h $(BUILT)/shared/librigpack.so
	@install -D -m 644 -t "$(ROOT)/include" runtime/rig*.h host/include/rigmill_plugin.h
	@install -m 644 $(BUILT)/librigpack.a "$(ROOT)/lib"
	@install -m 644 $(BUILT)/shared/librigpack.so "$(ROOT)/lib/librigpack.so.1"
	@ln -sf librigpack.so.1 "$(ROOT)/lib/librigpack.so"
	@install -d "$(ROOT)/lib/pkgconfig" "$(ROOT)/share/doc" "$(ROOT)/share/man/man1"
	@ln -s ../rigmill "$(ROOT)/share/doc/rigmill"
	@echo "$$PKG_CONFIG_FILE" >"$(ROOT)/lib/pkgconfig/rigpack.pc"
	@$(BUILT)/rigmill help --man >"$(ROOT)/share/man/man1/rigmill.1"
	@echo "Installed in $(ROOT)"

package: program-packages runtime-packages

program-packages:
	@packaging/install dpkg-dev
	@rm -rf $(STAGE)
	@umask 022 && $(MAKE) --no-print-directory install DESTDIR=$(STAGE)/root PREFIX=/usr >/dev/null
	@cd $(STAGE)/root/usr && strip --strip-debug bin/rigmill lib/rigmill/*.so lib/librigpack.* \
		share/rigmill/runtime/love/rigpack/*.so
	@tar -czf build/$(TARBALL).tar.gz -C $(STAGE)/root --sort=name --owner=0 --group=0 \
		--transform 's/^usr/$(TARBALL)/' usr
	@echo build/$(TARBALL).tar.gz
	@mkdir -p $(STAGE)/root/DEBIAN $(STAGE)/debian && touch $(STAGE)/debian/control
	@cd $(STAGE) && { echo "$$DEBIAN_CONTROL"; echo "Architecture: $$(dpkg --print-architecture)"; \
		dpkg-shlibdeps -O --warnings=0 root/usr/bin/rigmill root/usr/lib/rigmill/*.so \
		| sed 's/^shlibs:Depends=/Depends: $(LOADED_PACKAGES), /'; } >root/DEBIAN/control
	@echo "activate-noawait ldconfig" >$(STAGE)/root/DEBIAN/triggers
	@cd $(STAGE)/root/DEBIAN && echo "$$DEBIAN_POSTINST" >postinst && chmod 755 postinst
	@dpkg-deb --root-owner-group -Zgzip --build $(STAGE)/root build >/dev/null
	@ls build/rigmill_$(VERSION)_*.deb

# What a game ships with: the LÖVE module with a library for each system, and the npm package.
runtime-packages: MODULE = build/love-package/rigpack
runtime-packages:
	@$(MAKE) --no-print-directory love web windows-runtime arm64-runtime >/dev/null
	@rm -rf $(dir $(MODULE)) build/$(LOVE_ZIP) && mkdir -p $(MODULE)
	@cp build/love/rigpack/* LICENSE $(MODULE)
	@strip $(MODULE)/librigpack.so
	@$(ARM64)-strip $(ARM64_BUILT)/shared/librigpack.so -o $(MODULE)/librigpack-arm64.so
	@$(MINGW)-strip $(WINDOWS_BUILT)/shared/rigpack.dll -o $(MODULE)/rigpack.dll
	@cat $(SOURCE_ROOT)/musl/COPYRIGHT $(patsubst %,/usr/share/doc/%/copyright,libz-mingw-w64-dev mingw-w64-common) \
		>$(MODULE)/rigpack.dll-licences.txt
	@cd $(dir $(MODULE)) && zip -qrX ../$(LOVE_ZIP) rigpack
	@echo build/$(LOVE_ZIP)
	@cd build && echo build/$$(npm pack --silent ./web)
