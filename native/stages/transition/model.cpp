#include "stages/transition/model.h"

#include <utility>

#include "text/characters/spelling.h"

namespace featherparse::transition {

Model::Model(Settings settings, const NameLists& names)
    : settings_(std::move(settings)),
      features_(settings_.layout.features),
      forms_(spellingIn(names, settings_.spelling), namesIn(names, "form")),
      upos_(namesIn(names, "upos"), kFirstNamedSymbol),
      feats_(namesIn(names, "feats"), kFirstNamedSymbol),
      tags_(namesIn(names, "tag")),
      labels_(namesIn(names, "label")) {
  checkLabels(labels_.names());
  for (const Vocabulary* table : {&std::as_const(upos_), &std::as_const(feats_), &tags_.vocabulary()}) {
    for (const std::string& name : table->names()) {
      for (const std::string_view column : split(name, '\t')) {
        for (const std::string_view part : split(column, '|')) spellings_.emplace(lowercased(part), part);
      }
    }
  }
}

NameLists Model::names() const {
  NameLists lists = {{"form", forms_.vocabulary().names()},
                     {"upos", upos_.names()},
                     {"feats", feats_.names()},
                     {"tag", tags_.vocabulary().names()},
                     {"label", labels_.names()}};
  if (forms_.spelling() == Spelling::kTurkic) lists[kTurkicList] = kTurkicLetters;
  return lists;
}

NetworkShape Model::shape() const {
  const size_t otherLabels = labels_.end() - 1;
  std::vector<NetworkShape::Head> heads = {{"move", kMoveCount}, {"left", otherLabels}, {"right", otherLabels}};
  if (settings_.output == Output::kJoint) heads = {{"action", kRootClass + 1 + 2 * otherLabels}};
  return settings_.layout.shape({{"form", forms_.vocabulary().end()},
                                 {"upos", upos_.end()},
                                 {"feats", feats_.end()},
                                 {"tag", tags_.vocabulary().end()},
                                 {"label", labels_.end() + 1},
                                 {"distance", kDistanceSymbols}},
                                std::move(heads));
}

int32_t Model::standIn(const std::string& table, const Model& larger, int32_t symbol) const {
  if (table == "form") return forms_.standIn(larger.forms_.vocabulary().name(symbol));
  if (table != "tag") return kUnknownSymbol;
  const auto columns = split(larger.tags_.vocabulary().name(symbol), '\t');
  return tags_.symbol(columns.front(), columns.back());
}

WordSymbols Model::tagSymbols(std::string_view upos, std::string_view feats) const {
  const auto respelled = [&](std::string_view column) {
    std::string text;
    for (const std::string_view part : split(column, '|')) {
      const auto known = spellings_.find(lowercased(part));
      text.append(text.empty() ? "" : "|").append(known == spellings_.end() ? part : known->second);
    }
    return text;
  };
  const auto symbolsOf = [&](std::string_view ownUpos, std::string_view ownFeats) -> WordSymbols {
    return {kUnknownSymbol, upos_.find(ownUpos, kUnknownSymbol), feats_.find(ownFeats, kUnknownSymbol),
            tags_.symbol(ownUpos, ownFeats)};
  };
  const bool isKnown = tags_.vocabulary().find(Tags::nameOf(upos, feats)) != Vocabulary::kMissing ||
                       (upos_.find(upos) != Vocabulary::kMissing && feats_.find(feats) != Vocabulary::kMissing);
  return isKnown ? symbolsOf(upos, feats) : symbolsOf(respelled(upos), respelled(feats));
}

size_t Model::jointClass(Action action) {
  if (action.move == Move::kShift) return kShiftClass;
  if (action.move == Move::kSwap) return kSwapClass;
  return 2 * static_cast<size_t>(action.label) + (action.move == Move::kLeftArc ? 1 : 2);
}

}  // namespace featherparse::transition
