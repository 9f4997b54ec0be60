#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace featherparse {

/// Remembers a recent answer for each hash, so that a repeated word is not normalised and looked up again.
template <class Value>
class Memo {
 public:
  explicit Memo(size_t bits) : slots_(size_t{1} << bits), mask_(slots_.size() - 1) {}

  /// Starts fetching a hash's slot. The network's tables push most slots out of the cache between two uses.
  void expect([[maybe_unused]] uint64_t hash) const {
#ifdef __GNUC__
    __builtin_prefetch(&slots_[indexOf(hash)]);
#endif
  }

  /// `get` for each of the hashes, calling `compute(i)` on a miss and then `use(i, value)`.
  template <class Compute, class Use>
  void getEach(const std::vector<uint64_t>& hashes, Compute compute, Use use) {
    constexpr size_t kLookAhead = 16;
    for (size_t i = 0; i < hashes.size() + kLookAhead; i++) {
      if (i < hashes.size()) expect(hashes[i]);
      if (i >= kLookAhead) use(i - kLookAhead, get(hashes[i - kLookAhead], [&] { return compute(i - kLookAhead); }));
    }
  }

  template <class Compute>
  const Value& get(uint64_t hash, Compute compute) {
    // An odd key never matches an empty slot.
    const uint64_t key = hash | 1;
    Slot& slot = slots_[indexOf(hash)];
    if (slot.key != key) slot = {key, compute()};
    return slot.value;
  }

 private:
  struct Slot {
    uint64_t key = 0;
    Value value{};
  };

  size_t indexOf(uint64_t hash) const { return hash >> 1 & mask_; }

  std::vector<Slot> slots_;
  size_t mask_;
};

}  // namespace featherparse
