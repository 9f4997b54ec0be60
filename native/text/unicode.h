#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace featherparse {

enum class Kind : uint8_t {
  kSpace,
  kControl,
  /// Invisible: joiners, direction marks, variation selectors.
  kFormat,
  /// Belongs to the character before it.
  kMark,
  kUpper,
  kLower,
  /// A letter of a script that is written without spaces.
  kUnspaced,
  /// Any other letter without case.
  kLetter,
  kDigit,
  kRegional,
  kPictograph,
  kPunctuation,
  kSymbol,
};

Kind kindOf(char32_t point);
inline bool isLetter(Kind kind) { return kind >= Kind::kUpper && kind <= Kind::kLetter; }
char32_t lowercase(char32_t point);

/// Reads the code point at `at` and moves past it. It never leaves the text, even if that is not UTF-8.
inline char32_t nextPoint(std::string_view text, size_t& at) {
  const auto lead = static_cast<uint8_t>(text[at++]);
  if (lead < 0x80) return lead;
  const size_t extra = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  if (lead < 0xc0 || text.size() - at < extra) return 0xfffd;
  char32_t point = lead & (0x3f >> extra);
  for (size_t i = 0; i < extra; i++) point = point << 6 | (static_cast<uint8_t>(text[at++]) & 0x3f);
  return point;
}
void appendPoint(std::string& text, char32_t point);

/// At most `count` code points from the start or the end.
std::string_view firstPoints(std::string_view text, size_t count);
std::string_view lastPoints(std::string_view text, size_t count);

std::string lowercased(std::string_view text);

/// Sets `key` to the text as features see it: decomposed, in lower case, without invisible characters, with every
/// digit 0, and with plain quotes, dashes and spaces. Canonically equivalent texts get the same key.
void fold(std::string& key, std::string_view text);

}  // namespace featherparse
