#pragma once

#include <span>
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

  /// Writes `size()` symbols for each configuration. No stack may be empty.
  void extract(int32_t* symbols, std::span<Configuration* const> configurations) const;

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

  template <size_t Count>
  void extractGroup(int32_t* symbols, Configuration* const* configurations) const;
  Feature parse(std::string_view text);

  /// The elements that follow the stack's and the buffer's.
  std::vector<Step> steps_;
  std::vector<Feature> features_;
};

}  // namespace featherparse
