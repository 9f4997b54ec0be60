#pragma once

#include "nn/compute.h"

namespace featherparse {

/// The int8 twin of Panels. Each column of weights has a scale, and each row of input gets one as it is multiplied,
/// so a row's result depends on no other row, and on no instruction set.
class BytePanels {
 public:
  void pack(const Matrix& b, const Kernels& kernels);
  void multiply(Matrix& c, const Matrix& a, const float* bias, Compute& compute) const;

 private:
  size_t depth_ = 0;
  size_t columns_ = 0;
  Buffer<int8_t> values_;
  Buffer<float> steps_;
  /// Of each column's rounded weights.
  Buffer<float> sums_;
  Buffer<float> noBias_;
  Buffer<int32_t> zeros_;
};

}  // namespace featherparse
