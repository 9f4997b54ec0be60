// What a model may write into a column of CoNLL-U.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace featherparse {

/// Far above any real label, tag or lemma. Without it, a small model could make each word's output enormous.
inline constexpr size_t kMaxColumnBytes = 4096;

inline bool fitsColumn(std::string_view text) {
  return !text.empty() && text.size() <= kMaxColumnBytes && text.find_first_of("\t\n\r") == text.npos;
}

inline void checkColumn(std::string_view text, const char* what) {
  if (fitsColumn(text)) return;
  throw std::invalid_argument(what + (text.empty() ? std::string(" is empty")
                                      : text.size() > kMaxColumnBytes
                                          ? " is longer than " + std::to_string(kMaxColumnBytes) + " bytes"
                                          : " holds a tab or a line break"));
}

}  // namespace featherparse
