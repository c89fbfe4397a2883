# The libraries that rigmill links on Windows, built from Debian's source packages into $(WINDOWS_ROOT).
# Each is static but libmicrohttpd, which only --serve loads.

WINDOWS_ROOT = $(CURDIR)/build/cross/windows/root
SOURCE_ROOT = $(CURDIR)/build/cross/sources
WORK = $(CURDIR)/build/cross/windows/work/$(basename $(@F))
SOURCE = $(SOURCE_ROOT)/$(basename $(@F))

MINGW = x86_64-w64-mingw32
MINGW_CC = $(MINGW)-gcc-posix

MINGW_FLAGS = -O2 -ffp-contract=off
# MinGW's own printf and strtod write and read numbers as glibc does; Microsoft's do not.
MINGW_FLAGS += -D__USE_MINGW_ANSI_STDIO=1
# Every call of a function of maths goes to musl's: see packaging/maths.mk.
MINGW_FLAGS += -D__CRT__NO_INLINE -D_CRTIMP=
# GCC does not align the stack for AVX here.
MINGW_FLAGS += -Wa,-muse-unaligned-vector-move

CMAKE_LIBRARIES = libuv1 jansson libyaml libzip libwebp libjpeg-turbo
WINDOWS_LIBRARIES = assimp libmicrohttpd $(CMAKE_LIBRARIES) luajit expat xxhash libdeflate giflib libexif musl

.PRECIOUS: $(SOURCE_ROOT)/%.fetched
$(SOURCE_ROOT)/%.fetched:
	@packaging/fetch source $(SOURCE_ROOT)/$* $*
	@touch $@

# A library's own output is shown only if it fails.
$(WINDOWS_ROOT)/%.built: $(SOURCE_ROOT)/%.fetched
	@echo "Building $* for Windows"
	@rm -rf $(WORK) && mkdir -p $(WORK) $(WINDOWS_ROOT)/include $(WINDOWS_ROOT)/lib
	@(cd $(WORK) && $(BUILD_LIBRARY)) >$(WORK).log 2>&1 || { tail -n 40 $(WORK).log; exit 1; }
	@touch $@

# $(call archive,NAME,SOURCES,FLAGS), for a library whose own build cannot make one for Windows.
archive = $(MINGW_CC) $(MINGW_FLAGS) $(3) -c $(2) && $(MINGW)-ar rcs $(WINDOWS_ROOT)/lib/lib$(1).a *.o

$(CMAKE_LIBRARIES:%=$(WINDOWS_ROOT)/%.built): BUILD_LIBRARY = \
	cmake $(SOURCE) -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
		-DCMAKE_C_COMPILER=$(MINGW_CC) -DCMAKE_RC_COMPILER=$(MINGW)-windres \
		-DCMAKE_FIND_ROOT_PATH=/usr/$(MINGW) -DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY \
		-DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -DCMAKE_C_FLAGS="$(MINGW_FLAGS) -DNDEBUG" \
		-DCMAKE_BUILD_TYPE=None -DCMAKE_INSTALL_PREFIX=$(WINDOWS_ROOT) -DCMAKE_INSTALL_LIBDIR=lib \
		-DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF $(CMAKE_OPTIONS) \
	&& $(CMAKE_INSTALL)
CMAKE_INSTALL = ninja -j1 install

$(WINDOWS_ROOT)/libuv1.built: CMAKE_INSTALL = ninja -j1 uv_a \
	&& cp libuv_a.a $(WINDOWS_ROOT)/lib/libuv.a && cp -r $(SOURCE)/include $(WINDOWS_ROOT)
# It asks for Microsoft's snprintf by name, which rounds ties another way.
$(WINDOWS_ROOT)/jansson.built: MINGW_FLAGS += -D_snprintf=__mingw_snprintf -D_vsnprintf=__mingw_vsnprintf
$(WINDOWS_ROOT)/jansson.built: CMAKE_OPTIONS = -DJANSSON_BUILD_DOCS=OFF -DJANSSON_EXAMPLES=OFF \
	-DJANSSON_WITHOUT_TESTS=ON
$(WINDOWS_ROOT)/libzip.built: CMAKE_OPTIONS = $(patsubst %,-D%=OFF,BUILD_TOOLS BUILD_REGRESS \
	BUILD_EXAMPLES BUILD_DOC ENABLE_BZIP2 ENABLE_LZMA ENABLE_GNUTLS ENABLE_MBEDTLS ENABLE_OPENSSL \
	ENABLE_WINDOWS_CRYPTO)
$(WINDOWS_ROOT)/libwebp.built: CMAKE_OPTIONS = $(patsubst %,-DWEBP_BUILD_%=OFF,ANIM_UTILS CWEBP DWEBP \
	GIF2WEBP IMG2WEBP VWEBP WEBPINFO LIBWEBPMUX WEBPMUX EXTRAS)
$(WINDOWS_ROOT)/libjpeg-turbo.built: CMAKE_OPTIONS = -DENABLE_SHARED=OFF -DWITH_TURBOJPEG=OFF -DWITH_SIMD=OFF
$(WINDOWS_ROOT)/libjpeg-turbo.built: CMAKE_INSTALL = ninja -j1 jpeg-static && cp libjpeg.a $(WINDOWS_ROOT)/lib \
	&& cp jconfig.h $(addprefix $(SOURCE)/,jpeglib.h jmorecfg.h jerror.h) $(WINDOWS_ROOT)/include

$(WINDOWS_ROOT)/libmicrohttpd.built: BUILD_LIBRARY = \
	$(SOURCE)/configure --host=$(MINGW) CC="$(MINGW_CC) -static-libgcc" CFLAGS=-O2 --prefix=$(WINDOWS_ROOT) \
		$(addprefix --disable-,maintainer-mode static https curl doc examples \
		postprocessor bauth dauth httpupgrade) \
	&& make -C src/microhttpd install

$(WINDOWS_ROOT)/luajit.built: BUILD_LIBRARY = cp -r $(SOURCE)/src $(SOURCE)/dynasm . \
	&& make -C src libluajit.a HOST_CC=gcc CROSS=$(MINGW)- CC=gcc-posix TARGET_SYS=Windows BUILDMODE=static \
		TARGET_CFLAGS="$(MINGW_FLAGS)" \
	&& cp src/libluajit.a $(WINDOWS_ROOT)/lib/libluajit-5.1.a \
	&& cp $(addprefix src/,lua.h luaconf.h lauxlib.h lualib.h luajit.h) $(WINDOWS_ROOT)/include

$(WINDOWS_ROOT)/xxhash.built: BUILD_LIBRARY = $(call archive,xxhash,$(SOURCE)/xxhash.c) \
	&& cp $(SOURCE)/xxhash.h $(WINDOWS_ROOT)/include

$(WINDOWS_ROOT)/expat.built: BUILD_LIBRARY = touch expat_config.h \
	&& $(call archive,expat,$(addprefix $(SOURCE)/expat/lib/,xmlparse.c xmlrole.c xmltok.c),-I. -DXML_STATIC \
		-DXML_DTD=1 -DXML_GE=1 -DXML_NS=1 -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234) \
	&& cp $(SOURCE)/expat/lib/expat*.h $(WINDOWS_ROOT)/include

$(WINDOWS_ROOT)/libdeflate.built: BUILD_LIBRARY = \
	$(call archive,deflate,$(SOURCE)/lib/*.c $(SOURCE)/lib/x86/*.c,-I$(SOURCE)) \
	&& cp $(SOURCE)/libdeflate.h $(WINDOWS_ROOT)/include

$(WINDOWS_ROOT)/giflib.built: BUILD_LIBRARY = \
	$(call archive,gif,$(addprefix $(SOURCE)/,dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c)) \
	&& cp $(SOURCE)/gif_lib.h $(WINDOWS_ROOT)/include

# Its two generated headers have nothing to say to a compiler that has stdint.h.
$(WINDOWS_ROOT)/libexif.built: BUILD_LIBRARY = mkdir libexif && touch config.h \
	&& echo '\#include <stdint.h>' >libexif/_stdint.h && cp $(SOURCE)/libexif/*.h libexif \
	&& $(call archive,exif,$(SOURCE)/libexif/*.c $(SOURCE)/libexif/*/*.c,-I. -I$(SOURCE) \
		-DGETTEXT_PACKAGE='""' -DLOCALEDIR='""') \
	&& cp -r libexif $(WINDOWS_ROOT)/include

# Only what reads an FBX file's meshes and cuts them into triangles: all of it takes far longer.
# Two more steps stay, since it does not compile without them.
ASSIMP_SOURCES = AssetLib/FBX/FBX[!E]*.cpp Material/*.cpp CApi/CInterfaceIOWrapper.cpp \
	$(patsubst %,PostProcessing/%.cpp,TriangulateProcess ProcessHelper ArmaturePopulate ValidateDataStructure) \
	$(patsubst %,Common/%.cpp,Assimp AssertHandler BaseImporter BaseProcess Base64 Compression CreateAnimMesh \
		DefaultIOStream DefaultIOSystem DefaultLogger Exceptional IOSystem Importer ImporterRegistry \
		PostStepRegistry ScenePreprocessor SceneCombiner SpatialSort Version material scene)
ASSIMP_LEFT_OUT = $$(grep -ohE 'ASSIMP_BUILD_NO_\w+' $(SOURCE)/code/Common/*Registry.cpp \
	| grep -vE 'FBX|TRIANGULATE|ARMATURE|VALIDATE' | sort -u | sed 's/^/-D/') -DASSIMP_BUILD_NO_EXPORT
$(WINDOWS_ROOT)/assimp.built: BUILD_LIBRARY = cp -r $(SOURCE)/include/assimp /usr/include/utf8* . \
	&& grep -v cmakedefine assimp/config.h.in >assimp/config.h \
	&& sed -E 's/@ASSIMP_\w+@|@GIT_COMMIT_HASH@/0/g' $(SOURCE)/revision.h.in >revision.h \
	&& $(call archive,assimp,$(ASSIMP_SOURCES:%=$(SOURCE)/code/%),-O1 -DNDEBUG -I. -I$(SOURCE) -I$(SOURCE)/code \
		-I$(SOURCE)/contrib/pugixml/src -DASSIMP_BUILD_NO_OWN_ZLIB $(ASSIMP_LEFT_OUT)) \
	&& cp -r assimp $(WINDOWS_ROOT)/include

# Against MinGW's headers, since musl's own take a long to have 64 bits. With the maths come the
# functions that MinGW lacks, or that it rounds wrongly.
MUSL_SOURCES = $(patsubst %,math/%.c,$(REAL_MATHS) $(call with_floats,round lround)) \
	$(COMPLEX_MATHS:%=complex/%.c) string/memmem.c string/strsep.c regex/fnmatch.c
$(WINDOWS_ROOT)/musl.built: BUILD_LIBRARY = touch features.h fp_arch.h locale_impl.h \
	&& cp $(SOURCE)/include/fnmatch.h . && cp fnmatch.h $(WINDOWS_ROOT)/include \
	&& $(call archive,maths,$(MUSL_SOURCES:%=$(SOURCE)/src/%),-std=c99 -ffreestanding -D_GNU_SOURCE -Dhidden= -I. \
		-I$(CURDIR)/packaging/windows/include -I$(SOURCE)/src/internal)
