#pragma once

#include <string>
#include <string_view>

#include "syntax/configuration.h"

namespace featherparse {

/// Absent, six distances to a word on the right (one that SWAP has moved), and twelve to one on the left.
inline constexpr size_t kDistanceSymbols = 19;

/// Reads symbols from a configuration by templates such as "s0.form" and "s1.left1.label": a place on the stack (s0
/// to s3) or in the buffer (b0 to b3), any number of links, and an attribute. The distance of s0 is from s1, and that
/// of b0 is from s0.
class FeatureTemplates {
 public:
  /// Throws on a template that it cannot read.
  explicit FeatureTemplates(const std::vector<std::string>& templates);

  size_t size() const { return features_.size(); }

  /// Writes `size()` symbols. The stack must not be empty.
  void extract(int32_t* symbols, Configuration& configuration) const {
    constexpr size_t kReach = Configuration::kReach;
    Node* const nodes = &configuration.node(0);
    const int32_t s0 = configuration.stack(0), b0 = configuration.buffer(0);
    nodes[s0].symbols[kDistance] = distanceSymbol(s0 - configuration.stack(1));
    nodes[b0].symbols[kDistance] = distanceSymbol(b0 - s0);
    nodes[kNoNode].symbols[kDistance] = 0;

    const Node* elements[kMaxElements];
    for (size_t depth = 0; depth < kReach; depth++) {
      elements[depth] = nodes + configuration.stack(depth);
      elements[kReach + depth] = nodes + configuration.buffer(depth);
    }
    const Node** next = elements + 2 * kReach;
    for (const Step step : steps_) *next++ = nodes + elements[step.from]->links[step.link];
    for (const Feature feature : features_) *symbols++ = elements[feature.element]->symbols[feature.attribute];
  }

 private:
  static constexpr size_t kMaxElements = 64;

  struct Step {
    uint8_t from;
    Link link;
    bool operator==(const Step&) const = default;
  };
  struct Feature {
    uint8_t element;
    Attribute attribute;
  };

  static int32_t distanceSymbol(int32_t distance) {
    static constexpr std::array<uint8_t, 33> kSymbols = {6,  5,  4,  3,  2,  1,  0,  7,  8,  9,  10,
                                                         11, 12, 13, 13, 14, 14, 15, 15, 15, 16, 16,
                                                         16, 16, 16, 17, 17, 17, 17, 17, 17, 17, 18};
    return kSymbols[static_cast<size_t>(std::min(std::max(distance + 6, 0), 32))];
  }
  Feature parse(std::string_view text);

  /// The elements that follow the stack's and the buffer's.
  std::vector<Step> steps_;
  std::vector<Feature> features_;
};

}  // namespace featherparse
