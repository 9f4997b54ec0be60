#include "nn/core/dense.h"

#include <cmath>

namespace featherparse {

void Dense::forward(Matrix& y, const Matrix& x, const Kernels& kernels) const {
  y.reshape(x.rows(), outputs());
  for (size_t row = 0; row < x.rows(); row++) std::copy_n(bias[0], y.stride(), y[row]);
  kernels.multiplyFloats({y.data(), y.stride(), x.data(), x.stride(), 1, weights.data(), weights.stride(), x.rows(),
                          inputs(), y.stride(), true});
}

void Dense::backwardToInput(Matrix& dxTransposed, const Matrix& dy, bool accumulate, Matrix& scratch,
                            const Kernels& kernels) const {
  scratch.reshape(outputs(), dy.rows());
  kernels.transpose(scratch.data(), scratch.stride(), dy.data(), dy.stride(), dy.rows(), outputs());
  dxTransposed.reshape(inputs(), dy.rows());
  kernels.multiplyFloats({dxTransposed.data(), dxTransposed.stride(), weights.data(), weights.stride(), 1,
                          scratch.data(), scratch.stride(), inputs(), outputs(), scratch.stride(), accumulate});
}

void Dense::backwardToWeights(Dense& gradient, const Matrix& x, const Matrix& dy, bool accumulate,
                              const Kernels& kernels) {
  kernels.multiplyFloats({gradient.weights.data(), gradient.weights.stride(), x.data(), 1, x.stride(), dy.data(),
                          dy.stride(), x.columns(), x.rows(), dy.stride(), accumulate});
  if (!accumulate) gradient.bias.clear();
  for (size_t row = 0; row < dy.rows(); row++) kernels.addScaled(gradient.bias[0], dy[row], 1, dy.stride());
}

void fillGlorot(Matrix& matrix, Random& random) {
  fillUniform(matrix, std::sqrt(6.0f / static_cast<float>(matrix.rows() + matrix.columns())), random);
}

void fillUniform(Matrix& matrix, float limit, Random& random) {
  for (size_t row = 0; row < matrix.rows(); row++) {
    for (size_t column = 0; column < matrix.columns(); column++) matrix[row][column] = random.within(limit);
  }
}

void relu(Matrix& values) {
  float* const data = values.data();
  for (size_t i = 0, size = values.size(); i < size; i++) data[i] = data[i] > 0 ? data[i] : 0;
}

void softmax(float* scores, size_t size) {
  // Far below the highest score, a probability is too small to change a float sum.
  constexpr float kNegligible = -20;
  const float highest = *std::max_element(scores, scores + size);
  float total = 0;
  for (size_t i = 0; i < size; i++) {
    const float below = scores[i] - highest;
    total += scores[i] = below < kNegligible ? 0 : std::exp(below);
  }
  const float share = 1 / total;
  for (size_t i = 0; i < size; i++) scores[i] *= share;
}

}  // namespace featherparse
