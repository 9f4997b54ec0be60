#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "text/hash.h"

namespace featherparse {

using Names = std::vector<std::string>;
/// A model's vocabularies, by what they name.
using NameLists = std::map<std::string, Names>;

/// Throws if the list is missing.
const Names& namesIn(const NameLists& lists, const std::string& list);

/// Numbers names in order from `firstId`. It compares 64-bit hashes, not bytes.
class Vocabulary {
 public:
  static constexpr int32_t kMissing = -1;

  /// With its own `hashName`, only `findHash` finds anything.
  explicit Vocabulary(Names names = {}, int32_t firstId = 0, uint64_t (*hashName)(std::string_view) = nullptr);

  const Names& names() const { return names_; }
  const std::string& name(int32_t id) const { return names_[static_cast<size_t>(id - firstId_)]; }
  /// One more than the last id.
  size_t end() const { return static_cast<size_t>(firstId_) + names_.size(); }

  int32_t find(std::string_view name, int32_t otherwise = kMissing) const { return findHash(hashOf(name), otherwise); }
  int32_t findHash(uint64_t hash, int32_t otherwise = kMissing) const {
    const Slot& slot = slots_[slotFor(hash)];
    return slot.id == kMissing ? otherwise : slot.id;
  }

 private:
  struct Slot {
    uint64_t hash = 0;
    int32_t id = kMissing;
  };

  size_t slotFor(uint64_t hash) const {
    size_t index = hash & (slots_.size() - 1);
    while (slots_[index].hash != hash && slots_[index].id != kMissing) index = (index + 1) & (slots_.size() - 1);
    return index;
  }

  Names names_;
  int32_t firstId_;
  std::vector<Slot> slots_;
};

using Counts = std::unordered_map<std::string, size_t>;

/// The names counted at least `least` times, the commonest first, and ties in byte order.
Names commonest(const Counts& counts, size_t least = 1);

/// Each list of `known`, followed by the names that only `wanted` has.
NameLists extended(NameLists known, const NameLists& wanted);

/// Replaces the names of each symbol's parts with ids, and drops the parts that occur fewer than `least` times.
std::vector<std::vector<int32_t>> sharedParts(const std::vector<Names>& parts, size_t least);

/// At least one piece, even of an empty text.
std::vector<std::string_view> split(std::string_view text, char separator);

}  // namespace featherparse
