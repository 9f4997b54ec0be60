#pragma once

#include <cstdint>
#include <span>

namespace featherparse {

/// Where a parser writes, for each word of a batch.
struct Arcs {
  std::span<int32_t> heads;
  std::span<int32_t> labels;
  /// May be empty, and then costs nothing.
  std::span<float> confidences = {};
};

}  // namespace featherparse
