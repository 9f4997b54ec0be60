#include "nn/sequence/products/linear.h"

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
  if (use_ == Use::kBytes) {
    bytes_.multiply(y, x, bias(), compute);
  } else {
    forward_.multiply(y, x, bias(), compute);
  }
}

void Linear::open(Source& source, const Matrix& x, const Compute& compute) const {
  source.floats = &x;
  if (use_ == Use::kBytes) source.bytes.set(x, compute.kernels);
}

void Linear::forward(Matrix& y, Source& x, std::span<const size_t> rows, Compute& compute) const {
  if (use_ == Use::kBytes) return bytes_.multiply(y, x.bytes, rows, bias(), compute);
  x.chosen.reshape(rows.size(), x.floats->columns());
  for (size_t i = 0; i < rows.size(); i++) std::copy_n((*x.floats)[rows[i]], x.chosen.columns(), x.chosen[i]);
  forward(y, x.chosen, compute);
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
