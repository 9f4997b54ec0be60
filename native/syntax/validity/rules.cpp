#include "syntax/validity/rules.h"

#include <algorithm>
#include <stdexcept>

namespace featherparse::validity {
namespace {

constexpr std::string_view kUniversalTags =
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X";
constexpr Relations kArguments =
    kSubject | kOuterSubject | kObj | kIobj | kObl | kNmod | kVocative | kDislocated | kExpl;
constexpr Relations kOfAnyWord = kGoeswith | kReparandum | kConj | kPunct;
constexpr Relations kOfAuxiliary = kOfAnyWord | kFixed | kCc;
constexpr Relations kOfMarker = kOfAuxiliary | kAdvmod | kObl;
constexpr Relations kOfDeterminer = kOfMarker | kDet | kCase | kClf | kFlat | kCompound | kDiscourse | kParataxis;

constexpr Rule kRules[] = {
    {"det-tag", Demand::kOnlyTags, kDet, "DET PRON"},
    {"nummod-tag", Demand::kOnlyTags, kNummod, "NUM NOUN SYM"},
    {"advmod-tag", Demand::kOnlyTags, kAdvmod, "ADV ADJ CCONJ DET PART SYM"},
    {"expl-tag", Demand::kOnlyTags, kExpl, "PRON DET PART"},
    {"aux-tag", Demand::kOnlyTags, kAux, "AUX"},
    {"cop-tag", Demand::kOnlyTags, kCop, "AUX PRON DET SYM"},
    {"punct-tag", Demand::kOnlyTags, kPunct, "PUNCT"},
    {"case-tag", Demand::kNeverTags, kCase, "PROPN ADJ PRON DET NUM AUX"},
    {"mark-tag", Demand::kNeverTags, kMark, "NOUN PROPN ADJ PRON DET NUM AUX INTJ"},
    {"cc-tag", Demand::kNeverTags, kCc, "NOUN PROPN ADJ PRON DET NUM VERB AUX INTJ"},
    {"fixed-tag", Demand::kNeverTags, kFixed, "PROPN"},
    {"fixed-head", Demand::kNeverHeadTags, kFixed, "PROPN"},
    {"punct-relation", Demand::kOnlyRelations, kPunct, "PUNCT"},
    {"conj-rightward", Demand::kRightward, kConj},
    {"appos-rightward", Demand::kRightward, kAppos},
    {"flat-rightward", Demand::kRightward, kFlat},
    {"fixed-rightward", Demand::kRightward, kFixed},
    {"one-subject", Demand::kUnique, kSubject},
    {"one-object", Demand::kUnique, kObj},
    {"case-leaf", Demand::kLeaf, kCase, {}, kOfMarker},
    {"mark-leaf", Demand::kLeaf, kMark, {}, kOfMarker},
    {"clf-leaf", Demand::kLeaf, kClf, {}, kOfMarker},
    {"det-leaf", Demand::kLeaf, kDet, {}, kOfDeterminer},
    {"aux-leaf", Demand::kLeaf, kAux, {}, kOfAuxiliary},
    {"cop-leaf", Demand::kLeaf, kCop, {}, kOfAuxiliary},
    {"cc-leaf", Demand::kLeaf, kCc, {}, kOfAnyWord | kFixed},
    {"fixed-leaf", Demand::kLeaf, kFixed, {}, kOfAnyWord},
    {"goeswith-leaf", Demand::kLeaf, kGoeswith},
    {"punct-leaf", Demand::kLeaf, kPunct},
    {"obl-head", Demand::kNotOfNominal, kObl, "NOUN PROPN PRON"},
    {"goeswith-shape", Demand::kSplitWord, kGoeswith},
    {"punct-uncrossed", Demand::kUncrossed, kPunct},
};

bool lists(std::string_view list, std::string_view upos) { return std::ranges::count(split(list, ' '), upos) > 0; }

}  // namespace

std::span<const Rule> allRules() { return kRules; }

Relations relationOf(std::string_view label) {
  static const std::unordered_map<std::string_view, Relations> kByName = {{"nsubj", kSubject},
                                                                          {"csubj", kSubject},
                                                                          {"obj", kObj},
                                                                          {"iobj", kIobj},
                                                                          {"obl", kObl},
                                                                          {"nmod", kNmod},
                                                                          {"vocative", kVocative},
                                                                          {"dislocated", kDislocated},
                                                                          {"expl", kExpl},
                                                                          {"advmod", kAdvmod},
                                                                          {"nummod", kNummod},
                                                                          {"det", kDet},
                                                                          {"clf", kClf},
                                                                          {"case", kCase},
                                                                          {"mark", kMark},
                                                                          {"aux", kAux},
                                                                          {"cop", kCop},
                                                                          {"cc", kCc},
                                                                          {"conj", kConj},
                                                                          {"appos", kAppos},
                                                                          {"flat", kFlat},
                                                                          {"fixed", kFixed},
                                                                          {"goeswith", kGoeswith},
                                                                          {"compound", kCompound},
                                                                          {"acl", kAcl},
                                                                          {"parataxis", kParataxis},
                                                                          {"discourse", kDiscourse},
                                                                          {"reparandum", kReparandum},
                                                                          {"punct", kPunct}};
  if (label == "nsubj:outer" || label == "csubj:outer") return kOuterSubject;
  const auto found = kByName.find(label.substr(0, label.find(':')));
  return found == kByName.end() ? kOther : found->second;
}

std::string_view featureValue(std::string_view feats, std::string_view name) {
  while (!feats.empty()) {
    const std::string_view feature = feats.substr(0, feats.find('|'));
    feats.remove_prefix(std::min(feature.size() + 1, feats.size()));
    if (feature.find('=') == name.size() && feature.starts_with(name)) return feature.substr(name.size() + 1);
  }
  return {};
}

Rules::Rules(const Names& names) {
  for (const std::string& name : names) {
    if (!std::ranges::count(kRules, name, &Rule::name)) throw std::invalid_argument("unknown rule for trees " + name);
  }
  for (const Rule& rule : kRules) {
    if (!std::ranges::count(names, rule.name)) continue;
    rules_.push_back(rule);
    under_[static_cast<size_t>(rule.demand)] |= rule.relations;
  }
}

LabelLimits Rules::ofLabel(std::string_view label) const {
  LabelLimits limits{relationOf(label)};
  if (limits.is & kArguments) limits.admitsBars |= kObl;
  for (const Rule& rule : rules_) {
    if (rule.demand == Demand::kLeaf && rule.relations & limits.is) limits.barsBelow = ~rule.dependents;
  }
  return limits;
}

TagLimits Rules::ofTag(std::string_view upos, std::string_view feats) const {
  if (!lists(kUniversalTags, upos)) return {};
  TagLimits limits{.isAuxiliary = upos == "AUX",
                   .isNegation = lists("PART ADV", upos) && featureValue(feats, "Polarity") == "Neg",
                   .isPossessive = featureValue(feats, "Poss") == "Yes"};
  // The first word of a fixed expression acts with the UPOS of the whole.
  const std::string_view external = featureValue(feats, "ExtPos"), acting = external.empty() ? upos : external;
  for (const Rule& rule : rules_) {
    const bool isListed = lists(rule.upos, rule.demand == Demand::kNotOfNominal ? upos : acting);
    if (rule.demand == (isListed ? Demand::kNeverTags : Demand::kOnlyTags)) limits.bars |= rule.relations;
    if (!isListed) continue;
    if (rule.demand == Demand::kOnlyRelations) limits.bars |= ~rule.relations;
    if (rule.demand == Demand::kNeverHeadTags || rule.demand == Demand::kNotOfNominal)
      limits.barsBelow |= rule.relations;
  }
  return limits;
}

}  // namespace featherparse::validity
