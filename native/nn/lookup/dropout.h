#pragma once

#include "nn/core/matrix.h"
#include "nn/core/random.h"

namespace featherparse {

/// Inverted dropout. Each row's mask is a random window on one long mask, which costs one draw a row.
class Dropout {
 public:
  Dropout(float rate, size_t columns, Random& random) {
    if (rate <= 0) return;
    pool_.resize(kWindows + columns);
    for (float& factor : pool_) factor = random.chance(rate) ? 0 : 1 / (1 - rate);
  }

  void forward(Matrix& values, Random& random) {
    if (pool_.empty()) return;
    windows_.resize(values.rows());
    for (size_t row = 0; row < values.rows(); row++) {
      windows_[row] = random.below(kWindows);
      apply(values[row], row, values.columns());
    }
  }

  /// Applies a row's mask from the last `forward`, as the backward pass needs.
  void apply(float* values, size_t row, size_t columns) const {
    if (pool_.empty()) return;
    const float* const mask = &pool_[windows_[row]];
    for (size_t i = 0; i < columns; i++) values[i] *= mask[i];
  }

 private:
  static constexpr size_t kWindows = 1 << 14;

  std::vector<float> pool_;
  std::vector<size_t> windows_;
};

}  // namespace featherparse
