#include "nn/core/quantise.h"

#include <cmath>

namespace featherparse {

ByteWeights quantiseWeights(const Matrix& weights, size_t firstRow, std::span<const float> rowFactors, size_t width,
                            Steps steps) {
  constexpr float kLimit = 127;
  const size_t rows = rowFactors.size(), columns = weights.columns();
  const auto value = [&](size_t row, size_t column) { return weights[firstRow + row][column] * rowFactors[row]; };

  std::vector<float> largest(columns);
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < columns; column++) {
      largest[column] = std::max(largest[column], std::abs(value(row, column)));
    }
  }
  if (steps == Steps::kShared) largest.assign(columns, *std::max_element(largest.begin(), largest.end()));

  ByteWeights result{roundUp(rows, 4), width, Buffer<int8_t>(roundUp(rows, 4) * width), Buffer<float>(width)};
  for (size_t column = 0; column < columns; column++) result.steps[column] = stepFor(largest[column], kLimit);
  for (size_t row = 0; row < rows; row++) {
    int8_t* out = &result.values[row / 4 * 4 * width + row % 4];
    for (size_t column = 0; column < columns; column++) {
      out[4 * column] = static_cast<int8_t>(roundWithin(value(row, column) / result.steps[column], kLimit));
    }
  }
  return result;
}

ByteWeights forSparseInputs(ByteWeights weights) {
  weights.pairs.resize(roundUp(weights.depth, kShortBlock) * weights.width);
  for (size_t row = 0; row < weights.depth; row++) {
    for (size_t column = 0; column < weights.width; column++) {
      weights.pairs[(row / 2 * weights.width + column) * 2 + row % 2] = weights.at(row, column);
    }
  }
  return weights;
}

std::vector<float> activationSteps(const Matrix& ranges) {
  std::vector<float> steps(ranges.columns());
  for (size_t unit = 0; unit < steps.size(); unit++) steps[unit] = ranges[0][unit] / kMaxActivation;
  return steps;
}

}  // namespace featherparse
