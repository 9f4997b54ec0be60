// The forms of a word that features and rules see. The user's own text is never changed.
#pragma once

#include <string>
#include <string_view>

namespace featherparse {

/// Decomposed, in lower case, without invisible characters, with every digit 0, and with plain quotes, dashes and
/// spaces. Canonically equivalent texts fold alike.
std::string folded(std::string_view text);

/// Composed, without invisible characters between letters, and with plain quotes and spaces. Case and digits stay.
std::string plain(std::string_view text);

/// X for a capital, x for another letter, d for a digit, and punctuation as it folds; runs are cut at four, and a
/// long shape keeps its two ends.
std::string shapeOf(std::string_view text);

std::string lowercased(std::string_view text);
std::string uppercased(std::string_view text);
/// With its first character in upper case.
std::string capitalised(std::string_view text);

enum class Casing { kLower, kTitle, kUpper, kMixed };
/// A text without capitals is kLower, and one whose only cased letter is a first capital is kTitle.
Casing casingOf(std::string_view text);

}  // namespace featherparse
