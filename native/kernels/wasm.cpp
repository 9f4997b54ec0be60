#include <wasm_simd128.h>

#include <bit>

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

}  // namespace

constinit const Kernels kWasmKernels = vector::kernelsFor<Simd128>("wasm");

}  // namespace featherparse
