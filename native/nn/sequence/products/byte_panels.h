#pragma once

#include <span>

#include "nn/sequence/products/compute.h"

namespace featherparse {

/// A matrix in bytes, each row on a scale of its own.
struct ByteRows {
  void set(const Matrix& floats, const Kernels& kernels);

  Buffer<uint8_t> values;
  std::vector<ByteScale> scales;
  size_t stride = 0;
};

/// The int8 twin of Panels. Each column of weights has a scale, and each row of input gets one as it is multiplied,
/// so a row's result depends on no other row, and on no instruction set.
class BytePanels {
 public:
  void pack(const Matrix& b, const Kernels& kernels);
  void multiply(Matrix& c, const Matrix& a, const float* bias, Compute& compute) const;
  /// c gets a row for each of the chosen rows of `a`.
  void multiply(Matrix& c, const ByteRows& a, std::span<const size_t> rows, const float* bias, Compute& compute) const;

 private:
  /// `byteRow(i)` gives the bytes and the scale of the input to row i of c. It is called once for each, in order.
  template <class ByteRow>
  void multiplyRows(Matrix& c, ByteRow byteRow, const float* bias, Compute& compute) const;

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
