#include "models/transition/model.h"

#include <stdexcept>

namespace featherparse::transition {

Model::Model(Settings settings, const NameLists& names)
    : settings_(std::move(settings)),
      features_(settings_.features),
      forms_(settings_.spelling, namesIn(names, "form")),
      upos_(namesIn(names, "upos"), kFirstNamedSymbol),
      feats_(namesIn(names, "feats"), kFirstNamedSymbol),
      tags_(namesIn(names, "tag")),
      labels_(namesIn(names, "label")) {
  if (labels_.end() < 2) throw std::invalid_argument("a parser needs a label for the root and at least one other");
  for (const std::string& label : labels_.names()) {
    if (label.empty() || label.find_first_of("\t\n") != label.npos) throw std::invalid_argument("a label is malformed");
  }
  for (size_t feature = 0; feature < features_.size(); feature++) tables_.push_back(features_.attribute(feature));
  std::sort(tables_.begin(), tables_.end());
  tables_.erase(std::unique(tables_.begin(), tables_.end()), tables_.end());
}

NameLists Model::names() const {
  return {{"form", forms_.vocabulary().names()},
          {"upos", upos_.names()},
          {"feats", feats_.names()},
          {"tag", tags_.vocabulary().names()},
          {"label", labels_.names()}};
}

size_t Model::symbolCount(Attribute attribute) const {
  const std::array<size_t, kAttributeCount> counts = {forms_.vocabulary().end(), upos_.end(),       feats_.end(),
                                                      tags_.vocabulary().end(),  labels_.end() + 1, kValencySymbols,
                                                      kDistanceSymbols};
  return counts[attribute];
}

NetworkShape Model::shape() const {
  NetworkShape shape;
  for (const Attribute attribute : tables_) {
    shape.tables.push_back(
        {std::string(kAttributeNames[attribute]), symbolCount(attribute), settings_.dimensions[attribute]});
  }
  for (size_t feature = 0; feature < features_.size(); feature++) {
    const auto table = std::find(tables_.begin(), tables_.end(), features_.attribute(feature));
    shape.features.push_back(static_cast<size_t>(table - tables_.begin()));
  }
  shape.hidden = settings_.hidden;
  const size_t otherLabels = labels_.end() - 1;
  if (settings_.output == Output::kJoint) {
    shape.heads = {{"action", kRootClass + 1 + 2 * otherLabels}};
  } else {
    shape.heads = {{"move", kMoveCount}, {"left", otherLabels}, {"right", otherLabels}};
  }
  return shape;
}

WordSymbols Model::tagSymbols(std::string_view upos, std::string_view feats) const {
  return {kUnknownSymbol, upos_.find(upos, kUnknownSymbol), feats_.find(feats, kUnknownSymbol),
          tags_.symbol(upos, feats)};
}

size_t Model::jointClass(Action action) {
  if (action.move == Move::kShift) return kShiftClass;
  if (action.move == Move::kSwap) return kSwapClass;
  return 2 * static_cast<size_t>(action.label) + (action.move == Move::kLeftArc ? 1 : 2);
}

}  // namespace featherparse::transition
