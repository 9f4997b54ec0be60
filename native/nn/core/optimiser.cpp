#include "nn/core/optimiser.h"

#include <cmath>

namespace featherparse {

Moments Optimiser::momentsFor(const Matrix& weights) const {
  if (method_ == Method::kSgd) return {};
  return {Matrix(weights.rows(), weights.columns()), Matrix(weights.rows(), weights.columns())};
}

void Optimiser::beginStep(float rate) {
  constexpr float kBeta1 = 0.9f, kBeta2 = 0.99f, kEpsilon = 1e-4f;
  rate_ = rate;
  beta1Power_ *= kBeta1;
  beta2Power_ *= kBeta2;
  const auto correction = static_cast<float>(std::sqrt(1 - beta2Power_) / (1 - beta1Power_));
  step_ = {rate * correction, kBeta1, kBeta2, kEpsilon, 1 - rate * weightDecay_};
}

void Optimiser::update(Matrix& weights, Moments& moments, size_t first, size_t count, const float* gradient) const {
  const size_t size = count * weights.stride();
  if (method_ == Method::kSgd) {
    kernels_->addScaled(weights[first], gradient, -rate_, size);
  } else {
    kernels_->adam(weights[first], moments.mean[first], moments.variance[first], gradient, step_, size);
  }
}

}  // namespace featherparse
