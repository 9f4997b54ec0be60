#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace featherparse {

static_assert(std::endian::native == std::endian::little);

inline uint64_t mixHash(uint64_t hash, uint64_t bits) {
  hash = (hash ^ bits) * 0x9fb21c651e98df25;
  hash = (hash ^ hash >> 32) * 0xd6e8feb86659fd93;
  return hash ^ hash >> 29;
}

/// Fewer than 8 bytes as a number. Loads that overlap spare a call of the library's copy.
inline uint64_t fewBytes(const char* from, size_t size) {
  const auto placed = [&](auto unit, size_t at) {
    std::memcpy(&unit, from + at, sizeof unit);
    return uint64_t{unit} << 8 * at;
  };
  if (size >= 4) return placed(uint32_t{}, 0) | placed(uint32_t{}, size - 4);
  return size > 0 ? placed(uint8_t{}, 0) | placed(uint8_t{}, size / 2) | placed(uint8_t{}, size - 1) : 0;
}

/// A 64-bit hash, which stands in for the text wherever it is looked up. `readable` says how many bytes may be read
/// from the text's start; with a few to spare, a short text needs no loop. The result does not depend on it.
inline uint64_t hashOf(std::string_view text, size_t readable = 0, uint64_t seed = 0) {
  const auto load = [&](size_t at) {
    uint64_t bits = 0;
    std::memcpy(&bits, text.data() + at, 8);
    return bits;
  };
  uint64_t hash = seed + (text.size() + 1) * 0x9e3779b97f4a7c15;
  size_t at = 0;
  for (; text.size() - at >= 8; at += 8) hash = mixHash(hash, load(at));
  const size_t rest = text.size() - at;
  if (readable >= at + 8) return mixHash(hash, load(at) & ((uint64_t{1} << 8 * rest) - 1));
  return mixHash(hash, fewBytes(text.data() + at, rest));
}

}  // namespace featherparse
