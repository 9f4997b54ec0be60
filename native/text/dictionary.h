#pragma once

#include <stdexcept>

#include "text/vocabulary.h"

namespace featherparse {

/// Texts by key. As names in a model file, each entry is its key, a line feed and its text.
class Dictionary {
 public:
  Dictionary() = default;
  explicit Dictionary(const Names& entries) {
    Names keys;
    for (const std::string& entry : entries) {
      const size_t feed = entry.find('\n');
      if (feed == entry.npos || entry.find('\n', feed + 1) != entry.npos)
        throw std::invalid_argument("a dictionary entry is malformed");
      keys.push_back(entry.substr(0, feed));
      values_.push_back(entry.substr(feed + 1));
    }
    keys_ = Vocabulary(std::move(keys));
  }

  static std::string entry(std::string_view key, std::string_view value) {
    return std::string(key).append(1, '\n').append(value);
  }

  const Names& keys() const { return keys_.names(); }
  const Names& values() const { return values_; }

  /// Of several entries with one key, the first.
  const std::string* find(std::string_view key) const {
    const int32_t id = keys_.find(key);
    return id == Vocabulary::kMissing ? nullptr : &values_[static_cast<size_t>(id)];
  }

 private:
  Vocabulary keys_;
  Names values_;
};

}  // namespace featherparse
