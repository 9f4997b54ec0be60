#pragma once

#include "syntax/validity/rules.h"

namespace featherparse::validity {

/// One sentence, by word from 0. A head is an id from 1, or 0 for the root, whose label is the first.
struct Parse {
  std::span<int32_t> heads;
  std::span<int32_t> labels;
  std::span<const TagLimits> tags;
  /// Where in `scores` the parser's score for each label starts, or kNoScores.
  std::span<const uint32_t> rows;
  std::span<const float> scores;
  /// False promises that no arcs cross.
  bool mayCross;

  static constexpr uint32_t kNoScores = ~uint32_t{0};
};

/// Changes a tree as little as it can until it obeys some rules. The result is always a tree with the same root.
class Repairer {
 public:
  /// For each word, the relations of its dependents.
  using Workspace = std::vector<Relations>;

  Repairer(Rules rules, const Names& labels);

  const Rules& rules() const { return rules_; }
  Relations relation(int32_t label) const { return labels_[label].is; }
  /// Whether `repair` may want the scores of this arc's other labels.
  bool isAtRisk(int32_t label, const TagLimits& tag, bool isLeftward) const {
    return relation(label) & (tag.bars | alwaysAtRisk_ | (isLeftward ? rules_.under(Demand::kRightward) : 0));
  }

  /// A quick test. If it is false, `repair` would change nothing.
  bool isSuspect(const Parse& parse, Workspace& below) const;
  void repair(const Parse& parse, Workspace& below) const;

 private:
  class Round;

  Rules rules_;
  std::vector<LabelLimits> labels_;
  /// For each label, the one to try first when it is barred and there are no scores.
  std::vector<int32_t> standIns_;
  int32_t unspecified_;
  Relations alwaysAtRisk_;
};

}  // namespace featherparse::validity
