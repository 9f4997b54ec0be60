#pragma once

#include <immintrin.h>

#include <cstddef>
#include <cstdint>

namespace featherparse {
// Unnamed, so that each instruction set's file gets a copy compiled with its own flags.
namespace {

/// What the AVX2 and AVX-512 layers share.
struct X86 {
  static void transposeFour(float* to, size_t toStride, const float* from, size_t fromStride) {
    __m128 a = _mm_loadu_ps(from), b = _mm_loadu_ps(from + fromStride);
    __m128 c = _mm_loadu_ps(from + 2 * fromStride), d = _mm_loadu_ps(from + 3 * fromStride);
    _MM_TRANSPOSE4_PS(a, b, c, d);
    _mm_storeu_ps(to, a);
    _mm_storeu_ps(to + toStride, b);
    _mm_storeu_ps(to + 2 * toStride, c);
    _mm_storeu_ps(to + 3 * toStride, d);
  }
  static void prefetch(const void* address) {
#ifdef __GNUC__
    // GCC may take a function that only prefetches for one without effect, and drop the call.
    __asm__ volatile("prefetcht0 (%0)" : : "r"(address));
#else
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
  }
  static size_t lowestBit(uint64_t bits) { return _tzcnt_u64(bits); }
  static size_t bitCount(uint64_t bits) { return static_cast<size_t>(_mm_popcnt_u64(bits)); }
};

}  // namespace
}  // namespace featherparse
