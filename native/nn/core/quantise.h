#pragma once

#include <cstdint>
#include <span>

#include "nn/core/matrix.h"

namespace featherparse {

/// Rounds to the nearest whole number in ±limit, ties to even, for a limit of at most 2^22.
inline int32_t roundWithin(float value, float limit) {
  // Adding this pushes the fraction out of the float. Unlike lrint, it needs no library call.
  constexpr float kShifter = 0x1.8p23f;
  return static_cast<int32_t>((std::min(std::max(-limit, value), limit) + kShifter) - kShifter);
}

/// The float that one step of an integer in ±limit stands for, so that `largest` just fits.
inline float stepFor(float largest, float limit) { return std::max(largest, 1e-12f) / limit; }

/// Weights as bytes, in the order that `multiplyBytes` reads.
struct ByteWeights {
  size_t depth = 0;
  size_t width = 0;
  Buffer<int8_t> values;
  /// For each column, the float that one step stands for; zero in the padding.
  Buffer<float> steps;
  /// Empty, or ByteProduct's `pairedWeights`.
  Buffer<int16_t> pairs = {};

  int8_t at(size_t row, size_t column) const { return values[(row / 4 * width + column) * 4 + row % 4]; }
};

enum class Steps { kPerColumn, kShared };

/// Quantises as many rows of `weights` from `firstRow` on as there are `rowFactors`, each multiplied by its factor.
ByteWeights quantiseWeights(const Matrix& weights, size_t firstRow, std::span<const float> rowFactors, size_t width,
                            Steps steps);

/// Adds the `pairs`. It pays after a first layer, of whose units a fifth are active, and not for heads.
ByteWeights forSparseInputs(ByteWeights weights);

/// For each unit of a layer with these ranges, the float that one step of its activation byte stands for.
std::vector<float> activationSteps(const Matrix& ranges);

}  // namespace featherparse
