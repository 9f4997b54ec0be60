// Float kernels over a vector layer V. Only the files of one instruction set include this. Everything is a template
// on V and calls no inline library function, or the linker might hand that set's code to a CPU without it.
#pragma once

#include <math.h>

#include "kernels/kernels.h"

namespace featherparse::vector {

/// Keeps a Rows × Vectors tile of the product in registers. Each element sums in order of depth, whatever the tile.
template <class V, size_t Rows, size_t Vectors>
void floatTile(const FloatProduct& p, size_t row, size_t column) {
  typename V::Floats sums[Rows][Vectors];
  float* const c = p.c + row * p.cStride + column;
  const size_t cStride = p.cStride, aRowStride = p.aRowStride, aDepthStride = p.aDepthStride, bStride = p.bStride;
  const float* const start = p.accumulate ? c : p.bias ? p.bias + column : nullptr;
  const size_t startStride = p.accumulate ? cStride : 0;
  FEATHERPARSE_UNROLL
  for (size_t i = 0; i < Rows * Vectors; i++) {
    const size_t r = i / Vectors, v = i % Vectors;
    sums[r][v] = start ? V::load(start + r * startStride + v * V::kWords) : V::splat(0.0f);
    // The next tile down, which is seldom in a near cache.
    if (v * V::kWords % kWordBlock == 0 && row + r + Rows < p.rows)
      V::prefetch(c + (r + Rows) * cStride + v * V::kWords);
  }
  const float* a = p.a + row * aRowStride;
  const float* b = p.b + column;
  for (size_t k = p.depth; k > 0; k--, a += aDepthStride, b += bStride) {
    typename V::Floats right[Vectors];
    FEATHERPARSE_UNROLL
    for (size_t v = 0; v < Vectors; v++) right[v] = V::load(b + v * V::kWords);
    FEATHERPARSE_UNROLL
    for (size_t r = 0; r < Rows; r++) {
      const auto left = V::splat(a[r * aRowStride]);
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < Vectors; v++) sums[r][v] = V::multiplyAdd(left, right[v], sums[r][v]);
    }
  }
  FEATHERPARSE_UNROLL
  for (size_t i = 0; i < Rows * Vectors; i++) {
    V::store(c + i / Vectors * cStride + i % Vectors * V::kWords, sums[i / Vectors][i % Vectors]);
  }
}

template <class V, size_t Rows, size_t Vectors>
void floatStrip(const FloatProduct& p, size_t row, size_t column) {
  for (; row + Rows <= p.rows; row += Rows) floatTile<V, Rows, Vectors>(p, row, column);
  if constexpr (Rows > 1) {
    if (row < p.rows) floatStrip<V, Rows - 1, Vectors>(p, row, column);
  }
}

template <class V, size_t Vectors>
void floatStrips(const FloatProduct& p, size_t column) {
  constexpr size_t kRows = Vectors == 1 ? 10 : 6;
  for (; column + Vectors * V::kWords <= p.width; column += Vectors * V::kWords) {
    floatStrip<V, kRows, Vectors>(p, 0, column);
  }
  if constexpr (Vectors > 1) floatStrips<V, Vectors - 1>(p, column);
}

template <class V>
void multiplyFloats(const FloatProduct& whole) {
  // A block of b this deep stays in the nearest caches while the rows of a pass over it.
  constexpr size_t kBlockDepth = 256;
  constexpr size_t kBlockRows = 120;
  for (size_t row = 0; row < whole.rows; row += kBlockRows) {
    for (size_t k = 0; k < whole.depth; k += kBlockDepth) {
      FloatProduct block = whole;
      block.c += row * whole.cStride;
      block.a += row * whole.aRowStride + k * whole.aDepthStride;
      block.b += k * whole.bStride;
      block.rows = whole.rows - row < kBlockRows ? whole.rows - row : kBlockRows;
      block.depth = whole.depth - k < kBlockDepth ? whole.depth - k : kBlockDepth;
      block.accumulate = whole.accumulate || k > 0;
      floatStrips<V, V::kTileVectors>(block, 0);
    }
  }
}

template <class V>
void transpose(float* out, size_t outStride, const float* in, size_t inStride, size_t rows, size_t columns) {
  // Sixteen rows at a time fill whole cache lines of the output.
  for (size_t band = 0; band < rows; band += 16) {
    const size_t end = band + 16 < rows ? band + 16 : rows;
    for (size_t column = 0; column < columns; column += 4) {
      for (size_t row = band; row < end; row += 4) {
        float* const to = out + column * outStride + row;
        const float* const from = in + row * inStride + column;
        if (row + 4 <= rows && column + 4 <= columns) {
          V::transposeFour(to, outStride, from, inStride);
          continue;
        }
        for (size_t c = 0; c < 4 && column + c < columns; c++) {
          for (size_t r = 0; r < 4 && row + r < rows; r++) to[c * outStride + r] = from[r * inStride + c];
        }
      }
    }
  }
}

template <class V>
void addScaled(float* y, const float* x, float factor, size_t size) {
  size_t i = 0;
  for (; i + V::kWords <= size; i += V::kWords) {
    V::store(y + i, V::multiplyAdd(V::splat(factor), V::load(x + i), V::load(y + i)));
  }
  for (; i < size; i++) y[i] = fmaf(factor, x[i], y[i]);
}

template <class V>
void adam(float* weights, float* mean, float* variance, const float* gradient, const AdamStep& step, size_t size) {
  const auto beta1 = V::splat(step.beta1), rest1 = V::splat(1 - step.beta1);
  const auto beta2 = V::splat(step.beta2), rest2 = V::splat(1 - step.beta2);
  const auto descent = V::splat(-step.rate), epsilon = V::splat(step.epsilon), keep = V::splat(step.keep);
  for (size_t i = 0; i < size; i += V::kWords) {
    const auto g = V::load(gradient + i);
    const auto m = V::multiplyAdd(beta1, V::load(mean + i), V::multiply(rest1, g));
    const auto v = V::multiplyAdd(beta2, V::load(variance + i), V::multiply(rest2, V::multiply(g, g)));
    V::store(mean + i, m);
    V::store(variance + i, v);
    const auto direction = V::divide(m, V::add(V::squareRoot(v), epsilon));
    V::store(weights + i, V::multiplyAdd(descent, direction, V::multiply(keep, V::load(weights + i))));
  }
}

}  // namespace featherparse::vector
