#pragma once

#include "nn/core/matrix.h"

namespace featherparse {

enum class Method { kSgd, kAdam };

/// What Adam remembers of one matrix. SGD leaves it empty.
struct Moments {
  Matrix mean;
  Matrix variance;
};

class Optimiser {
 public:
  Optimiser(Method method, float weightDecay, const Kernels& kernels)
      : method_(method), weightDecay_(weightDecay), kernels_(&kernels) {}

  Method method() const { return method_; }
  Moments momentsFor(const Matrix& weights) const;

  /// Begins the updates from one batch.
  void beginStep(float rate);
  /// Updates `count` rows from `first` on, from as many rows of gradient.
  void update(Matrix& weights, Moments& moments, size_t first, size_t count, const float* gradient) const;

 private:
  Method method_;
  float weightDecay_;
  const Kernels* kernels_;
  float rate_ = 0;
  AdamStep step_{};
  double beta1Power_ = 1;
  double beta2Power_ = 1;
};

}  // namespace featherparse
