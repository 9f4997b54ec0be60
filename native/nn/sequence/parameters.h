#pragma once

#include <deque>

#include "nn/core/network.h"
#include "nn/sequence/products/linear.h"

namespace featherparse {

/// An embedding table. A batch leaves a gradient only in the rows that it used.
struct Table : Parameter {
  /// The rows after these never change.
  size_t trainedRows = 0;
  /// With repeats.
  std::vector<size_t> usedRows;

  void addGradient(size_t row, const float* values, float factor, const Kernels& kernels);
};

enum class Init { kZero, kGlorot, kOrthogonal };

/// Owns a network's weights. Each layer asks it for its own, by name, as it is built.
class Parameters {
 public:
  /// New weights. Where `start` has a tensor, which may have fewer rows or columns, its values replace them.
  Parameters(uint64_t seed, const Tensors* start, const Kernels& kernels);
  /// Stored weights. Asking for one that is missing, misshapen or not finite throws.
  explicit Parameters(const Tensors& stored) : tensors_(&stored) {}

  Linear& linear(const std::string& name, size_t inputs, size_t outputs, Init init, bool biased = true);
  /// New rows are uniform within `range`.
  Table& table(const std::string& name, size_t rows, size_t columns, float range);
  /// After the last layer is built. Throws if a tensor was never asked for.
  void finish();

  void prepare(Use use, Compute& compute);

  std::deque<Parameter>& matrices() { return matrices_; }
  std::deque<Table>& tables() { return tables_; }

 private:
  bool isNew() const { return kernels_ != nullptr; }
  /// Null if there is none. It is checked before any memory is given to its shape.
  const Tensor* tensorFor(const std::string& name, size_t rows, size_t columns);
  Parameter& matrix(const std::string& name, size_t rows, size_t columns, Init init);

  const Tensors* tensors_;
  const Kernels* kernels_ = nullptr;
  Random random_{0};
  size_t tensorsUsed_ = 0;
  std::deque<Parameter> matrices_;
  std::deque<Table> tables_;
  std::deque<Linear> linears_;
};

}  // namespace featherparse
