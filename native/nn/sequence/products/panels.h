// The blocked float GEMM.
#pragma once

#include "nn/sequence/products/compute.h"

namespace featherparse {

/// The right operand of products, packed into strips as wide as a register tile, each contiguous in memory. It must
/// be used with the kernels that packed it.
class Panels {
 public:
  void pack(const Matrix& b, Compute& compute);
  void packTransposed(const Matrix& b, Compute& compute);

  /// c = a · this + bias, where `bias` is null or one padded row.
  void multiply(Matrix& c, const Matrix& a, const float* bias, Compute& compute) const;
  /// c += a · this
  void multiplyOnto(Matrix& c, const Matrix& a, Compute& compute) const;

 private:
  Buffer<float> values_;
  size_t columns_ = 0;
};

/// c = aᵀ · b
void multiplyTransposed(Matrix& c, const Matrix& a, const Matrix& b, Compute& compute);

}  // namespace featherparse
