#pragma once

#include <algorithm>
#include <vector>

namespace featherparse {

/// Divides the rows of a matrix into sequences, one after another. None is empty.
class Sequences {
 public:
  void clear() { starts_.resize(1); }
  void add(size_t length) { starts_.push_back(rows() + length); }

  size_t count() const { return starts_.size() - 1; }
  size_t rows() const { return starts_.back(); }
  size_t first(size_t sequence) const { return starts_[sequence]; }
  size_t end(size_t sequence) const { return starts_[sequence + 1]; }
  size_t length(size_t sequence) const { return end(sequence) - first(sequence); }

  /// Sets `order` to the sequences' numbers. Those that reach any one step are then its first few.
  void sortLongestFirst(std::vector<size_t>& order) const {
    order.resize(count());
    for (size_t i = 0; i < count(); i++) order[i] = i;
    std::stable_sort(order.begin(), order.end(), [&](size_t a, size_t b) { return length(a) > length(b); });
  }

 private:
  std::vector<size_t> starts_{0};
};

}  // namespace featherparse
