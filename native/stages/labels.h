// A parser's relations. The first is the root's, and no other word gets it.
#pragma once

#include "batch/batch.h"
#include "text/vocabulary.h"

namespace featherparse {

inline constexpr int32_t kRootLabel = 0;

Names chooseLabels(const Batch& batch, std::span<const int32_t> heads);
/// Throws unless there are two at least, each is fit for a column, and none but the first is "root".
void checkLabels(const Names& labels);

/// Numbers the relations of training words.
class GoldLabels {
 public:
  explicit GoldLabels(const Names& labels) : others_(Names(labels.begin() + 1, labels.end()), 1) {}

  int32_t find(std::string_view relation, int32_t head) const;

 private:
  Vocabulary others_;
};

}  // namespace featherparse
