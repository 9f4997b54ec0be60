// GCC 12 warns about the undefined vectors inside its own AVX-512 intrinsics.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#else
#include <immintrin.h>
#endif

#include "kernels/vector.h"
#include "kernels/x86.h"

namespace featherparse {
namespace {

struct Avx512 : X86 {
  using Floats = __m512;
  using Integers = __m512i;
  static constexpr size_t kWords = 16;
  static constexpr size_t kTileVectors = 4;

  static Floats load(const float* from) { return _mm512_loadu_ps(from); }
  static void store(float* to, Floats x) { _mm512_storeu_ps(to, x); }
  static Floats splat(float x) { return _mm512_set1_ps(x); }
  static Floats add(Floats a, Floats b) { return _mm512_add_ps(a, b); }
  static Floats subtract(Floats a, Floats b) { return _mm512_sub_ps(a, b); }
  static Floats multiply(Floats a, Floats b) { return _mm512_mul_ps(a, b); }
  static Floats multiplyAdd(Floats a, Floats b, Floats c) { return _mm512_fmadd_ps(a, b, c); }
  static Floats divide(Floats a, Floats b) { return _mm512_div_ps(a, b); }
  static Floats squareRoot(Floats x) { return _mm512_sqrt_ps(x); }
  static Floats minimum(Floats a, Floats b) { return _mm512_min_ps(a, b); }
  static Floats maximum(Floats a, Floats b) { return _mm512_max_ps(a, b); }
  static Floats toFloats(Integers x) { return _mm512_cvtepi32_ps(x); }
  static Integers round(Floats x) { return _mm512_cvtps_epi32(x); }

  static Integers loadBits(const void* from) { return _mm512_loadu_si512(from); }
  static void storeBits(void* to, Integers x) { _mm512_storeu_si512(to, x); }
  static Integers splatWord(int32_t x) { return _mm512_set1_epi32(x); }
  static Integers addShorts(Integers a, Integers b) { return _mm512_add_epi16(a, b); }
  static Integers maxWords(Integers a, Integers b) { return _mm512_max_epi32(a, b); }
  static Integers narrow(Integers low, Integers high) {
    return _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), _mm512_packs_epi32(low, high));
  }
  static Integers addDots(Integers sums, Integers inputs, Integers weights) {
#if defined(__GNUC__) && !defined(__clang__)
    // With the intrinsic, GCC copies every accumulator to another register and back on each step.
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(inputs), "v"(weights));
    return sums;
#else
    return _mm512_dpbusd_epi32(sums, inputs, weights);
#endif
  }
  static void storeActivations(uint8_t* to, Integers sums) {
    const Integers positive = _mm512_max_epi16(_mm512_srai_epi16(sums, kSumShift), _mm512_setzero_si512());
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm512_cvtsepi16_epi8(positive));
  }
  static void storeTotals(int32_t* to, Integers a, Integers b, Integers c, Integers d) {
    const Integers ab = _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
    const Integers cd = _mm512_add_epi32(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
    const Integers quarters = _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd));
    const __m256i halves = _mm256_add_epi32(_mm512_castsi512_si256(quarters), _mm512_extracti64x4_epi64(quarters, 1));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to),
                     _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
  }
  static Integers spreadMax(Integers x) {
    x = maxWords(x, _mm512_shuffle_i32x4(x, x, 0x4e));
    x = maxWords(x, _mm512_shuffle_i32x4(x, x, 0xb1));
    x = maxWords(x, _mm512_shuffle_epi32(x, _MM_PERM_BADC));
    return maxWords(x, _mm512_shuffle_epi32(x, _MM_PERM_CDAB));
  }

  static uint64_t equalWords(Integers a, Integers b) { return _mm512_cmpeq_epi32_mask(a, b); }
  static uint64_t equalBytes(const uint8_t* block, char byte) {
    return _mm512_cmpeq_epi8_mask(loadBits(block), _mm512_set1_epi8(byte));
  }
};

/// Its "floats" are pairs of bfloat16 where they are multiplied.
struct Avx512Pairs : Avx512 {
  static Floats multiplyAdd(Floats a, Floats b, Floats sums) {
#ifdef __GNUC__
    // Written out, so that the rest of this file stays fit for CPUs without the instruction.
    __asm__("vdpbf16ps %2, %1, %0" : "+v"(sums) : "v"(a), "v"(b));
    return sums;
#else
    return _mm512_dpbf16_ps(sums, _mm512_castps_si512(a), _mm512_castps_si512(b));
#endif
  }
  /// Each float's upper half becomes its nearest bfloat16.
  static Integers rounded(Floats x) { return _mm512_add_epi32(_mm512_castps_si512(x), splatWord(0x8000)); }
};

void pairColumns(float* out, const float* in, size_t columns) {
  for (size_t i = 0; i < columns; i += kWordBlock) {
    const size_t count = columns - i < kWordBlock ? columns - i : kWordBlock;
    const __m512 values = _mm512_maskz_loadu_ps(static_cast<__mmask16>((1u << count) - 1), in + i);
    const __m256i halves = _mm512_cvtepi32_epi16(_mm512_srli_epi32(Avx512Pairs::rounded(values), 16));
    _mm256_mask_storeu_epi32(out + i / 2, static_cast<__mmask8>((1u << (count + 1) / 2) - 1), halves);
  }
}

void pairRows(float* out, const float* in, size_t inStride, size_t rows, size_t width) {
  using V = Avx512Pairs;
  for (size_t row = 0; row < rows; row += 2) {
    const float* const even = in + row * inStride;
    for (size_t i = 0; i < width; i += kWordBlock, out += kWordBlock) {
      const __m512i low = _mm512_srli_epi32(V::rounded(V::load(even + i)), 16);
      const __m512i high = row + 1 < rows ? V::rounded(V::load(even + inStride + i)) : V::splatWord(0);
      V::storeBits(out, _mm512_mask_blend_epi16(0xaaaaaaaa, low, high));
    }
  }
}

}  // namespace

constinit const PairKernels kAvx512PairKernels = {vector::multiplyFloats<Avx512Pairs>, pairColumns, pairRows};
constinit const Kernels kAvx512Kernels = vector::kernelsFor<Avx512>("avx512");

}  // namespace featherparse
