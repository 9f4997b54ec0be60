#pragma once

#include "nn/core/matrix.h"
#include "nn/core/random.h"

namespace featherparse {

/// y = x · weights + bias
struct Dense {
  /// [inputs × outputs]
  Matrix weights;
  /// [1 × outputs]
  Matrix bias;

  Dense() = default;
  Dense(size_t inputs, size_t outputs) : weights(inputs, outputs), bias(1, outputs) {}

  size_t inputs() const { return weights.rows(); }
  size_t outputs() const { return weights.columns(); }

  void forward(Matrix& y, const Matrix& x, const Kernels& kernels) const;
  /// Sets, or adds to, `dxTransposed` [inputs × examples]. Transposing it and dy is far cheaper than transposing
  /// the weights.
  void backwardToInput(Matrix& dxTransposed, const Matrix& dy, bool accumulate, Matrix& scratch,
                       const Kernels& kernels) const;
  /// Sets, or adds to, the gradient of a layer of this shape.
  static void backwardToWeights(Dense& gradient, const Matrix& x, const Matrix& dy, bool accumulate,
                                const Kernels& kernels);
};

/// Uniform in ±sqrt(6 / (rows + columns)).
void fillGlorot(Matrix& matrix, Random& random);
void fillUniform(Matrix& matrix, float limit, Random& random);

void relu(Matrix& values);
void softmax(float* scores, size_t size);

}  // namespace featherparse
