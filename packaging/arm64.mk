# The runtime for Linux on ARM64, and its tests under qemu-user.

ARM64 = aarch64-linux-gnu
ARM64_PACKAGES = gcc-$(ARM64) libc6-dev-arm64-cross
ARM64_ROOT = $(CURDIR)/build/cross/arm64/root
ARM64_BUILT = build/cross/arm64/release

# The tests make their packs with the host and the pack plugin.
ARM64_LIBRARIES = zlib1g zlib1g-dev libdeflate0 libdeflate-dev libcmocka0 libcmocka-dev libuv1 libuv1-dev \
	libluajit-5.1-2 libluajit-5.1-dev libxxhash0 libxxhash-dev libmicrohttpd-dev libstb-dev
RUNTIME_TESTS = pose_examples pose_properties pack_sweep meshes placing player ring ground

.PHONY: arm64-runtime test-arm64

# Debian's links to libraries may be absolute, so each is made again.
$(ARM64_ROOT)/unpacked:
	@packaging/fetch arm64 $(@D) $(ARM64_LIBRARIES)
	@ln -sf ../../../lib/$(ARM64)/libz.so.1 $(@D)/usr/lib/$(ARM64)/libz.so
	@touch $@

define compile_for_arm64
@packaging/install $(BUILD_PACKAGES) $(ARM64_PACKAGES)
@$(MAKE) --no-print-directory -s $(ARM64_ROOT)/unpacked
$(call compile_across,arm64,CC=$(ARM64)-gcc AR=$(ARM64)-ar $(1),--tests)
endef

arm64-runtime:
	$(call compile_for_arm64,rigpack_shared)

test-arm64: all
	$(call compile_for_arm64,rigpack_shared plugin_pack $(RUNTIME_TESTS:%=test_%))
	@packaging/install $(TEST_PACKAGES) qemu-user
	@for name in $(RUNTIME_TESTS); do $(QEMU) $(ARM64_BUILT)/test_$$name || exit; done
	@QEMU="$(QEMU)" $(SPECS) 1 tests/arm64/*_spec.lua

QEMU = qemu-aarch64 -L /usr/$(ARM64) -E LD_LIBRARY_PATH=$(ARM64_ROOT)/lib/$(ARM64):$(ARM64_ROOT)/usr/lib/$(ARM64)
