// The plain twin of every vector kernel, and the fallback for other CPUs.
#include <algorithm>
#include <cmath>

#include "kernels/kernels.h"
#include "kernels/vector_recurrent.h"

namespace featherparse {
namespace {

struct Plain;

void addScaled(float* y, const float* x, float factor, size_t size) {
  for (size_t i = 0; i < size; i++) y[i] += factor * x[i];
}

void multiplyFloats(const FloatProduct& p) {
  for (size_t row = 0; row < p.rows; row++) {
    float* c = p.c + row * p.cStride;
    for (size_t i = 0; !p.accumulate && i < p.width; i++) c[i] = p.bias ? p.bias[i] : 0;
    for (size_t k = 0; k < p.depth; k++) {
      addScaled(c, p.b + k * p.bStride, p.a[row * p.aRowStride + k * p.aDepthStride], p.width);
    }
  }
}

void transpose(float* out, size_t outStride, const float* in, size_t inStride, size_t rows, size_t columns) {
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < columns; column++) out[column * outStride + row] = in[row * inStride + column];
  }
}

void adam(float* weights, float* mean, float* variance, const float* gradient, const AdamStep& step, size_t size) {
  for (size_t i = 0; i < size; i++) {
    mean[i] = step.beta1 * mean[i] + (1 - step.beta1) * gradient[i];
    variance[i] = step.beta2 * variance[i] + (1 - step.beta2) * (gradient[i] * gradient[i]);
    weights[i] = step.keep * weights[i] - step.rate * (mean[i] / (std::sqrt(variance[i]) + step.epsilon));
  }
}

void sumRows(const RowSum& sum) {
  const size_t width = sum.width;
  for (size_t item = 0; item < sum.count; item++) {
    int16_t* sums = sum.sums + item * width;
    std::copy_n(sum.bias, width, sums);
    for (size_t feature = 0; feature < sum.features; feature++) {
      const int16_t* row = sum.tables[feature] + static_cast<size_t>(sum.ids[item * sum.features + feature]) * width;
      for (size_t i = 0; i < width; i++) sums[i] = static_cast<int16_t>(sums[i] + row[i]);
    }
  }
}

void activate(uint8_t* out, const int16_t* sums, size_t size) {
  for (size_t i = 0; i < size; i++) out[i] = static_cast<uint8_t>(std::clamp(sums[i] >> kSumShift, 0, kMaxActivation));
}

void multiplyBytes(const ByteProduct& p) {
  const size_t width = p.width;
  for (size_t row = 0; row < p.rows; row++) {
    int32_t* out = p.out + row * width;
    std::copy_n(p.bias, width, out);
    for (size_t k = 0; k < p.depth; k += 4) {
      const int x0 = p.inputs[row][k], x1 = p.inputs[row][k + 1], x2 = p.inputs[row][k + 2], x3 = p.inputs[row][k + 3];
      const int8_t* w = p.weights + k * width;
      for (size_t i = 0; i < width; i++, w += 4) out[i] += x0 * w[0] + x1 * w[1] + x2 * w[2] + x3 * w[3];
    }
  }
}

void multiplyFour(int32_t* out, const uint8_t* inputs, size_t stride, const int8_t* weights, size_t rows,
                  size_t depth) {
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < 4; column++) {
      int32_t total = 0;
      for (size_t k = 0; k < depth; k++) total += inputs[row * stride + k] * weights[column * depth + k];
      out[row * 4 + column] = total;
    }
  }
}

void rescale(int16_t* out, const int16_t* addend, const int32_t* products, const float* scales, float scale,
             size_t size) {
  for (size_t i = 0; i < size; i++) {
    const float value = std::clamp(static_cast<float>(products[i]) * (scale * scales[i]), -32768.0f, 32767.0f);
    out[i] = static_cast<int16_t>(addend[i] + std::lrint(value));
  }
}

size_t argmax(const int32_t* scores, size_t size) {
  return static_cast<size_t>(std::max_element(scores, scores + size) - scores);
}

DelimiterCounts findDelimiters(int32_t* offsets, int32_t* lineEnds, const uint8_t* bytes, size_t size) {
  DelimiterCounts counts{};
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] == '\t' || bytes[i] == '\n') offsets[counts.delimiters++] = static_cast<int32_t>(i);
    if (bytes[i] == '\n') lineEnds[counts.lines++] = static_cast<int32_t>(counts.delimiters);
  }
  return counts;
}

}  // namespace

const Kernels kScalarKernels = {"scalar",     multiplyFloats,
                                transpose,    addScaled,
                                adam,         sumRows,
                                activate,     multiplyBytes,
                                multiplyFour, rescale,
                                argmax,       findDelimiters,
                                256,          vector::recurrentKernelsFor<vector::OneLane<Plain>>()};

}  // namespace featherparse
