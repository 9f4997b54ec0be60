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
char32_t uppercase(char32_t point);

/// Whether the character belongs to the grapheme cluster before it: a mark, a joiner, a selector or a tag.
bool extendsCluster(char32_t point);

/// Whether the character is in one cluster with the next: a sign that is written before its number or letter, or one
/// that stacks two consonants.
bool bindsNext(char32_t point);

/// Appends the character's canonical decomposition.
void appendDecomposed(std::u32string& points, char32_t point);
/// The character that canonically composes the two, or 0.
char32_t composed(char32_t first, char32_t second);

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

inline void appendPoint(std::string& text, char32_t point) {
  if (point < 0x80) {
    text += static_cast<char>(point);
    return;
  }
  const int extra = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff80 >> extra | point >> 6 * extra);
  for (int i = extra - 1; i >= 0; i--) text += static_cast<char>(0x80 | (point >> 6 * i & 0x3f));
}

inline bool isContinuation(char byte) { return (byte & 0xc0) == 0x80; }
inline size_t pointCount(std::string_view text) {
  size_t count = 0;
  for (const char byte : text) count += !isContinuation(byte);
  return count;
}

/// At most `count` code points from the start or the end.
std::string_view firstPoints(std::string_view text, size_t count);
std::string_view lastPoints(std::string_view text, size_t count);

}  // namespace featherparse
