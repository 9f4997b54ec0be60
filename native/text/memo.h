#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "text/prefetch.h"

namespace featherparse {

/// Remembers an answer for each hash, so that a repeated word is not normalised and looked up again. Answers lie in
/// order of arrival, which keeps the common ones together. When it is full it starts afresh.
template <class Value>
class Memo {
 public:
  static constexpr size_t kCapacity = 0xffff;

  /// `get` for each of the hashes, calling `compute(i)` on a miss and then `use(i, value)`.
  template <class Compute, class Use>
  void getEach(const std::vector<uint64_t>& hashes, Compute compute, Use use) {
    constexpr size_t kLookAhead = 12;
    const size_t count = hashes.size();
    for (size_t i = 0; i < std::min(2 * kLookAhead, count); i++) prefetch(places_[hashes[i] % kSlots]);
    for (size_t i = 0; i < std::min(kLookAhead, count); i++) prefetch(entries_[places_[hashes[i] % kSlots]]);
    for (size_t i = 0; i < count; i++) {
      if (i + 2 * kLookAhead < count) prefetch(places_[hashes[i + 2 * kLookAhead] % kSlots]);
      if (i + kLookAhead < count) prefetch(entries_[places_[hashes[i + kLookAhead] % kSlots]]);
      use(i, get(hashes[i], [&] { return compute(i); }));
    }
  }

  /// The result holds until the next call.
  template <class Compute>
  const Value& get(uint64_t hash, Compute compute) {
    const Entry& first = entries_[places_[hash % kSlots]];
    if (first.key == keyOf(hash)) return first.value;
    return search(hash, compute);
  }

 private:
  static constexpr size_t kSlots = size_t{1} << 17;
  /// After this many a slot is overwritten, so that no choice of words makes a search long.
  static constexpr size_t kMaxProbes = 8;

  struct Entry {
    uint64_t key = 0;
    Value value{};
  };

  /// An odd key never matches the entry that empty slots point to.
  static uint64_t keyOf(uint64_t hash) { return hash | 1; }

  template <class Compute>
  const Value& search(uint64_t hash, Compute compute) {
    size_t slot = hash % kSlots;
    for (size_t probe = 0; probe < kMaxProbes && places_[slot] != 0; probe++) {
      slot = (slot + 1) % kSlots;
      const Entry& entry = entries_[places_[slot]];
      if (entry.key == keyOf(hash)) return entry.value;
    }
    if (entries_.size() > kCapacity) {
      entries_.resize(1);
      std::fill(places_.begin(), places_.end(), uint16_t{0});
      slot = hash % kSlots;
    }
    entries_.push_back({keyOf(hash), compute()});
    places_[slot] = static_cast<uint16_t>(entries_.size() - 1);
    return entries_.back().value;
  }

  std::vector<uint16_t> places_ = std::vector<uint16_t>(kSlots);
  std::vector<Entry> entries_ = std::vector<Entry>(1);
};

}  // namespace featherparse
