#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace featherparse {

/// SplitMix64. The standard library's distributions differ between platforms, and a seed must not.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return z ^ z >> 31;
  }
  /// For a limit under 2^32.
  size_t below(size_t limit) { return static_cast<size_t>((bits() >> 32) * limit >> 32); }
  /// In [0, 1).
  float unit() { return static_cast<float>(bits() >> 40) * 0x1p-24f; }
  float within(float limit) { return (2 * unit() - 1) * limit; }
  bool chance(float probability) { return unit() < probability; }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (size_t i = items.size(); i > 1; i--) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  uint64_t state_;
};

/// Deals out items for ever, in a new random order on each pass.
template <class T>
class Deck {
 public:
  Deck() = default;
  explicit Deck(std::vector<T> items) : items_(std::move(items)), next_(items_.size()) {}

  size_t size() const { return items_.size(); }
  /// The deck must not be empty.
  T deal(Random& random) {
    if (next_ == items_.size()) {
      random.shuffle(items_);
      next_ = 0;
    }
    return items_[next_++];
  }

 private:
  std::vector<T> items_;
  size_t next_ = 0;
};

}  // namespace featherparse
