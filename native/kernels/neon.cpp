#include <arm_neon.h>

#include <bit>

#include "kernels/vector.h"

namespace featherparse {
namespace {

struct Neon {
  using Floats = float32x4_t;
  using Integers = int32x4_t;
  static constexpr size_t kWords = 4;
  static constexpr size_t kTileVectors = 4;

  static Floats load(const float* from) { return vld1q_f32(from); }
  static void store(float* to, Floats x) { vst1q_f32(to, x); }
  static Floats splat(float x) { return vdupq_n_f32(x); }
  static Floats add(Floats a, Floats b) { return vaddq_f32(a, b); }
  static Floats subtract(Floats a, Floats b) { return vsubq_f32(a, b); }
  static Floats multiply(Floats a, Floats b) { return vmulq_f32(a, b); }
  static Floats multiplyAdd(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
  static Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
  static Floats squareRoot(Floats x) { return vsqrtq_f32(x); }
  static Floats minimum(Floats a, Floats b) { return vminq_f32(a, b); }
  static Floats maximum(Floats a, Floats b) { return vmaxq_f32(a, b); }
  static Floats toFloats(Integers x) { return vcvtq_f32_s32(x); }
  static Integers round(Floats x) { return vcvtnq_s32_f32(x); }
  static void transposeFour(float* to, size_t toStride, const float* from, size_t fromStride) {
    const float32x4x2_t ac = vzipq_f32(load(from), load(from + 2 * fromStride));
    const float32x4x2_t bd = vzipq_f32(load(from + fromStride), load(from + 3 * fromStride));
    for (size_t half = 0; half < 2; half++) {
      store(to + 2 * half * toStride, vzip1q_f32(ac.val[half], bd.val[half]));
      store(to + (2 * half + 1) * toStride, vzip2q_f32(ac.val[half], bd.val[half]));
    }
  }

  static Integers loadBits(const void* from) {
    return vreinterpretq_s32_u8(vld1q_u8(static_cast<const uint8_t*>(from)));
  }
  static void storeBits(void* to, Integers x) { vst1q_u8(static_cast<uint8_t*>(to), vreinterpretq_u8_s32(x)); }
  static Integers splatWord(int32_t x) { return vdupq_n_s32(x); }
  static Integers addShorts(Integers a, Integers b) {
    return vreinterpretq_s32_s16(vaddq_s16(vreinterpretq_s16_s32(a), vreinterpretq_s16_s32(b)));
  }
  static Integers maxWords(Integers a, Integers b) { return vmaxq_s32(a, b); }
  static Integers narrow(Integers low, Integers high) {
    return vreinterpretq_s32_s16(vqmovn_high_s32(vqmovn_s32(low), high));
  }
  /// Inputs are at most 127, so they can be read as signed.
  static Integers addDots(Integers sums, Integers inputs, Integers weights) {
    const int8x16_t x = vreinterpretq_s8_s32(inputs), w = vreinterpretq_s8_s32(weights);
    return vpadalq_s16(sums, vpaddq_s16(vmull_s8(vget_low_s8(x), vget_low_s8(w)), vmull_high_s8(x, w)));
  }
  static void storeActivations(uint8_t* to, Integers sums) {
    const int8x8_t bytes = vqshrn_n_s16(vreinterpretq_s16_s32(sums), kSumShift);
    vst1_u8(to, vreinterpret_u8_s8(vmax_s8(bytes, vdup_n_s8(0))));
  }
  static void storeTotals(int32_t* to, Integers a, Integers b, Integers c, Integers d) {
    vst1q_s32(to, vpaddq_s32(vpaddq_s32(a, b), vpaddq_s32(c, d)));
  }
  static Integers spreadMax(Integers x) { return vdupq_n_s32(vmaxvq_s32(x)); }

  static uint64_t equalWords(Integers a, Integers b) {
    static constexpr uint32_t kBits[] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(vceqq_s32(a, b), vld1q_u32(kBits)));
  }
  static uint64_t equalBytes(const uint8_t* block, char byte) {
    const uint8x16_t bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    const auto quarter = [&](size_t at) {
      return vandq_u8(vceqq_u8(vld1q_u8(block + at), vdupq_n_u8(static_cast<uint8_t>(byte))), bits);
    };
    const uint8x16_t sums = vpaddq_u8(vpaddq_u8(quarter(0), quarter(16)), vpaddq_u8(quarter(32), quarter(48)));
    return vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(sums, sums)), 0);
  }
  static void prefetch(const void* address) { __asm__ volatile("prfm pldl1keep, [%0]" : : "r"(address)); }
  static size_t lowestBit(uint64_t bits) { return static_cast<size_t>(std::countr_zero(bits)); }
  static size_t bitCount(uint64_t bits) { return static_cast<size_t>(std::popcount(bits)); }
};

// The newer instructions are written out, so that the rest of this file stays fit for CPUs without them.
struct Dotprod : Neon {
  static Integers addDots(Integers sums, Integers inputs, Integers weights) {
#ifdef __ARM_FEATURE_DOTPROD
    return vdotq_s32(sums, vreinterpretq_s8_s32(inputs), vreinterpretq_s8_s32(weights));
#else
    __asm__(".arch armv8.2-a+dotprod+i8mm\nsdot %0.4s, %1.16b, %2.16b" : "+w"(sums) : "w"(inputs), "w"(weights));
    return sums;
#endif
  }
};

/// Adds the product of two rows and two columns, of eight bytes each.
int32x4_t addSquare(int32x4_t sums, uint8x16_t rows, int32x4_t columns) {
#ifdef __ARM_FEATURE_MATMUL_INT8
  return vmmlaq_s32(sums, vreinterpretq_s8_u8(rows), vreinterpretq_s8_s32(columns));
#else
  __asm__(".arch armv8.2-a+dotprod+i8mm\nsmmla %0.4s, %1.16b, %2.16b" : "+w"(sums) : "w"(rows), "w"(columns));
  return sums;
#endif
}

constexpr size_t kSquareTile = 8;

/// kSquareTile rows and columns, for a depth that is a multiple of 8.
void squareTile(const ByteProduct& p, size_t row, size_t column) {
  constexpr size_t kPairs = kSquareTile / 2;
  int32x4_t sums[kPairs][kPairs];
  FEATHERPARSE_UNROLL
  for (size_t i = 0; i < kPairs * kPairs; i++) {
    const int32x2_t bias = vld1_s32(p.bias + column + 2 * (i % kPairs));
    sums[i / kPairs][i % kPairs] = vcombine_s32(bias, bias);
  }
  const int8_t* weights = p.weights + 4 * column;
  for (size_t k = 0; k < p.depth; k += 8, weights += 8 * p.width) {
    int32x4_t columns[kPairs];
    FEATHERPARSE_UNROLL
    for (size_t c = 0; c < kPairs; c += 2) {
      const int32x4_t near = Neon::loadBits(weights + 8 * c), far = Neon::loadBits(weights + 8 * c + 4 * p.width);
      columns[c] = vzip1q_s32(near, far);
      columns[c + 1] = vzip2q_s32(near, far);
    }
    FEATHERPARSE_UNROLL
    for (size_t r = 0; r < kPairs; r++) {
      const uint8x16_t rows = vcombine_u8(vld1_u8(p.inputs[row + 2 * r] + k), vld1_u8(p.inputs[row + 2 * r + 1] + k));
      FEATHERPARSE_UNROLL
      for (size_t c = 0; c < kPairs; c++) sums[r][c] = addSquare(sums[r][c], rows, columns[c]);
    }
  }
  FEATHERPARSE_UNROLL
  for (size_t i = 0; i < kPairs * kPairs; i++) {
    int32_t* const out = p.out + (row + 2 * (i / kPairs)) * p.width + column + 2 * (i % kPairs);
    vst1_s32(out, vget_low_s32(sums[i / kPairs][i % kPairs]));
    vst1_s32(out + p.width, vget_high_s32(sums[i / kPairs][i % kPairs]));
  }
}

void multiplyBySquares(const ByteProduct& product) {
  const size_t tiled = product.depth % 8 == 0 ? product.rows / kSquareTile * kSquareTile : 0;
  for (size_t column = 0; column < product.width; column += kSquareTile) {
    for (size_t row = 0; row < tiled; row += kSquareTile) squareTile(product, row, column);
  }
  ByteProduct rest = product;
  rest.out += tiled * product.width;
  rest.inputs += tiled;
  rest.rows -= tiled;
  vector::multiplyBytes<Dotprod>(rest);
}

}  // namespace

constinit const Kernels kNeonKernels = vector::kernelsFor<Neon>("neon");
constinit const Kernels kDotprodKernels = vector::withDotsOf<Dotprod>(vector::kernelsFor<Neon>("neon"), "dotprod");
constinit const Kernels kI8mmKernels = [] {
  Kernels kernels = vector::withDotsOf<Dotprod>(vector::kernelsFor<Neon>("neon"), "i8mm");
  kernels.multiplyBytes = multiplyBySquares;
  return kernels;
}();

}  // namespace featherparse
