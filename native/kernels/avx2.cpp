#include <immintrin.h>

#include "kernels/vector.h"
#include "kernels/x86.h"

namespace featherparse {
namespace {

struct Avx2 : X86 {
  using Floats = __m256;
  using Integers = __m256i;
  /// 32-bit lanes in a vector.
  static constexpr size_t kWords = 8;
  /// The width of a product's register tile.
  static constexpr size_t kTileVectors = 2;

  static Floats load(const float* from) { return _mm256_loadu_ps(from); }
  static void store(float* to, Floats x) { _mm256_storeu_ps(to, x); }
  static Floats splat(float x) { return _mm256_set1_ps(x); }
  static Floats add(Floats a, Floats b) { return _mm256_add_ps(a, b); }
  static Floats subtract(Floats a, Floats b) { return _mm256_sub_ps(a, b); }
  static Floats multiply(Floats a, Floats b) { return _mm256_mul_ps(a, b); }
  static Floats multiplyAdd(Floats a, Floats b, Floats c) { return _mm256_fmadd_ps(a, b, c); }
  static Floats divide(Floats a, Floats b) { return _mm256_div_ps(a, b); }
  static Floats squareRoot(Floats x) { return _mm256_sqrt_ps(x); }
  static Floats minimum(Floats a, Floats b) { return _mm256_min_ps(a, b); }
  static Floats maximum(Floats a, Floats b) { return _mm256_max_ps(a, b); }
  static Floats toFloats(Integers x) { return _mm256_cvtepi32_ps(x); }
  static Integers round(Floats x) { return _mm256_cvtps_epi32(x); }

  static Integers loadBits(const void* from) { return _mm256_loadu_si256(static_cast<const __m256i*>(from)); }
  static void storeBits(void* to, Integers x) { _mm256_storeu_si256(static_cast<__m256i*>(to), x); }
  static Integers splatWord(int32_t x) { return _mm256_set1_epi32(x); }
  static Integers addShorts(Integers a, Integers b) { return _mm256_add_epi16(a, b); }
  static Integers maxWords(Integers a, Integers b) { return _mm256_max_epi32(a, b); }
  static Integers narrow(Integers low, Integers high) {
    return _mm256_permute4x64_epi64(_mm256_packs_epi32(low, high), 0xd8);
  }
  /// Adds to each lane the dot product of its four input bytes and four weight bytes.
  static Integers addDots(Integers sums, Integers inputs, Integers weights) {
    return _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_maddubs_epi16(inputs, weights), _mm256_set1_epi16(1)));
  }
  static void storeActivations(uint8_t* to, Integers sums) {
    const Integers shifted = _mm256_srai_epi16(sums, kSumShift);
    const __m128i bytes = _mm_packs_epi16(_mm256_castsi256_si128(shifted), _mm256_extracti128_si256(shifted, 1));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to), _mm_max_epi8(bytes, _mm_setzero_si128()));
  }
  static void storeTotals(int32_t* to, Integers a, Integers b, Integers c, Integers d) {
    const Integers halves = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(to),
                     _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
  }
  static Integers spreadMax(Integers x) {
    x = maxWords(x, _mm256_permute2x128_si256(x, x, 1));
    x = maxWords(x, _mm256_shuffle_epi32(x, 0x4e));
    return maxWords(x, _mm256_shuffle_epi32(x, 0xb1));
  }

  static uint64_t equalWords(Integers a, Integers b) {
    return static_cast<uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b))));
  }
  /// A bit for each of 64 bytes.
  static uint64_t equalBytes(const uint8_t* block, char byte) {
    const auto half = [&](size_t at) -> uint64_t {
      return static_cast<uint32_t>(
          _mm256_movemask_epi8(_mm256_cmpeq_epi8(loadBits(block + at), _mm256_set1_epi8(byte))));
    };
    return half(0) | half(32) << 32;
  }
};

struct AvxVnni : Avx2 {
  static Integers addDots(Integers sums, Integers inputs, Integers weights) {
#ifdef __GNUC__
    // Written out, so that the rest of this file stays fit for CPUs without the instruction.
    __asm__("%{vex%} vpdpbusd %2, %1, %0" : "+x"(sums) : "x"(inputs), "x"(weights));
    return sums;
#else
    return _mm256_dpbusd_avx_epi32(sums, inputs, weights);
#endif
  }
};

/// Without VNNI a product of shorts costs no more than one of bytes, and can skip zeros two at a time.
template <size_t Vectors>
void sparseStrips(const ByteProduct& p, size_t column) {
  constexpr size_t kBlock = 128;
  for (; column + 8 * Vectors <= p.width; column += 8 * Vectors) {
    for (size_t row = 0; row < p.rows; row++) {
      __m256i sums[Vectors];
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < Vectors; v++) sums[v] = Avx2::loadBits(p.bias + column + 8 * v);
      for (size_t start = 0; start < p.depth; start += kBlock) {
        int32_t pairs[kBlock / 2];
        uint64_t present = 0;
        for (size_t k = 0; k < kBlock && start + k < p.depth; k += kShortBlock) {
          const __m256i bytes = Avx2::loadBits(p.inputs[row] + start + k);
          Avx2::storeBits(pairs + k / 2, _mm256_cvtepu8_epi16(_mm256_castsi256_si128(bytes)));
          Avx2::storeBits(pairs + k / 2 + 8, _mm256_cvtepu8_epi16(_mm256_extracti128_si256(bytes, 1)));
          const __m256i some = _mm256_cmpgt_epi16(bytes, _mm256_setzero_si256());
          const __m128i flags = _mm_packs_epi16(_mm256_castsi256_si128(some), _mm256_extracti128_si256(some, 1));
          present |= static_cast<uint64_t>(_mm_movemask_epi8(flags)) << k / 2;
        }
        const int16_t* const block = p.pairedWeights + start * p.width + 2 * column;
        for (; present != 0; present &= present - 1) {
          const size_t pair = Avx2::lowestBit(present);
          const __m256i inputs = Avx2::splatWord(pairs[pair]);
          const int16_t* const weights = block + pair * 2 * p.width;
          FEATHERPARSE_UNROLL
          for (size_t v = 0; v < Vectors; v++) {
            sums[v] = _mm256_add_epi32(sums[v], _mm256_madd_epi16(inputs, Avx2::loadBits(weights + 16 * v)));
          }
        }
      }
      int32_t* const out = p.out + row * p.width + column;
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < Vectors; v++) Avx2::storeBits(out + 8 * v, sums[v]);
    }
  }
  if constexpr (Vectors > 2) sparseStrips<Vectors - 2>(p, column);
}

constexpr Kernels avx2Kernels() {
  Kernels kernels = vector::kernelsFor<Avx2>("avx2");
  kernels.multiplyBytes = [](const ByteProduct& product) {
    product.pairedWeights ? sparseStrips<8>(product, 0) : vector::multiplyBytes<Avx2>(product);
  };
  return kernels;
}

}  // namespace

constinit const Kernels kAvx2Kernels = avx2Kernels();
constinit const Kernels kAvxVnniKernels = vector::withDotsOf<AvxVnni>(avx2Kernels(), "avxvnni");

}  // namespace featherparse
