// The feed-forward network of every model: symbols are embedded and concatenated, pass through ReLU layers, and
// are scored by one or more heads.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "nn/core/dense.h"

namespace featherparse {

/// In every table, the symbol of a word that is not there.
inline constexpr int32_t kAbsentSymbol = 0;

/// Throws unless `size` is a multiple of `multiple`, above zero and at most `most`.
void checkSize(size_t size, size_t most, const std::string& what, size_t multiple = 1);

struct NetworkShape {
  struct Table {
    std::string name;
    size_t symbols;
    size_t dimension;
  };
  struct Head {
    std::string name;
    size_t classes;
  };

  std::vector<Table> tables;
  /// For each feature, the table of its symbols.
  std::vector<size_t> features;
  std::vector<size_t> hidden;
  std::vector<Head> heads;

  size_t inputSize() const;
  /// Throws unless every size is above zero and small enough that no integer sum overflows and the tables fit in
  /// memory.
  void check() const;
};

/// Row-major and unpadded, as in a model file.
struct Tensor {
  std::vector<size_t> shape;
  std::vector<float> values;
};
using Tensors = std::map<std::string, Tensor>;

Tensor tensorOf(const Matrix& matrix);
/// Whether a half float could hold each value. A NaN fails.
bool inHalfRange(const Tensor& tensor);

struct Network {
  NetworkShape shape;
  std::vector<Matrix> embeddings;
  std::vector<Dense> hidden;
  /// For each hidden layer [1 × units]: the activation that quantises to the highest byte.
  std::vector<Matrix> ranges;
  std::vector<Dense> heads;

  /// All zeros.
  explicit Network(NetworkShape networkShape);
  /// Throws unless the tensors have exactly this shape's names and sizes, and values that no sum can take to infinity.
  Network(NetworkShape networkShape, const Tensors& tensors);

  Tensors tensors() const;
};

}  // namespace featherparse
