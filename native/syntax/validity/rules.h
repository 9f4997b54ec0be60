// The rules of the Universal Dependencies guidelines that hold in any language, as sets of barred relations.
#pragma once

#include <array>
#include <span>

#include "text/vocabulary.h"

namespace featherparse::validity {

/// A set of the universal relations that some rule names.
using Relations = uint32_t;
// clang-format off
inline constexpr Relations
    kSubject = 1 << 0, kOuterSubject = 1 << 1, kObj = 1 << 2, kIobj = 1 << 3, kObl = 1 << 4, kNmod = 1 << 5,
    kVocative = 1 << 6, kDislocated = 1 << 7, kExpl = 1 << 8, kAdvmod = 1 << 9, kNummod = 1 << 10, kDet = 1 << 11,
    kClf = 1 << 12, kCase = 1 << 13, kMark = 1 << 14, kAux = 1 << 15, kCop = 1 << 16, kCc = 1 << 17, kConj = 1 << 18,
    kAppos = 1 << 19, kFlat = 1 << 20, kFixed = 1 << 21, kGoeswith = 1 << 22, kCompound = 1 << 23, kAcl = 1 << 24,
    kParataxis = 1 << 25, kDiscourse = 1 << 26, kReparandum = 1 << 27, kPunct = 1 << 28, kOther = 1 << 29;
// clang-format on

Relations relationOf(std::string_view label);

enum class Demand {
  /// The relations need one of the rule's UPOS, or none of them.
  kOnlyTags,
  kNeverTags,
  /// The rule's UPOS need one of the relations.
  kOnlyRelations,
  /// The dependent follows its head.
  kRightward,
  /// A head has one such dependent at most.
  kUnique,
  /// A function word has only certain dependents.
  kLeaf,
  /// The head has none of the rule's UPOS.
  kNeverHeadTags,
  /// The head is not a nominal that is an argument or modifier, with no clause of its own.
  kNotOfNominal,
  /// The later part of a split word directly follows the rest after a space, and has no morphology of its own.
  kSplitWord,
  /// The arc crosses no other.
  kUncrossed,
};

struct Rule {
  /// As model files have it.
  std::string_view name;
  Demand demand;
  Relations relations;
  /// With spaces between them.
  std::string_view upos = {};
  Relations dependents = 0;
};

std::span<const Rule> allRules();

/// What the rules say about a word with some label.
struct LabelLimits {
  Relations is = 0;
  Relations barsBelow = 0;
  /// Those of its tag's `barsBelow` that count with this label.
  Relations admitsBars = kFixed;
};

/// What the rules say about a word with some tag. A UPOS that is not universal fits everything.
struct TagLimits {
  Relations bars = 0;
  Relations barsBelow = 0;
  bool isAuxiliary = false;
  bool isNegation = false;
  bool isPossessive = false;
};

/// Some of the rules.
class Rules {
 public:
  /// Throws at a name that is not a rule's.
  explicit Rules(const Names& names);

  /// The relations that one of these rules makes the demand of.
  Relations under(Demand demand) const { return under_[static_cast<size_t>(demand)]; }
  LabelLimits ofLabel(std::string_view label) const;
  TagLimits ofTag(std::string_view upos, std::string_view feats) const;

 private:
  std::vector<Rule> rules_;
  std::array<Relations, static_cast<size_t>(Demand::kUncrossed) + 1> under_{};
};

/// Empty if the word does not have the feature.
std::string_view featureValue(std::string_view feats, std::string_view name);

}  // namespace featherparse::validity
