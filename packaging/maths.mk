# The functions whose last bit differs from one C library to the next, and in glibc from one
# processor to the next. rigmill takes them from musl on every system, so that the same art gives the
# same bytes. On Linux the program holds them, and LuaJIT and the plugins then find its copies first.

BUILD_PACKAGES += musl-dev
MUSL_LIBRARY ?= /usr/lib/$(shell uname -m)-linux-musl/libc.a

with_floats = $(1) $(1:%=%f)
REAL_MATHS = $(call with_floats,sin cos sincos tan asin acos atan atan2 sinh cosh tanh exp exp2 expm1 \
	log log2 log10 log1p pow cbrt hypot fmin fmax __rem_pio2 __expo2 __math_divzero __math_invalid \
	__math_oflow __math_uflow __math_xflow) __sin __cos __tan __sindf __cosdf __tandf __rem_pio2_large \
	$(patsubst %,%_data,exp exp2f $(call with_floats,log log2 pow))
COMPLEX_MATHS = $(call with_floats,cabs cexp __cexp)

build/maths.o: packaging/maths.mk
	@rm -rf build/maths && mkdir -p build/maths
	@cd build/maths && ar x $(MUSL_LIBRARY) $(REAL_MATHS:%=%.lo) $(COMPLEX_MATHS:%=%.lo) && ld -r *.lo -o ../maths.o
	@rm -rf build/maths
