#include "syntax/features.h"

#include <stdexcept>

namespace featherparse {
namespace {

constexpr std::array<std::string_view, 2 * Configuration::kReach> kPlaceNames = {"s0", "s1", "s2", "s3",
                                                                                 "b0", "b1", "b2", "b3"};
constexpr std::array<std::string_view, kLinkCount> kLinkNames = {"first1", "first2", "last1",  "last2",
                                                                 "left1",  "left2",  "right1", "right2"};

constexpr std::array<std::string_view, kAttributeCount> kAttributeNames = {"form", "upos",  "feats",
                                                                           "tag",  "label", "distance"};

template <size_t Size>
uint8_t indexIn(const std::array<std::string_view, Size>& names, std::string_view name, std::string_view text) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::invalid_argument("unknown feature " + std::string(text));
  return static_cast<uint8_t>(found - names.begin());
}

int32_t distanceSymbol(int32_t distance) {
  static constexpr std::array<uint8_t, 33> kSymbols = {6,  5,  4,  3,  2,  1,  0,  7,  8,  9,  10,
                                                       11, 12, 13, 13, 14, 14, 15, 15, 15, 16, 16,
                                                       16, 16, 16, 17, 17, 17, 17, 17, 17, 17, 18};
  return kSymbols[static_cast<size_t>(std::min(std::max(distance + 6, 0), 32))];
}

}  // namespace

FeatureTemplates::FeatureTemplates(const std::vector<std::string>& templates) {
  for (const std::string& text : templates) features_.push_back(parse(text));
}

FeatureTemplates::Feature FeatureTemplates::parse(std::string_view text) {
  size_t dot = text.find('.');
  uint8_t element = indexIn(kPlaceNames, text.substr(0, dot), text);
  for (size_t next; (next = text.find('.', dot + 1)) != text.npos; dot = next) {
    const Step step{element, static_cast<Link>(indexIn(kLinkNames, text.substr(dot + 1, next - dot - 1), text))};
    const auto index = static_cast<size_t>(std::find(steps_.begin(), steps_.end(), step) - steps_.begin());
    if (kPlaceNames.size() + index >= kMaxElements) throw std::invalid_argument("the features read too many words");
    if (index == steps_.size()) steps_.push_back(step);
    element = static_cast<uint8_t>(kPlaceNames.size() + index);
  }
  return {element, static_cast<Attribute>(indexIn(kAttributeNames, text.substr(dot + 1), text))};
}

void FeatureTemplates::extract(int32_t* symbols, std::span<Configuration* const> configurations) const {
  // Reading each template once for several configurations halves the instructions.
  constexpr size_t kGroup = 4;
  size_t done = 0;
  for (; done + kGroup <= configurations.size(); done += kGroup)
    extractGroup<kGroup>(symbols + done * size(), &configurations[done]);
  for (; done < configurations.size(); done++) extractGroup<1>(symbols + done * size(), &configurations[done]);
}

template <size_t Count>
void FeatureTemplates::extractGroup(int32_t* symbols, Configuration* const* configurations) const {
  constexpr size_t kReach = Configuration::kReach;
  const Node* roots[Count];
  const Node* elements[kMaxElements][Count];
  for (size_t i = 0; i < Count; i++) {
    Configuration& state = *configurations[i];
    Node* const nodes = &state.node(kRootNode);
    roots[i] = nodes;
    for (size_t depth = 0; depth < kReach; depth++) {
      elements[depth][i] = nodes + state.stack(depth);
      elements[kReach + depth][i] = nodes + state.buffer(depth);
    }
    const int32_t s0 = state.stack(0), s1 = state.stack(1), b0 = state.buffer(0);
    nodes[s0].symbols[kDistance] = distanceSymbol(s0 - s1);
    nodes[b0].symbols[kDistance] = distanceSymbol(b0 - s0);
    nodes[kNoNode].symbols[kDistance] = 0;
  }
  auto* next = elements + 2 * kReach;
  for (const Step step : steps_) {
    for (size_t i = 0; i < Count; i++) (*next)[i] = roots[i] + elements[step.from][i]->links[step.link];
    next++;
  }
  const size_t stride = size();
  for (const Feature feature : features_) {
    for (size_t i = 0; i < Count; i++) symbols[i * stride] = elements[feature.element][i]->symbols[feature.attribute];
    symbols++;
  }
}

}  // namespace featherparse
