#pragma once

#include "nn/core/random.h"
#include "nn/sequence/products/compute.h"
#include "nn/sequence/sequences.h"

namespace featherparse {

/// The randomness of one training batch. A layer that is given none is predicting, and keeps nothing for a backward
/// pass.
class Noise {
 public:
  static constexpr size_t kMaxWidth = 1 << 13;

  /// `rate` is that of the masks, and `inputRate` that of whole input vectors.
  Noise(float rate, float inputRate, uint64_t seed)
      : inputRate_(inputRate), random_(seed), pool_(kWindows + kMaxWidth) {
    for (float& factor : pool_) factor = random_.chance(rate) ? 0 : 1 / (1 - rate);
  }

  void restart(uint64_t seed) { random_ = Random(seed); }
  bool keepsInput() { return !random_.chance(inputRate_); }
  /// Factors for inverted dropout: a random window on one long mask.
  const float* mask() { return &pool_[random_.below(kWindows)]; }

 private:
  static constexpr size_t kWindows = 1 << 17;

  float inputRate_;
  Random random_;
  std::vector<float> pool_;
};

inline void multiplyEach(float* out, const float* values, const float* factors, size_t size) {
  for (size_t i = 0; i < size; i++) out[i] = values[i] * factors[i];
}

/// Variational dropout: one mask for all the rows of a sequence.
class SequenceMasks {
 public:
  /// Without noise there are no masks, and nothing is dropped.
  void draw(const Sequences& sequences, Noise* noise) {
    if (!noise) return masks_.clear();
    masks_.resize(sequences.count());
    for (const float*& mask : masks_) mask = noise->mask();
  }

  bool empty() const { return masks_.empty(); }
  const float* operator[](size_t sequence) const { return masks_[sequence]; }

  /// To values, and later to their gradient.
  void apply(Matrix& values, const Sequences& sequences, const Compute& compute) const {
    compute.share(masks_.size(), 4, [&](size_t first, size_t end) {
      for (size_t i = first; i < end; i++) {
        for (size_t row = sequences.first(i); row < sequences.end(i); row++) {
          multiplyEach(values[row], values[row], masks_[i], values.columns());
        }
      }
    });
  }

 private:
  std::vector<const float*> masks_;
};

}  // namespace featherparse
