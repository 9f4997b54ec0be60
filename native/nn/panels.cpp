#include "nn/panels.h"

namespace featherparse {
namespace {

struct View {
  const float* values;
  size_t rows;
  size_t columns;
  size_t stride;
};

View viewOf(const Matrix& matrix) { return {matrix.data(), matrix.rows(), matrix.columns(), matrix.stride()}; }

/// With its padding zero.
View transposed(const Matrix& matrix, Compute& compute) {
  const size_t rows = matrix.columns(), columns = matrix.rows(), stride = roundUp(columns, kWordBlock);
  float* const out = atLeast(compute.scratch.transposed, rows * stride);
  compute.share(rows, 64, [&](size_t first, size_t end) {
    for (size_t row = first; row < end; row++) std::fill(out + row * stride + columns, out + (row + 1) * stride, 0.0f);
    compute.kernels.transpose(out + first * stride, stride, matrix.data() + first, matrix.stride(), columns,
                              end - first);
  });
  return {out, rows, columns, stride};
}

/// In floats or in pairs.
size_t packedDepth(size_t depth, const Compute& compute) { return compute.pairs ? (depth + 1) / 2 : depth; }

void packInto(Buffer<float>& packed, View b, Compute& compute) {
  // A band of rows is read whole, from left to right, before the next.
  constexpr size_t kBand = 16;
  const size_t depth = packedDepth(b.rows, compute), panel = compute.kernels.panelWidth;
  float* const values = atLeast(packed, depth * b.stride);
  compute.share((b.rows + kBand - 1) / kBand, 4, [&](size_t first, size_t end) {
    for (size_t row = first * kBand; row < end * kBand; row += kBand) {
      const size_t rows = std::min(kBand, b.rows - row);
      for (size_t column = 0; column < b.stride; column += panel) {
        const size_t width = std::min(panel, b.stride - column);
        float* const out = values + column * depth + packedDepth(row, compute) * width;
        const float* const in = b.values + row * b.stride + column;
        if (compute.pairs) {
          compute.pairs->pairRows(out, in, b.stride, rows, width);
        } else {
          for (size_t i = 0; i < rows; i++) std::copy_n(in + i * b.stride, width, out + i * width);
        }
      }
    }
  });
}

View paired(View a, Compute& compute) {
  const size_t columns = (a.columns + 1) / 2, stride = roundUp(columns, kWordBlock);
  float* const out = atLeast(compute.scratch.paired, a.rows * stride);
  compute.share(a.rows, 64, [&](size_t first, size_t end) {
    for (size_t row = first; row < end; row++) {
      compute.pairs->pairColumns(out + row * stride, a.values + row * a.stride, a.columns);
    }
  });
  return {out, a.rows, columns, stride};
}

void multiplyPacked(Matrix& c, View a, const float* packed, const float* bias, bool accumulate, Compute& compute) {
  // This many rows of a stay in the second cache while the panels pass by.
  constexpr size_t kBlockRows = 120, kLeastSharedWork = 1 << 20;
  if (compute.pairs) a = paired(a, compute);
  const auto kernel = compute.pairs ? compute.pairs->multiply : compute.kernels.multiplyFloats;
  const size_t panel = compute.kernels.panelWidth, panels = (c.stride() + panel - 1) / panel;
  const size_t blocks = (a.rows + kBlockRows - 1) / kBlockRows;
  compute.share(blocks * panels, kLeastSharedWork / (kBlockRows * panel * a.columns) + 1,
                [&](size_t first, size_t end) {
                  for (size_t tile = first; tile < end; tile++) {
                    const size_t row = tile / panels * kBlockRows, rows = std::min(kBlockRows, a.rows - row);
                    const size_t column = tile % panels * panel, width = std::min(panel, c.stride() - column);
                    for (size_t i = 0; bias && i < rows; i++) std::copy_n(bias + column, width, c[row + i] + column);
                    kernel({c[row] + column, c.stride(), a.values + row * a.stride, a.stride, 1,
                            packed + column * a.columns, width, rows, a.columns, width, accumulate || bias});
                  }
                });
}

}  // namespace

void Panels::pack(const Matrix& b, Compute& compute) {
  columns_ = b.columns();
  packInto(values_, viewOf(b), compute);
}

void Panels::packTransposed(const Matrix& b, Compute& compute) {
  columns_ = b.rows();
  packInto(values_, transposed(b, compute), compute);
}

void Panels::multiply(Matrix& c, const Matrix& a, const float* bias, Compute& compute) const {
  c.reshape(a.rows(), columns_);
  multiplyPacked(c, viewOf(a), values_.data(), bias, false, compute);
}

void Panels::multiplyOnto(Matrix& c, const Matrix& a, Compute& compute) const {
  multiplyPacked(c, viewOf(a), values_.data(), nullptr, true, compute);
}

void multiplyTransposed(Matrix& c, const Matrix& a, const Matrix& b, Compute& compute) {
  c.reshape(a.columns(), b.columns());
  packInto(compute.scratch.packed, viewOf(b), compute);
  multiplyPacked(c, transposed(a, compute), compute.scratch.packed.data(), nullptr, false, compute);
}

}  // namespace featherparse
