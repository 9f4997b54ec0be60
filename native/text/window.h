#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

namespace featherparse {

/// Reads symbols around a place in a sequence of records, by templates such as "-1.form" and "2.shape".
template <size_t Attributes>
class Window {
 public:
  using Record = std::array<int32_t, Attributes>;
  /// How far a template may look. A sequence has this many records of zeros before and after it.
  static constexpr size_t kReach = 6;

  /// Throws on a template that it cannot read.
  Window(const std::vector<std::string>& templates, const std::array<std::string_view, Attributes>& names) {
    for (const std::string& text : templates) features_.push_back(parse(text, names));
  }

  size_t size() const { return features_.size(); }

  void extract(int32_t* symbols, const Record* place) const {
    for (const Feature feature : features_) *symbols++ = place[feature.offset][feature.attribute];
  }

 private:
  struct Feature {
    ptrdiff_t offset;
    size_t attribute;
  };

  static Feature parse(const std::string& text, const std::array<std::string_view, Attributes>& names) {
    constexpr auto kFarthest = static_cast<ptrdiff_t>(kReach);
    for (ptrdiff_t offset = -kFarthest; offset <= kFarthest; offset++) {
      const std::string prefix = std::to_string(offset) + '.';
      if (!text.starts_with(prefix)) continue;
      const auto found = std::find(names.begin(), names.end(), std::string_view(text).substr(prefix.size()));
      if (found != names.end()) return {offset, static_cast<size_t>(found - names.begin())};
    }
    throw std::invalid_argument("unknown feature " + text);
  }

  std::vector<Feature> features_;
};

}  // namespace featherparse
