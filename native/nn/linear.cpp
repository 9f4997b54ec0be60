#include "nn/linear.h"

namespace featherparse {

void Linear::prepare(Use use, Compute& compute) {
  use_ = use;
  if (use == Use::kBytes) {
    bytes_.pack(weights_.value, compute.kernels);
  } else {
    forward_.pack(weights_.value, compute);
  }
  if (use == Use::kTraining) {
    backward_.packTransposed(weights_.value, compute);
  } else {
    weights_.value = Matrix();
  }
}

void Linear::forward(Matrix& y, const Matrix& x, Compute& compute) const {
  const float* const bias = bias_ ? bias_->value.data() : nullptr;
  if (use_ == Use::kBytes) {
    bytes_.multiply(y, x, bias, compute);
  } else {
    forward_.multiply(y, x, bias, compute);
  }
}

void Linear::setInputGradient(Matrix& dx, const Matrix& dy, Compute& compute) const {
  backward_.multiply(dx, dy, nullptr, compute);
}

void Linear::addInputGradient(Matrix& dx, const Matrix& dy, Compute& compute) const {
  backward_.multiplyOnto(dx, dy, compute);
}

void Linear::setWeightGradient(const Matrix& x, const Matrix& dy, Compute& compute) {
  multiplyTransposed(weights_.gradient, x, dy, compute);
  if (!bias_) return;
  Matrix& sums = bias_->gradient;
  sums.reset(1, dy.columns());
  for (size_t row = 0; row < dy.rows(); row++) compute.kernels.addScaled(sums[0], dy[row], 1, dy.stride());
}

}  // namespace featherparse
