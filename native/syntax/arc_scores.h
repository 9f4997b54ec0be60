#pragma once

#include <cstddef>

namespace featherparse {

/// A view of one sentence's scores: a row for each dependent and a column for each head. Node 0 is the root, so there
/// is one more node than words. The root's row and the diagonal are never read.
struct ArcScores {
  const float* values;
  size_t stride;
  size_t nodes;

  float at(size_t dependent, size_t head) const { return values[dependent * stride + head]; }
};

}  // namespace featherparse
