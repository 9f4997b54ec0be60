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

/// A 64-bit hash, which stands in for the text wherever it is looked up. `readable` says how many bytes may be read
/// from the text's start; with a few to spare, a short text needs no loop. The result does not depend on it.
inline uint64_t hashOf(std::string_view text, size_t readable = 0, uint64_t seed = 0) {
  const auto load = [](const char* from, size_t size) {
    uint64_t bits = 0;
    std::memcpy(&bits, from, size);
    return bits;
  };
  uint64_t hash = seed + (text.size() + 1) * 0x9e3779b97f4a7c15;
  size_t at = 0;
  for (; text.size() - at >= 8; at += 8) hash = mixHash(hash, load(text.data() + at, 8));
  const size_t rest = text.size() - at;
  if (readable >= at + 8) return mixHash(hash, load(text.data() + at, 8) & ((uint64_t{1} << 8 * rest) - 1));
  return mixHash(hash, rest ? load(text.data() + at, rest) : 0);
}

}  // namespace featherparse
