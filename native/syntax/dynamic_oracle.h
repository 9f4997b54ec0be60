#pragma once

#include "syntax/configuration.h"
#include "syntax/tree.h"

namespace featherparse {

/// Finds the best arc-standard moves towards a projective tree from any configuration, also after mistakes
/// (Goldberg, Sartorio and Satta, 2014). Its time is cubic in the words that are still open.
class DynamicOracle {
 public:
  /// `heads` must be projective, and outlive the oracle's use.
  void reset(const Heads& heads);

  /// For SHIFT, LEFT-ARC and RIGHT-ARC: how many more gold arcs can be built by starting with it, or -1 if it is
  /// illegal. The configuration must offer a choice.
  std::array<int32_t, 3> gains(const Configuration& state);

 private:
  /// Sets `right_` to the words from `first` on that cannot simply be attached within the buffer, and returns how many
  /// others there are.
  int32_t reduceBuffer(int32_t first);
  /// The most gold arcs in a tree that grows from `left_[0]` by taking in the words of `left_` and `right_` in order.
  int32_t bestTree();

  const Heads* heads_ = nullptr;
  /// The first word of each word's subtree.
  std::vector<int32_t> leftmost_;
  /// Both run outwards from the top of the stack; the root is in neither.
  std::vector<int32_t> left_;
  std::vector<int32_t> right_;
  std::vector<int32_t> words_;
  std::vector<int32_t> table_;
};

}  // namespace featherparse
