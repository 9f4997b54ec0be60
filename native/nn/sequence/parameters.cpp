#include "nn/sequence/parameters.h"

#include <cmath>
#include <stdexcept>

namespace featherparse {
namespace {

/// Gram-Schmidt on random vectors along the longer side.
void fillOrthogonal(Matrix& matrix, Random& random, const Kernels& kernels) {
  const bool wide = matrix.rows() <= matrix.columns();
  Matrix basis(std::min(matrix.rows(), matrix.columns()), std::max(matrix.rows(), matrix.columns()));
  fillUniform(basis, 1, random);
  const auto dot = [&](size_t a, size_t b) {
    float product = 0;
    kernels.recurrent.dots(&product, basis[a], basis[b], 0, 1, basis.stride());
    return product;
  };
  for (size_t i = 0; i < basis.rows(); i++) {
    for (size_t j = 0; j < i; j++) kernels.addScaled(basis[i], basis[j], -dot(i, j), basis.stride());
    const float length = std::max(std::sqrt(dot(i, i)), 1e-6f);
    for (size_t k = 0; k < basis.columns(); k++) (wide ? matrix[i][k] : matrix[k][i]) = basis[i][k] /= length;
  }
}

void copyInto(Matrix& matrix, const Tensor& tensor) {
  const size_t columns = tensor.shape[1];
  for (size_t row = 0; row < tensor.shape[0]; row++) {
    std::copy_n(tensor.values.data() + row * columns, columns, matrix[row]);
  }
}

}  // namespace

void Table::addGradient(size_t row, const float* values, float factor, const Kernels& kernels) {
  gradient.reshape(trainedRows, value.columns());
  kernels.addScaled(gradient[row], values, factor, value.columns());
  usedRows.push_back(row);
}

Parameters::Parameters(uint64_t seed, const Tensors* start, const Kernels& kernels)
    : tensors_(start), kernels_(&kernels), random_(seed) {}

const Tensor* Parameters::tensorFor(const std::string& name, size_t rows, size_t columns) {
  if (!tensors_ || !tensors_->contains(name)) {
    if (isNew()) return nullptr;
    throw std::invalid_argument("the tensor " + name + " is missing");
  }
  const Tensor& tensor = tensors_->at(name);
  const auto& shape = tensor.shape;
  const bool fits = shape.size() == 2 && shape[0] <= rows && shape[1] <= columns &&
                    tensor.values.size() == shape[0] * shape[1] && (isNew() || tensor.values.size() == rows * columns);
  if (!fits) throw std::invalid_argument("the tensor " + name + " has the wrong shape");
  if (!inHalfRange(tensor)) throw std::invalid_argument("the tensor " + name + " has a value out of range");
  tensorsUsed_++;
  return &tensor;
}

Parameter& Parameters::matrix(const std::string& name, size_t rows, size_t columns, Init init) {
  const Tensor* const tensor = tensorFor(name, rows, columns);
  matrices_.push_back({name, Matrix(rows, columns), {}});
  Parameter& parameter = matrices_.back();
  if (tensor) {
    copyInto(parameter.value, *tensor);
  } else if (init == Init::kGlorot) {
    fillGlorot(parameter.value, random_);
  } else if (init == Init::kOrthogonal) {
    fillOrthogonal(parameter.value, random_, *kernels_);
  }
  return parameter;
}

Linear& Parameters::linear(const std::string& name, size_t inputs, size_t outputs, Init init, bool biased) {
  Parameter& weights = matrix(name + ".weights", inputs, outputs, init);
  return linears_.emplace_back(weights, biased ? &matrix(name + ".bias", 1, outputs, Init::kZero) : nullptr);
}

Table& Parameters::table(const std::string& name, size_t rows, size_t columns, float range) {
  const Tensor* const tensor = tensorFor(name, rows, columns);
  tables_.push_back({{name, Matrix(rows, columns), {}}, rows, {}});
  Table& table = tables_.back();
  if (isNew() && range > 0) fillUniform(table.value, range, random_);
  if (tensor) copyInto(table.value, *tensor);
  return table;
}

void Parameters::finish() {
  if (!isNew() && tensorsUsed_ != tensors_->size()) {
    throw std::invalid_argument("there are tensors that the network does not use");
  }
  tensors_ = nullptr;
}

void Parameters::prepare(Use use, Compute& compute) {
  for (Linear& layer : linears_) layer.prepare(use, compute);
}

}  // namespace featherparse
