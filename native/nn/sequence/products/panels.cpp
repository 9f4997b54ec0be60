#include "nn/sequence/products/panels.h"

namespace featherparse {
namespace {

struct View {
  const float* values;
  size_t rows;
  size_t columns;
  size_t stride;
};

View viewOf(const Matrix& matrix) { return {matrix.data(), matrix.rows(), matrix.columns(), matrix.stride()}; }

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

/// A panel of bᵀ is a band of b's rows, turned.
void packTransposedInto(Buffer<float>& packed, View b, Compute& compute) {
  const size_t depth = packedDepth(b.columns, compute), panel = compute.kernels.panelWidth;
  const size_t stride = roundUp(b.rows, kWordBlock);
  float* const values = atLeast(packed, depth * stride);
  compute.share((stride + panel - 1) / panel, 1, [&](size_t first, size_t end) {
    Buffer<float> pairs(compute.pairs ? panel * depth : 0);
    for (size_t row = first * panel; row < end * panel; row += panel) {
      const size_t width = std::min(panel, stride - row), rows = std::min(panel, b.rows - row);
      float* const out = values + row * depth;
      const float* const in = b.values + row * b.stride;
      if (rows < width) std::fill_n(out, depth * width, 0.0f);
      for (size_t i = 0; compute.pairs && i < rows; i++) {
        compute.pairs->pairColumns(&pairs[i * depth], in + i * b.stride, b.columns);
      }
      compute.kernels.transpose(out, width, compute.pairs ? pairs.data() : in, compute.pairs ? depth : b.stride, rows,
                                depth);
    }
  });
}

/// The left operand as the kernel reads it.
View leftOf(const Matrix& a, Compute& compute) {
  if (!compute.pairs) return viewOf(a);
  const size_t columns = packedDepth(a.columns(), compute), stride = roundUp(columns, kWordBlock);
  float* const out = atLeast(compute.scratch.left, a.rows() * stride);
  compute.share(a.rows(), 64, [&](size_t first, size_t end) {
    for (size_t row = first; row < end; row++) compute.pairs->pairColumns(out + row * stride, a[row], a.columns());
  });
  return {out, a.rows(), columns, stride};
}

View transposedLeftOf(const Matrix& a, Compute& compute) {
  constexpr size_t kBand = 32;
  const size_t columns = packedDepth(a.rows(), compute), stride = roundUp(columns, kWordBlock);
  float* const out = atLeast(compute.scratch.left, a.columns() * stride);
  compute.share((a.rows() + kBand - 1) / kBand, 2, [&](size_t first, size_t end) {
    Buffer<float> pairs(compute.pairs ? kBand / 2 * a.stride() : 0);
    for (size_t row = first * kBand; row < end * kBand; row += kBand) {
      const size_t rows = std::min(kBand, a.rows() - row);
      if (compute.pairs) compute.pairs->pairRows(pairs.data(), a[row], a.stride(), rows, a.stride());
      compute.kernels.transpose(out + packedDepth(row, compute), stride, compute.pairs ? pairs.data() : a[row],
                                a.stride(), packedDepth(rows, compute), a.columns());
    }
  });
  return {out, a.columns(), columns, stride};
}

void multiplyPacked(Matrix& c, View a, const float* packed, const float* bias, bool accumulate, Compute& compute) {
  // This many rows of a stay in the second cache while the panels pass by.
  constexpr size_t kBlockRows = 120, kLeastSharedWork = 1 << 20;
  const auto kernel = compute.pairs ? compute.pairs->multiply : compute.kernels.multiplyFloats;
  const size_t panel = compute.kernels.panelWidth, panels = (c.stride() + panel - 1) / panel;
  const size_t blocks = (a.rows + kBlockRows - 1) / kBlockRows;
  compute.share(
      blocks * panels, kLeastSharedWork / (kBlockRows * panel * a.columns) + 1, [&](size_t first, size_t end) {
        for (size_t tile = first; tile < end; tile++) {
          const size_t row = tile / panels * kBlockRows, rows = std::min(kBlockRows, a.rows - row);
          const size_t column = tile % panels * panel, width = std::min(panel, c.stride() - column);
          kernel({c[row] + column, c.stride(), a.values + row * a.stride, a.stride, 1, packed + column * a.columns,
                  width, rows, a.columns, width, accumulate, bias ? bias + column : nullptr});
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
  packTransposedInto(values_, viewOf(b), compute);
}

void Panels::multiply(Matrix& c, const Matrix& a, const float* bias, Compute& compute) const {
  c.reshape(a.rows(), columns_);
  multiplyPacked(c, leftOf(a, compute), values_.data(), bias, false, compute);
}

void Panels::multiplyOnto(Matrix& c, const Matrix& a, Compute& compute) const {
  multiplyPacked(c, leftOf(a, compute), values_.data(), nullptr, true, compute);
}

void multiplyTransposed(Matrix& c, const Matrix& a, const Matrix& b, Compute& compute) {
  c.reshape(a.columns(), b.columns());
  packInto(compute.scratch.packed, viewOf(b), compute);
  multiplyPacked(c, transposedLeftOf(a, compute), compute.scratch.packed.data(), nullptr, false, compute);
}

}  // namespace featherparse
