/* Four floats at a time: with SSE2, NEON or WebAssembly's vectors unless RIG_NO_SIMD is defined,
 * or else in plain C. Each operation rounds alike on every path, so all that is built on them gives
 * the same bits. No pointer needs more than a float's alignment. */
#ifndef RIGPACK_LANES_H
#define RIGPACK_LANES_H

#include <stdbool.h>
#include <string.h>

#include "rigpack.h"

enum {
    LANES = 4
};

#if (defined __SSE2__ || defined _M_X64) && !defined RIG_NO_SIMD
#include <emmintrin.h>

typedef __m128 lanes;

#define lanes_of _mm_setr_ps
#define lanes_load _mm_loadu_ps
#define lanes_store _mm_storeu_ps
#define lanes_add _mm_add_ps
#define lanes_subtract _mm_sub_ps
#define lanes_multiply _mm_mul_ps
#define lanes_abs(v) _mm_andnot_ps(_mm_set1_ps(-0.0F), v)
#define lanes_round(v) _mm_cvtepi32_ps(_mm_cvtps_epi32(v))
#define lanes_differ(left, right) (_mm_movemask_ps(_mm_cmpneq_ps(left, right)) != 0)

/* Lanes i and j of `low`, then lanes k and l of `high`; or all four from one value. */
#define lanes_join(low, i, j, high, k, l) _mm_shuffle_ps(low, high, _MM_SHUFFLE(l, k, j, i))
#define lanes_pick(v, i, j, k, l)                                                                  \
    _mm_castsi128_ps(_mm_shuffle_epi32(_mm_castps_si128(v), _MM_SHUFFLE(l, k, j, i)))

/* The first two lanes. The others load as 0. */
#define lanes_load_pair(from) _mm_castsi128_ps(_mm_loadl_epi64((const __m128i *)(from)))
#define lanes_store_pair(to, v) _mm_storel_epi64((__m128i *)(to), _mm_castps_si128(v))

#elif (defined __aarch64__ || defined _M_ARM64) && !defined RIG_NO_SIMD
#include <arm_neon.h>

typedef float32x4_t lanes;

#define lanes_load vld1q_f32
#define lanes_store vst1q_f32
#define lanes_add vaddq_f32
#define lanes_subtract vsubq_f32
#define lanes_multiply vmulq_f32
#define lanes_abs vabsq_f32
#define lanes_differ(left, right) (vminvq_u32(vceqq_f32(left, right)) == 0)
#define lanes_pick(v, i, j, k, l) lanes_join(v, i, j, v, k, l)
#define lanes_load_pair(from) vcombine_f32(vld1_f32((const float *)(from)), vdup_n_f32(0))
#define lanes_store_pair(to, v) vst1_f32((float *)(to), vget_low_f32(v))

static inline lanes lanes_of(float first, float second, float third, float fourth)
{
    const float all[LANES] = {first, second, third, fourth};
    return vld1q_f32(all);
}

/* The four bytes of a lane, as numbers for a look-up in a table of two values. */
static inline uint32_t lanes_bytes(int lane)
{
    return 0x03020100U + 0x04040404U * (uint32_t)lane;
}

static inline lanes lanes_join(lanes low, int i, int j, lanes high, int k, int l)
{
    const uint32_t order[LANES] = {lanes_bytes(i), lanes_bytes(j), lanes_bytes(LANES + k),
                                   lanes_bytes(LANES + l)};
    const uint8x16x2_t table = {{vreinterpretq_u8_f32(low), vreinterpretq_u8_f32(high)}};
    return vreinterpretq_f32_u8(vqtbl2q_u8(table, vreinterpretq_u8_u32(vld1q_u32(order))));
}

static inline lanes lanes_round(lanes v)
{
    uint32x4_t fits = vcaltq_f32(v, vdupq_n_f32(-(float)INT32_MIN));
    return vcvtq_f32_s32(vbslq_s32(fits, vcvtnq_s32_f32(v), vdupq_n_s32(INT32_MIN)));
}

#elif defined __wasm_simd128__ && !defined RIG_NO_SIMD
#include <wasm_simd128.h>

typedef v128_t lanes;

#define lanes_of wasm_f32x4_make
#define lanes_load wasm_v128_load
#define lanes_store wasm_v128_store
#define lanes_add wasm_f32x4_add
#define lanes_subtract wasm_f32x4_sub
#define lanes_multiply wasm_f32x4_mul
#define lanes_abs wasm_f32x4_abs
#define lanes_differ(left, right) wasm_v128_any_true(wasm_f32x4_ne(left, right))
#define lanes_join(low, i, j, high, k, l) wasm_i32x4_shuffle(low, high, i, j, LANES + k, LANES + l)
#define lanes_pick(v, i, j, k, l) wasm_i32x4_shuffle(v, wasm_f32x4_splat(0), i, j, k, l)
#define lanes_load_pair wasm_v128_load64_zero
#define lanes_store_pair(to, v) wasm_v128_store64_lane(to, v, 0)

static inline lanes lanes_round(lanes v)
{
    lanes fits = wasm_f32x4_lt(wasm_f32x4_abs(v), wasm_f32x4_splat(-(float)INT32_MIN));
    lanes whole = wasm_i32x4_trunc_sat_f32x4(wasm_f32x4_nearest(v));
    return wasm_f32x4_convert_i32x4(wasm_v128_bitselect(whole, wasm_i32x4_splat(INT32_MIN), fits));
}

#else
#include <math.h>

typedef struct lanes {
    float at[LANES];
} lanes;

static inline lanes lanes_of(float first, float second, float third, float fourth)
{
    return (lanes){{first, second, third, fourth}};
}

static inline lanes lanes_read(const void *from, size_t count)
{
    lanes v = {{0}};
    memcpy(v.at, from, count * sizeof *v.at);
    return v;
}

static inline void lanes_write(void *to, lanes v, size_t count)
{
    memcpy(to, v.at, count * sizeof *v.at);
}

static inline lanes lanes_add(lanes left, lanes right)
{
    for (int i = 0; i < LANES; i++)
        left.at[i] += right.at[i];
    return left;
}

static inline lanes lanes_subtract(lanes left, lanes right)
{
    for (int i = 0; i < LANES; i++)
        left.at[i] -= right.at[i];
    return left;
}

static inline lanes lanes_multiply(lanes left, lanes right)
{
    for (int i = 0; i < LANES; i++)
        left.at[i] *= right.at[i];
    return left;
}

static inline lanes lanes_abs(lanes v)
{
    for (int i = 0; i < LANES; i++)
        v.at[i] = fabsf(v.at[i]);
    return v;
}

/* As SSE2 does it: by way of an int32_t, the lowest of which stands for all that do not fit. */
static inline lanes lanes_round(lanes v)
{
    for (int i = 0; i < LANES; i++) {
        bool fits = fabsf(v.at[i]) < -(float)INT32_MIN;
        v.at[i] = (float)(fits ? (int32_t)rintf(v.at[i]) : INT32_MIN);
    }
    return v;
}

static inline bool lanes_differ(lanes left, lanes right)
{
    bool differ = false;
    for (int i = 0; i < LANES; i++)
        differ |= left.at[i] != right.at[i];
    return differ;
}

static inline lanes lanes_join(lanes low, int i, int j, lanes high, int k, int l)
{
    return lanes_of(low.at[i], low.at[j], high.at[k], high.at[l]);
}

#define lanes_pick(v, i, j, k, l) lanes_join(v, i, j, v, k, l)
#define lanes_load(from) lanes_read(from, LANES)
#define lanes_load_pair(from) lanes_read(from, 2)
#define lanes_store(to, v) lanes_write(to, v, LANES)
#define lanes_store_pair(to, v) lanes_write(to, v, 2)

#endif

static inline lanes lanes_all(float value)
{
    return lanes_of(value, value, value, value);
}

static inline lanes lanes_multiply_add(lanes left, lanes right, lanes addend)
{
    return lanes_add(lanes_multiply(left, right), addend);
}

/* A rig_matrix: a, b, c, d, and then x, y in the first two lanes. */
typedef struct lanes_matrix {
    lanes axes, origin;
} lanes_matrix;

/* From six floats in a row. */
static inline lanes_matrix lanes_load_matrix(const void *matrix)
{
    const float *numbers = matrix;
    return (lanes_matrix){lanes_load(numbers), lanes_load_pair(numbers + LANES)};
}

static inline void lanes_store_matrix(rig_matrix *to, lanes_matrix matrix)
{
    lanes_store((float *)to, matrix.axes);
    lanes_store_pair((float *)to + LANES, matrix.origin);
}

/* `inner` first, then `outer`. */
static inline lanes_matrix lanes_compose(lanes_matrix outer, lanes_matrix inner)
{
    lanes across =
        lanes_multiply(lanes_pick(outer.axes, 0, 0, 2, 2), lanes_pick(inner.axes, 0, 1, 0, 1));
    lanes down =
        lanes_multiply(lanes_pick(outer.axes, 1, 1, 3, 3), lanes_pick(inner.axes, 2, 3, 2, 3));
    lanes terms = lanes_multiply(outer.axes, lanes_pick(inner.origin, 0, 1, 0, 1));
    lanes offset = lanes_add(lanes_pick(terms, 0, 2, 0, 2), lanes_pick(terms, 1, 3, 1, 3));
    return (lanes_matrix){lanes_add(across, down), lanes_add(offset, outer.origin)};
}

#endif
