#pragma once

#include "stages/arcs.h"
#include "syntax/validity/repair.h"
#include "text/dictionary.h"
#include "text/memo.h"

namespace featherparse::validity {

/// The optional vocabularies of a parse stage: the names of the rules that its trees obey; the only lemmas of
/// auxiliaries and of copulas; and for a relation and a word in lower case, that word's usual lemma and tag.
inline constexpr char kRuleList[] = "rule", kAuxiliaryList[] = "auxiliary", kCopulaList[] = "copula",
                      kReadingList[] = "reading";

/// Makes the trees of any kind of parser obey the rules that its stage lists. Without any it does nothing.
class TreeRules {
 public:
  struct Workspace {
    /// For each word. The parser fills it, or calls `readTags`.
    std::vector<TagLimits> tags;
    /// At the first word of each sentence that may have crossing arcs, the parser sets it.
    std::vector<uint8_t> mayCross;

    std::vector<uint32_t> rows;
    std::vector<float> scores;
    Memo<TagLimits> knownTags;
    Repairer::Workspace repairer;
    std::vector<int32_t> oldHeads, oldLabels;
  };

  /// Throws if a list is malformed.
  TreeRules(const Names& labels, const NameLists& names);

  static std::string readingKey(std::string_view label, std::string_view form);

  /// Before a batch is parsed.
  void start(const Batch& batch, bool mayCross, Workspace& space) const;
  TagLimits limitsOf(const Batch& batch, size_t word) const;
  void readTags(const Batch& batch, Workspace& space) const;

  bool wantsScores(int32_t label, const TagLimits& tag, bool isLeftward) const {
    return repairer_.isAtRisk(label, tag, isLeftward);
  }
  /// Room for the word's score for each label. It holds until the next call.
  std::span<float> scoresFor(size_t word, Workspace& space) const;

  /// It may change the tag and lemma of a word for which the user gave neither, or of any word with `retag`.
  void enforce(Batch& batch, Arcs& arcs, bool retag, Workspace& space) const;

 private:
  class Tagging;

  Names labels_;
  bool isActive_;
  Repairer repairer_;
  Vocabulary auxiliaries_;
  Vocabulary copulas_;
  Dictionary readings_;
};

/// The lists of the rules that the gold trees obey. A stage that is trained on from one with rules keeps no others.
NameLists findRules(const Batch& gold, const NameLists& base);

/// Empty if it is missing.
const Names& optionalList(const NameLists& lists, const std::string& list);

}  // namespace featherparse::validity
