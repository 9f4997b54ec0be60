// Backward passes against finite differences.
#pragma once

#include <functional>
#include <stdexcept>

#include "matrices.h"
#include "nn/sequence/parameters.h"

namespace featherparse::test {

/// Whether some difference quotient of the loss along `value` is near `expected`. Long steps drown the rounding of
/// floats, and short or one-sided ones avoid the kinks of a ReLU or a maximum.
inline bool hasSlope(float& value, double expected, double tolerance, const std::function<double()>& loss) {
  const float original = value;
  const auto at = [&](float offset) {
    value = original + offset;
    const double result = loss();
    value = original;
    return result;
  };
  const auto fits = [&](double rise, float step) { return std::abs(rise / (2 * step) - expected) <= tolerance; };
  for (const float step : {0x1p-6f, -0x1p-6f, 0x1p-9f, -0x1p-9f, 0x1p-4f}) {
    if (fits(at(step) - at(-step), step) || fits(4 * at(step) - 3 * at(0) - at(2 * step), step)) return true;
  }
  return false;
}

/// Tries random entries of some rows, each to within a hundredth of their largest gradient.
inline void checkGradient(Parameter& parameter, const Matrix& gradient, size_t firstRow, size_t endRow,
                          const std::function<double()>& loss) {
  constexpr int kSamples = 12;
  if (gradient.rows() != endRow || gradient.columns() != parameter.value.columns()) {
    throw std::runtime_error("the gradient of " + parameter.name + " has the wrong shape");
  }
  float largest = 0;
  for (size_t i = 0; i < gradient.size(); i++) {
    if (i % gradient.stride() >= gradient.columns() && gradient.data()[i] != 0) {
      throw std::runtime_error("the gradient of " + parameter.name + " spills into its padding");
    }
    largest = std::max(largest, std::abs(gradient.data()[i]));
  }
  if (!(largest > 1e-3f)) throw std::runtime_error("the gradient of " + parameter.name + " is too small to test");
  Random random(1);
  for (int i = 0; i < kSamples; i++) {
    const size_t row = firstRow + random.below(endRow - firstRow), column = random.below(gradient.columns());
    if (hasSlope(parameter.value[row][column], gradient[row][column], largest / 100, loss)) continue;
    throw std::runtime_error("the gradient of " + parameter.name + " is wrong at row " + std::to_string(row) +
                             ", column " + std::to_string(column));
  }
}

/// Gives all weights random values, since a layer that starts at zero would hide those before it, and checks them and
/// the inputs. `learn` runs both passes, the same way each time, and returns the loss.
inline void checkGradients(Parameters& parameters, std::vector<Parameter*> inputs, Compute& compute,
                           const std::function<double()>& learn) {
  Random random(2);
  for (Parameter& matrix : parameters.matrices()) {
    randomise(matrix.value, std::min(0.7f, 2 / std::sqrt(static_cast<float>(matrix.value.rows()))), random);
    inputs.push_back(&matrix);
  }
  for (Table& table : parameters.tables()) randomise(table.value, 1, random);
  const auto loss = [&] {
    for (Table& table : parameters.tables()) {
      table.gradient.clear();
      table.usedRows.clear();
    }
    parameters.prepare(Use::kTraining, compute);
    return learn();
  };
  for (Parameter* parameter : inputs) {
    loss();
    checkGradient(*parameter, Matrix(parameter->gradient), 0, parameter->value.rows(), loss);
  }
  for (Table& table : parameters.tables()) {
    loss();
    checkGradient(table, Matrix(table.gradient), kAbsentSymbol + 1, table.trainedRows, loss);
  }
}

}  // namespace featherparse::test
