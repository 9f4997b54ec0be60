// Loops over bytes that TypeScript would run slowly.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace featherparse::binding {

/// A line ends with LF, CRLF or CR.
inline size_t lineEndsIn(std::string_view bytes) {
  size_t count = bytes.ends_with('\n') || bytes.ends_with('\r');
  // A count of one byte's width lets the compiler use whole vectors.
  constexpr size_t kBlock = 240;
  for (size_t start = 1; start < bytes.size(); start += kBlock) {
    uint8_t inBlock = 0;
    for (size_t i = start, end = std::min(start + kBlock, bytes.size()); i < end; i++) {
      const char byte = bytes[i - 1], next = bytes[i];
      inBlock = static_cast<uint8_t>(inBlock + ((byte == '\n') | ((byte == '\r') & (next != '\n'))));
    }
    count += inBlock;
  }
  return count;
}

inline float widened(uint16_t half) {
  const uint32_t size = half & 0x7fffu, sign = (half & 0x8000u) << 16;
  const uint32_t normal = (size << 13) + (size >= 0x7c00 ? 0x70000000u : 0x38000000u);
  const auto small = std::bit_cast<uint32_t>(static_cast<float>(static_cast<int32_t>(size)) * 0x1p-24f);
  const uint32_t isSmall = 0u - (size < 0x400);
  return std::bit_cast<float>(sign | (small & isSmall) | (normal & ~isSmall));
}

inline void widenEach(float* out, std::string_view halves) {
  for (size_t i = 0; i < halves.size() / 2; i++) {
    uint16_t half = 0;
    std::memcpy(&half, halves.data() + 2 * i, 2);
    out[i] = widened(half);
  }
}

}  // namespace featherparse::binding
