#pragma once

#include <cstdint>
#include <span>

#include "nn/core/optimiser.h"

namespace featherparse {

/// For each symbol, the parts that it shares with others: a form's affixes, a tag's features. It may be empty.
using SharedParts = std::vector<std::vector<int32_t>>;

/// An embedding table in training. A symbol's vector is its own row plus the rows of its shared parts, so a rare
/// symbol learns from its relatives; a model stores only the sums. Only the rows that a batch uses are updated.
class EmbeddingTrainer {
 public:
  /// The rows of the shared parts follow those of `own`, and start at zero.
  EmbeddingTrainer(const Matrix& own, SharedParts parts, const Optimiser& optimiser, const Kernels& kernels);

  void beginBatch();
  /// A symbol's place in this batch.
  size_t enter(int32_t symbol);
  const float* vector(size_t place) const { return vectors_[place]; }
  float* gradient(size_t place) { return gradients_[place]; }
  void update(const Optimiser& optimiser);

  /// Moves the running average of the rows this share of the way to the current ones.
  void average(float share);
  /// Each symbol's vector, from the averaged rows.
  Matrix flatten() const;

 private:
  /// Gives consecutive places to the ids that occur, and forgets them in time proportional to their number.
  struct Places {
    std::vector<int32_t> placeOf;
    std::vector<size_t> ids;

    /// The place, and whether it is new.
    std::pair<size_t, bool> enter(size_t id);
    void clear();
  };

  void compose(float* out, const Matrix& rows, size_t symbol) const;

  const Kernels* kernels_;
  SharedParts parts_;
  Matrix rows_;
  Matrix averaged_;
  Moments moments_;
  Places symbols_;
  Places usedParts_;
  Matrix vectors_;
  Matrix gradients_;
  Matrix partGradients_;
};

/// average += share · (current − average)
void blend(Matrix& average, const Matrix& current, float share);

}  // namespace featherparse
