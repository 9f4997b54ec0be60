// Compiled twice: as the core's kernels, and with relaxed SIMD as a module of one faster product. An engine without
// that would refuse a whole module for it.
#include <wasm_simd128.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "kernels/vector.h"

namespace featherparse {
namespace {

struct Simd128 {
  using Floats = v128_t;
  using Integers = v128_t;
  static constexpr size_t kWords = 4;
  static constexpr size_t kTileVectors = 2;

  static Floats load(const float* from) { return wasm_v128_load(from); }
  static void store(float* to, Floats x) { wasm_v128_store(to, x); }
  static Floats splat(float x) { return wasm_f32x4_splat(x); }
  static Floats add(Floats a, Floats b) { return wasm_f32x4_add(a, b); }
  static Floats subtract(Floats a, Floats b) { return wasm_f32x4_sub(a, b); }
  static Floats multiply(Floats a, Floats b) { return wasm_f32x4_mul(a, b); }
  /// Not fused, as in the scalar table.
  static Floats multiplyAdd(Floats a, Floats b, Floats c) { return add(multiply(a, b), c); }
  static Floats divide(Floats a, Floats b) { return wasm_f32x4_div(a, b); }
  static Floats squareRoot(Floats x) { return wasm_f32x4_sqrt(x); }
  /// In this order they are x86's single instructions.
  static Floats minimum(Floats a, Floats b) { return wasm_f32x4_pmin(b, a); }
  static Floats maximum(Floats a, Floats b) { return wasm_f32x4_pmax(b, a); }
  static Floats toFloats(Integers x) { return wasm_f32x4_convert_i32x4(x); }
  /// Only for values that `narrow` takes next. The true conversion costs x86 several instructions; adding 1.5 × 2^23
  /// leaves the nearest integer in a float's low bits.
  static Integers round(Floats x) {
    const Floats shifter = splat(0x1.8p23f);
    return wasm_i32x4_sub(add(maximum(x, splat(-32768.0f)), shifter), shifter);
  }
  static void transposeFour(float* to, size_t toStride, const float* from, size_t fromStride) {
    const auto low = [](Floats a, Floats b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); };
    const auto high = [](Floats a, Floats b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); };
    const Floats a = load(from), b = load(from + fromStride);
    const Floats c = load(from + 2 * fromStride), d = load(from + 3 * fromStride);
    store(to, low(low(a, c), low(b, d)));
    store(to + toStride, high(low(a, c), low(b, d)));
    store(to + 2 * toStride, low(high(a, c), high(b, d)));
    store(to + 3 * toStride, high(high(a, c), high(b, d)));
  }

  static Integers loadBits(const void* from) { return wasm_v128_load(from); }
  static void storeBits(void* to, Integers x) { wasm_v128_store(to, x); }
  static Integers splatWord(int32_t x) { return wasm_i32x4_splat(x); }
  static Integers addShorts(Integers a, Integers b) { return wasm_i16x8_add(a, b); }
  static Integers maxWords(Integers a, Integers b) { return wasm_i32x4_max(a, b); }
  static Integers narrow(Integers low, Integers high) { return wasm_i16x8_narrow_i32x4(low, high); }
  /// There is only a product of shorts, so the even and the odd bytes go apart.
  static Integers addDots(Integers sums, Integers inputs, Integers weights) {
    const auto even = [](Integers x) { return wasm_i16x8_shr(wasm_i16x8_shl(x, 8), 8); };
    const auto odd = [](Integers x) { return wasm_i16x8_shr(x, 8); };
    return wasm_i32x4_add(wasm_i32x4_add(sums, wasm_i32x4_dot_i16x8(even(inputs), even(weights))),
                          wasm_i32x4_dot_i16x8(odd(inputs), odd(weights)));
  }
  static void storeActivations(uint8_t* to, Integers sums) {
    const Integers shifted = wasm_i16x8_shr(sums, kSumShift);
    wasm_v128_store64_lane(to, wasm_i8x16_max(wasm_i8x16_narrow_i16x8(shifted, shifted), splatWord(0)), 0);
  }
  static void storeTotals(int32_t* to, Integers a, Integers b, Integers c, Integers d) {
    const auto addPairs = [](Integers x, Integers y) {
      return wasm_i32x4_add(wasm_i32x4_shuffle(x, y, 0, 2, 4, 6), wasm_i32x4_shuffle(x, y, 1, 3, 5, 7));
    };
    storeBits(to, addPairs(addPairs(a, b), addPairs(c, d)));
  }
  static Integers spreadMax(Integers x) {
    x = maxWords(x, wasm_i32x4_shuffle(x, x, 2, 3, 0, 1));
    return maxWords(x, wasm_i32x4_shuffle(x, x, 1, 0, 3, 2));
  }

  static uint64_t equalWords(Integers a, Integers b) { return wasm_i32x4_bitmask(wasm_i32x4_eq(a, b)); }
  static uint64_t equalBytes(const uint8_t* block, char byte) {
    uint64_t bits = 0;
    for (size_t at = 0; at < 64; at += 16) {
      bits |= uint64_t{wasm_i8x16_bitmask(wasm_i8x16_eq(loadBits(block + at), wasm_i8x16_splat(byte)))} << at;
    }
    return bits;
  }
  static void prefetch(const void*) {}
  static size_t lowestBit(uint64_t bits) { return static_cast<size_t>(std::countr_zero(bits)); }
  static size_t bitCount(uint64_t bits) { return static_cast<size_t>(std::popcount(bits)); }
};

#ifdef __wasm_relaxed_simd__

struct Relaxed : Simd128 {
  /// It is exact for inputs of seven bits.
  static Integers addDots(Integers sums, Integers inputs, Integers weights) {
    return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(weights, inputs, sums);
  }
};

}  // namespace

[[clang::export_name("multiplyBytes")]] void multiplyRelaxed(const ByteProduct& product) {
  vector::multiplyBytes<Relaxed>(product);
}

#else

// Engines do all of a loop's loads before its arithmetic, and x86 has 15 registers for both. So these tiles are narrow.

void sumRows(const RowSum& sum) {
  constexpr size_t kVectors = kShortBlock / 8;
  const size_t width = sum.width, features = sum.features;
  static std::vector<const int16_t*> found;
  found.resize(features);
  const int16_t** const rows = found.data();
  for (size_t item = 0; item < sum.count; item++) {
    const int32_t* const ids = sum.ids + item * features;
    for (size_t i = 0; i < features; i++) rows[i] = sum.tables[i] + static_cast<uint32_t>(ids[i]) * width;
    for (size_t column = 0; column < width; column += kShortBlock) {
      v128_t sums[kVectors];
      const auto add = [&](const int16_t* row) {
        FEATHERPARSE_UNROLL
        for (size_t v = 0; v < kVectors; v++) sums[v] = Simd128::addShorts(sums[v], Simd128::loadBits(row + 8 * v));
      };
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < kVectors; v++) sums[v] = Simd128::loadBits(sum.bias + column + 8 * v);
      if (features % 2) add(rows[features - 1] + column);
#pragma nounroll
      for (size_t i = 0; i < features / 2; i++) add(rows[2 * i] + column), add(rows[2 * i + 1] + column);
      int16_t* const out = sum.sums + item * width + column;
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < kVectors; v++) Simd128::storeBits(out + 8 * v, sums[v]);
    }
  }
}

constexpr size_t kDepthBlock = 128;

/// Widens at most kDepthBlock inputs to pairs of shorts. The result has a bit for each pair that is not two zeros.
uint64_t widenInputs(int32_t* pairs, const uint8_t* inputs, size_t size) {
  uint64_t present = 0;
  const auto widen = [&](size_t k, v128_t bytes) {
    Simd128::storeBits(pairs + k / 2, wasm_u16x8_extend_low_u8x16(bytes));
    Simd128::storeBits(pairs + k / 2 + 4, wasm_u16x8_extend_high_u8x16(bytes));
    present |= uint64_t{wasm_i16x8_bitmask(wasm_i16x8_gt(bytes, wasm_i16x8_splat(0)))} << k / 2;
  };
  size_t k = 0;
  for (; k + 16 <= size; k += 16) widen(k, Simd128::loadBits(inputs + k));
  for (; k < size; k += 4) widen(k, wasm_v128_load32_zero(inputs + k));
  return present;
}

/// The only product is one of shorts. So weights are widened once for all rows, and zeros are skipped two at a time.
template <size_t Vectors>
void pairedStrip(const ByteProduct& p, size_t column, size_t start) {
  const size_t size = std::min(kDepthBlock, p.depth - start);
  v128_t weights[kDepthBlock / 2][Vectors];
  for (size_t k = 0; k < size; k += 4) {
    const int8_t* const bytes = p.weights + (start + k) * p.width + 4 * column;
    for (size_t v = 0; v < Vectors; v++) {
      const v128_t low = wasm_i16x8_load8x8(bytes + 16 * v), high = wasm_i16x8_load8x8(bytes + 16 * v + 8);
      weights[k / 2][v] = wasm_i32x4_shuffle(low, high, 0, 2, 4, 6);
      weights[k / 2 + 1][v] = wasm_i32x4_shuffle(low, high, 1, 3, 5, 7);
    }
  }
  for (size_t row = 0; row < p.rows; row++) {
    int32_t* const out = p.out + row * p.width + column;
    const int32_t* const before = start == 0 ? p.bias + column : out;
    v128_t sums[Vectors];
    FEATHERPARSE_UNROLL
    for (size_t v = 0; v < Vectors; v++) sums[v] = Simd128::loadBits(before + 4 * v);
    int32_t pairs[kDepthBlock / 2 + 8];
    for (uint64_t left = widenInputs(pairs, p.inputs[row] + start, size); left != 0; left &= left - 1) {
      const size_t pair = Simd128::lowestBit(left);
      const v128_t inputs = Simd128::splatWord(pairs[pair]);
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < Vectors; v++)
        sums[v] = wasm_i32x4_add(sums[v], wasm_i32x4_dot_i16x8(inputs, weights[pair][v]));
    }
    FEATHERPARSE_UNROLL
    for (size_t v = 0; v < Vectors; v++) Simd128::storeBits(out + 4 * v, sums[v]);
  }
}

void multiplyBytes(const ByteProduct& p) {
  for (size_t start = 0; start == 0 || start < p.depth; start += kDepthBlock) {
    size_t column = 0;
    for (; column + 32 <= p.width; column += 32) pairedStrip<8>(p, column, start);
    for (; column < p.width; column += 16) pairedStrip<4>(p, column, start);
  }
}

constexpr Kernels wasmKernels() {
  Kernels kernels = vector::kernelsFor<Simd128>("wasm");
  kernels.sumRows = sumRows;
  kernels.multiplyBytes = multiplyBytes;
  kernels.panelWidth = 32;
  return kernels;
}

}  // namespace

constinit const Kernels kWasmKernels = wasmKernels();

/// Its place in the table of functions, where the host may put the relaxed one.
[[clang::export_name("productPlace")]] auto productPlace() { return kWasmKernels.multiplyBytes; }

#endif

}  // namespace featherparse
