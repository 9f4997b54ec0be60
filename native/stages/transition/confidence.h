#pragma once

#include <span>

#include "syntax/configuration.h"

namespace featherparse::transition {

/// Each step could attach s1 or s0. An arc's confidence is the probability of every decision about its dependent:
/// each time to wait, and then the arc itself with its label.
class Confidences {
 public:
  /// For each word of the batch. Empty if they are not wanted.
  explicit Confidences(std::span<float> values) : values_(values) { std::fill(values.begin(), values.end(), 1.0f); }

  bool wanted() const { return !values_.empty(); }

  /// Before the move is made. `left` and `right` are the probabilities of the two arcs, with any label.
  void addMove(const Configuration& state, size_t firstWord, Move move, float left, float right) {
    multiply(firstWord, state.stack(1), move == Move::kLeftArc ? left : 1 - left);
    multiply(firstWord, state.stack(0), move == Move::kRightArc ? right : 1 - right);
  }
  /// `label` is the probability of the chosen label, given the arc.
  void addLabel(const Configuration& state, size_t firstWord, Move arc, float label) {
    multiply(firstWord, state.stack(arc == Move::kLeftArc), label);
  }

 private:
  void multiply(size_t firstWord, int32_t id, float probability) {
    // Written so that a NaN, which a float network can give after an overflow, counts as zero.
    values_[firstWord + static_cast<size_t>(id) - 1] *= probability > 0 ? std::min(probability, 1.0f) : 0;
  }

  std::span<float> values_;
};

}  // namespace featherparse::transition
