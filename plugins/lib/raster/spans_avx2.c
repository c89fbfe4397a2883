/* The loops of spans.c, two pixels to a register. Some leave their last few pixels to that file. */
#include "lib/raster/spans.h"

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define ALPHA_EVERYWHERE _MM_SHUFFLE(3, 3, 3, 3)
#define ALPHA_LANES 0x88

AVX2 static __m256 mix(__m256 from, __m256 to, __m256 weight)
{
    return from + (to - from) * weight;
}

AVX2 static __m256 weigh(__m256i fractions)
{
    __m256i weights = _mm256_srli_epi32(fractions, WALK_BITS - WEIGHT_BITS);
    return _mm256_cvtepi32_ps(weights) * (1.0F / WEIGHT_ONE);
}

AVX2 static __m256i fractions_of(int64_t first, int64_t second)
{
    return _mm256_setr_m128i(_mm_set1_epi32((int)first), _mm_set1_epi32((int)second));
}

/* Each half holds a texel and the one to its right. */
AVX2 static __m256i load_pairs(const struct texel *first, const struct texel *second)
{
    return _mm256_loadu2_m128i((const __m128i *)second, (const __m128i *)first);
}

AVX2 static __m256 lefts(__m256i pairs)
{
    return _mm256_cvtepi32_ps(_mm256_unpacklo_epi16(pairs, _mm256_setzero_si256()));
}

AVX2 static __m256 rights(__m256i pairs)
{
    return _mm256_cvtepi32_ps(_mm256_unpackhi_epi16(pairs, _mm256_setzero_si256()));
}

AVX2 static inline __m256 filter(const struct texel *first, const struct texel *second,
                                 int64_t width, __m256i u, __m256i v)
{
    __m256i upper = load_pairs(first, second), lower = load_pairs(first + width, second + width);
    __m256 left = mix(lefts(upper), lefts(lower), weigh(v));
    __m256 right = mix(rights(upper), rights(lower), weigh(v));
    return mix(left, right, weigh(u));
}

AVX2 static void bilinear(rgba *samples, int count, struct walk walk)
{
    __m256i u = fractions_of(walk.u, walk.u + walk.step_u);
    __m256i v = fractions_of(walk.v, walk.v + walk.step_v);
    __m256i step_u = _mm256_set1_epi32((int)(2 * walk.step_u));
    __m256i step_v = _mm256_set1_epi32((int)(2 * walk.step_v));
    for (; count >= 2; count -= 2, samples += 2) {
        const struct texel *first = walk_texel(&walk);
        walk_on(&walk);
        const struct texel *second = walk_texel(&walk);
        walk_on(&walk);
        _mm256_storeu_ps((float *)samples, filter(first, second, walk.width, u, v));
        u = _mm256_add_epi32(u, step_u);
        v = _mm256_add_epi32(v, step_v);
    }
    if (count > 0) {
        const struct texel *last = walk_texel(&walk);
        *samples = _mm256_castps256_ps128(filter(last, last, walk.width, u, v));
    }
    _mm256_zeroupper();
}

AVX2 static void over(rgba *row, const rgba *samples, int count)
{
    for (; count >= 2; count -= 2, samples += 2, row += 2) {
        __m256 above = _mm256_loadu_ps((const float *)samples);
        __m256 uncovered = (TEXEL_FULL - _mm256_permute_ps(above, ALPHA_EVERYWHERE)) * PER_FULL;
        _mm256_storeu_ps((float *)row, above + _mm256_loadu_ps((float *)row) * uncovered);
    }
    _mm256_zeroupper();
    if (count > 0)
        spans_portable.over(row, samples, count);
}

AVX2 static __m256i straighten(const rgba *two)
{
    __m256 colour = _mm256_loadu_ps((const float *)two);
    __m256 alpha = _mm256_permute_ps(colour, ALPHA_EVERYWHERE);
    __m256 rounded = alpha * (1.0F / UINT8_MAX) + 0.5F;
    __m256 shows = _mm256_cmp_ps(rounded, _mm256_set1_ps(1), _CMP_GE_OQ);
    __m256 straight = colour * _mm256_and_ps(UINT8_MAX / alpha, shows) + 0.5F;
    return _mm256_cvttps_epi32(_mm256_blend_ps(straight, rounded, ALPHA_LANES));
}

AVX2 static void store(uint8_t *pixels, const rgba *row, int count)
{
    for (; count >= 4; count -= 4, row += 4, pixels += sizeof(__m128i)) {
        __m256i words = _mm256_packs_epi32(straighten(row), straighten(row + 2));
        __m256i bytes = _mm256_packus_epi16(words, words);
        __m128i even = _mm256_castsi256_si128(bytes), odd = _mm256_extracti128_si256(bytes, 1);
        _mm_storeu_si128((__m128i *)pixels, _mm_unpacklo_epi32(even, odd));
    }
    _mm256_zeroupper();
    spans_portable.store(pixels, row, count);
}

const struct spans *spans_fastest(void)
{
    static const struct spans avx2 = {bilinear, over, store};
    return __builtin_cpu_supports("avx2") ? &avx2 : &spans_portable;
}

#else

const struct spans *spans_fastest(void)
{
    return &spans_portable;
}

#endif
