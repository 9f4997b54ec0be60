#include "nn/sequence/products/byte_panels.h"

#include <tuple>

#include "nn/core/quantise.h"

namespace featherparse {
namespace {

constexpr size_t kByteBlockRows = 48;

}  // namespace

void ByteRows::set(const Matrix& floats, const Kernels& kernels) {
  stride = roundUp(floats.columns(), kByteBlock);
  atLeast(values, floats.rows() * stride);
  scales.resize(floats.rows());
  for (size_t row = 0; row < floats.rows(); row++) {
    scales[row] = kernels.recurrent.quantise(&values[row * stride], floats[row], floats.columns());
  }
}

void BytePanels::pack(const Matrix& b, const Kernels& kernels) {
  const size_t stride = b.stride();
  ByteWeights whole = quantiseWeights(b, 0, std::vector<float>(b.rows(), 1), stride, Steps::kPerColumn);
  depth_ = whole.depth;
  columns_ = b.columns();
  values_.clear();
  values_.reserve(whole.values.size());
  for (size_t column = 0; column < stride; column += kernels.panelWidth) {
    for (size_t k = 0; k < depth_; k += 4) {
      const int8_t* const from = &whole.values[k * stride + 4 * column];
      values_.insert(values_.end(), from, from + 4 * std::min(kernels.panelWidth, stride - column));
    }
  }
  zeros_.assign(stride, 0);
  noBias_.assign(stride, 0);
  const std::vector<uint8_t> ones(depth_, 1);
  const uint8_t* const input = ones.data();
  Buffer<int32_t> totals(stride);
  kernels.multiplyBytes({totals.data(), &input, whole.values.data(), zeros_.data(), 1, depth_, stride});
  steps_ = std::move(whole.steps);
  sums_.resize(stride);
  for (size_t column = 0; column < stride; column++)
    sums_[column] = static_cast<float>(totals[column]) * steps_[column];
}

template <class ByteRow>
void BytePanels::multiplyRows(Matrix& c, ByteRow byteRow, const float* bias, Compute& compute) const {
  const Kernels& kernels = compute.kernels;
  int32_t* const products = atLeast(compute.scratch.products, kByteBlockRows * kernels.panelWidth);
  const uint8_t* inputs[kByteBlockRows];
  ByteScale scales[kByteBlockRows];
  for (size_t row = 0; row < c.rows(); row += kByteBlockRows) {
    const size_t rows = std::min(kByteBlockRows, c.rows() - row);
    for (size_t i = 0; i < rows; i++) std::tie(inputs[i], scales[i]) = byteRow(row + i);
    for (size_t column = 0; column < c.stride(); column += kernels.panelWidth) {
      const size_t width = std::min(kernels.panelWidth, c.stride() - column);
      kernels.multiplyBytes({products, inputs, &values_[column * depth_], zeros_.data(), rows, depth_, width});
      kernels.recurrent.dequantise({c[row] + column, c.stride(), products, scales, &steps_[column], &sums_[column],
                                    (bias ? bias : noBias_.data()) + column, rows, width});
    }
  }
}

void BytePanels::multiply(Matrix& c, const Matrix& a, const float* bias, Compute& compute) const {
  const size_t stride = roundUp(depth_, kByteBlock);
  uint8_t* const block = atLeast(compute.scratch.bytes, kByteBlockRows * stride);
  const auto byteRow = [&](size_t row) {
    uint8_t* const bytes = block + row % kByteBlockRows * stride;
    return std::pair(bytes, compute.kernels.recurrent.quantise(bytes, a[row], a.columns()));
  };
  c.reshape(a.rows(), columns_);
  multiplyRows(c, byteRow, bias, compute);
}

void BytePanels::multiply(Matrix& c, const ByteRows& a, std::span<const size_t> rows, const float* bias,
                          Compute& compute) const {
  c.reshape(rows.size(), columns_);
  multiplyRows(
      c, [&](size_t i) { return std::pair(&a.values[rows[i] * a.stride], a.scales[rows[i]]); }, bias, compute);
}

}  // namespace featherparse
