#include "syntax/features.h"

#include <stdexcept>

namespace featherparse {
namespace {

constexpr std::array<std::string_view, 2 * Configuration::kReach> kPlaceNames = {"s0", "s1", "s2", "s3",
                                                                                 "b0", "b1", "b2", "b3"};
constexpr std::array<std::string_view, kLinkCount> kLinkNames = {"first1", "first2", "last1",  "last2",  "left1",
                                                                 "left2",  "right1", "right2", "before", "after"};

constexpr std::array<std::string_view, kAttributeCount> kAttributeNames = {"form",  "upos",    "feats",   "tag",
                                                                           "label", "valency", "distance"};

template <size_t Size>
uint8_t indexIn(const std::array<std::string_view, Size>& names, std::string_view name, std::string_view text) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::invalid_argument("unknown feature " + std::string(text));
  return static_cast<uint8_t>(found - names.begin());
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

}  // namespace featherparse
