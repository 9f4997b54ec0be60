#pragma once

#include "text/characters/spelling.h"
#include "text/characters/unicode.h"

namespace featherparse {

/// How letters pair with their capitals. In Turkish and Azerbaijani, İ goes with i, and I with ı.
struct LetterCase {
  bool isTurkic = false;

  char32_t lower(char32_t point) const {
    return isTurkic && point == U'I' ? U'ı' : isTurkic && point == U'İ' ? U'i' : lowercase(point);
  }

  /// The text must be composed.
  std::string lowered(std::string_view text) const {
    if (!isTurkic) return lowercased(text);
    std::string result;
    for (size_t at = 0; at < text.size();) appendPoint(result, lower(nextPoint(text, at)));
    return result;
  }

  std::string withCapital(std::string_view text) const {
    return isTurkic && text.starts_with('i') ? std::string("İ").append(text.substr(1)) : capitalised(text);
  }
};

}  // namespace featherparse
