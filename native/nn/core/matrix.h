#pragma once

#include <algorithm>

#include "kernels/kernels.h"
#include "nn/core/buffer.h"

namespace featherparse {

/// Row-major floats. Rows are padded to whole vectors, and the padding starts as zeros.
class Matrix {
 public:
  Matrix() = default;
  Matrix(size_t rows, size_t columns) { reshape(rows, columns); }

  /// Values survive only if the number of columns stays.
  void reshape(size_t rows, size_t columns) {
    if (columns != columns_) values_.clear();
    rows_ = rows;
    columns_ = columns;
    stride_ = roundUp(columns, kWordBlock);
    atLeast(values_, size());
  }
  /// To all zeros.
  void reset(size_t rows, size_t columns) {
    reshape(rows, columns);
    clear();
  }
  void clear() { std::fill_n(data(), size(), 0.0f); }

  size_t rows() const { return rows_; }
  size_t columns() const { return columns_; }
  size_t stride() const { return stride_; }
  /// With the padding.
  size_t size() const { return rows_ * stride_; }

  float* data() { return values_.data(); }
  const float* data() const { return values_.data(); }
  float* operator[](size_t row) { return data() + row * stride_; }
  const float* operator[](size_t row) const { return data() + row * stride_; }

 private:
  Buffer<float> values_;
  size_t rows_ = 0;
  size_t columns_ = 0;
  size_t stride_ = 0;
};

}  // namespace featherparse
