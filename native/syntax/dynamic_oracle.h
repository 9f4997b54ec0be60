#pragma once

#include "syntax/configuration.h"
#include "syntax/tree.h"

namespace featherparse {

/// Finds the best arc-standard moves towards a projective tree from any configuration, also after mistakes
/// (Goldberg, Sartorio and Satta, 2014). Its time is cubic in the words that are still open.
class DynamicOracle {
 public:
  /// `heads` must be projective, and outlive the oracle's use.
  void reset(const Heads& heads) { heads_ = &heads; }

  /// For SHIFT, LEFT-ARC and RIGHT-ARC: how many more gold arcs can be built by starting with it, or -1 if it is
  /// illegal. The configuration must offer a choice.
  std::array<int32_t, 3> gains(const Configuration& state);

 private:
  /// The most gold arcs that can be built with `left_` as the stack and the words from `first` on as the buffer.
  int32_t reachable(int32_t first);
  /// The most gold arcs in a tree that grows from `left_[0]` by taking in the words of `left_` and `right_` in order.
  int32_t bestTree();

  const Heads* heads_ = nullptr;
  /// Whether a word of the buffer has a gold descendant on the stack, by a path through the buffer.
  std::vector<uint8_t> aboveStack_;
  /// Both run outwards from the top of the stack; the root is in neither.
  std::vector<int32_t> left_;
  std::vector<int32_t> right_;
  std::vector<int32_t> words_;
  std::vector<int32_t> table_;
};

}  // namespace featherparse
