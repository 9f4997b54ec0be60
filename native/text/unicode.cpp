#include "text/unicode.h"

#include <algorithm>
#include <array>
#include <span>

namespace featherparse {
namespace {

struct Entry {
  char32_t point;
  char32_t value;
};

#include "text/unicode_data.inc"

std::span<const Entry> entriesFor(std::span<const Entry> table, char32_t point) {
  const auto [first, last] = std::equal_range(table.begin(), table.end(), Entry{point, 0},
                                              [](const Entry& a, const Entry& b) { return a.point < b.point; });
  return {first, last};
}

Kind searchKind(char32_t point) {
  const auto after = std::upper_bound(std::begin(kKindRuns), std::end(kKindRuns), point,
                                      [](char32_t value, const Entry& run) { return value < run.point; });
  return static_cast<Kind>(after[-1].value);
}

bool isContinuation(char byte) { return (byte & 0xc0) == 0x80; }

void appendDecomposed(std::u32string& points, char32_t point) {
  constexpr char32_t kFirstSyllable = 0xac00, kSyllables = 11172, kVowels = 21, kFinals = 28;
  if (const char32_t syllable = point - kFirstSyllable; syllable < kSyllables) {
    points += 0x1100 + syllable / (kVowels * kFinals);
    points += 0x1161 + syllable / kFinals % kVowels;
    if (syllable % kFinals) points += 0x11a7 + syllable % kFinals;
    return;
  }
  const auto parts = point < 0xc0 ? std::span<const Entry>() : entriesFor(kDecompositions, point);
  if (parts.empty()) points += point;
  for (const Entry& part : parts) points += part.value;
}

/// The ASCII that typography replaces with this character, if any.
std::string_view plainSpelling(char32_t point) {
  switch (point) {
    case U'‘':
    case U'’':
    case U'‚':
    case U'‛':
    case U'ʼ':
    case U'´':
      return "'";
    case U'“':
    case U'”':
    case U'„':
    case U'‟':
      return "\"";
    case U'‐':
    case U'‑':
    case U'‒':
    case U'–':
    case U'−':
      return "-";
    case U'—':
    case U'―':
      return "--";
    case U'…':
      return "...";
    default:
      return "";
  }
}

void foldPoint(std::string& key, char32_t point) {
  const Kind kind = kindOf(point);
  if (kind == Kind::kFormat) return;
  if (const std::string_view plain = plainSpelling(point); !plain.empty()) {
    key += plain;
  } else {
    appendPoint(key, kind == Kind::kSpace ? U' ' : kind == Kind::kDigit ? U'0' : lowercase(point));
  }
}

}  // namespace

Kind kindOf(char32_t point) {
  static const auto common = [] {
    std::array<Kind, 0x800> kinds{};
    for (char32_t i = 0; i < kinds.size(); i++) kinds[i] = searchKind(i);
    return kinds;
  }();
  return point < common.size() ? common[point] : searchKind(point);
}

char32_t lowercase(char32_t point) {
  if (point < 0x80) return point >= 'A' && point <= 'Z' ? point + ('a' - 'A') : point;
  const auto entries = entriesFor(kLowercase, point);
  return entries.empty() ? point : entries[0].value;
}

void appendPoint(std::string& text, char32_t point) {
  if (point < 0x80) {
    text += static_cast<char>(point);
    return;
  }
  const int extra = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xff80 >> extra | point >> 6 * extra);
  for (int i = extra - 1; i >= 0; i--) text += static_cast<char>(0x80 | (point >> 6 * i & 0x3f));
}

std::string_view firstPoints(std::string_view text, size_t count) {
  size_t end = 0;
  for (; count > 0 && end < text.size(); count--) nextPoint(text, end);
  return text.substr(0, end);
}

std::string_view lastPoints(std::string_view text, size_t count) {
  size_t start = text.size();
  while (count > 0 && start > 0) count -= !isContinuation(text[--start]);
  return text.substr(start);
}

std::string lowercased(std::string_view text) {
  std::string result;
  for (size_t at = 0; at < text.size();) appendPoint(result, lowercase(nextPoint(text, at)));
  return result;
}

void fold(std::string& key, std::string_view text) {
  key.clear();
  if (std::all_of(text.begin(), text.end(), [](char byte) { return byte > ' ' && byte < 0x7f; })) {
    for (const char byte : text)
      key += byte >= '0' && byte <= '9' ? '0' : static_cast<char>(lowercase(static_cast<char32_t>(byte)));
    return;
  }
  std::u32string points;
  for (size_t at = 0; at < text.size();) appendDecomposed(points, nextPoint(text, at));
  // Any fixed order of a letter's marks makes equivalent spellings equal; it need not be Unicode's.
  const auto isMark = [](char32_t point) { return kindOf(point) == Kind::kMark; };
  for (auto run = points.begin(); (run = std::find_if(run, points.end(), isMark)) != points.end();) {
    const auto end = std::find_if_not(run, points.end(), isMark);
    std::sort(run, end);
    run = end;
  }
  for (const char32_t point : points) foldPoint(key, point);
}

}  // namespace featherparse
