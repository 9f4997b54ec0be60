#pragma once

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "nn/core/matrix.h"
#include "nn/core/random.h"
#include "nn/sequence/sequences.h"

namespace featherparse::test {

inline void randomise(Matrix& matrix, float limit, Random& random) {
  for (size_t row = 0; row < matrix.rows(); row++) {
    std::generate_n(matrix[row], matrix.columns(), [&] { return random.within(limit); });
  }
}

inline Matrix randomMatrix(size_t rows, size_t columns, Random& random) {
  Matrix matrix(rows, columns);
  randomise(matrix, 1, random);
  return matrix;
}

/// With the padding, so that it is checked too.
inline std::vector<float> valuesOf(const Matrix& matrix) { return {matrix.data(), matrix.data() + matrix.size()}; }

inline bool isNear(const Matrix& a, const Matrix& b, double tolerance) {
  return a.rows() == b.rows() && a.columns() == b.columns() &&
         std::equal(a.data(), a.data() + a.size(), b.data(),
                    [&](float x, float y) { return std::abs(x - y) <= tolerance; });
}

inline Sequences sequencesOf(std::initializer_list<size_t> lengths) {
  Sequences sequences;
  for (const size_t length : lengths) sequences.add(length);
  return sequences;
}

}  // namespace featherparse::test
