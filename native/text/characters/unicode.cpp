#include "text/characters/unicode.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace featherparse {
namespace {

struct Entry {
  char32_t point;
  char32_t value;
};

#include "text/characters/unicode_data.inc"

/// The entries of a point, in a table that is sorted by point.
template <const auto& kTable>
std::span<const Entry> entriesFor(char32_t point) {
  // Where each small block of points starts. The last block has all the rare points.
  constexpr char32_t kBlock = 4, kLastBlock = 0x10000 / kBlock;
  static const auto starts = [] {
    std::array<uint16_t, kLastBlock + 2> counts{};
    for (const Entry& entry : kTable) counts[std::min<size_t>(entry.point / kBlock, kLastBlock) + 1]++;
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
  }();
  const size_t block = std::min<size_t>(point / kBlock, kLastBlock);
  if (starts[block] == starts[block + 1]) return {};
  return std::ranges::equal_range(kTable + starts[block], kTable + starts[block + 1], point, {}, &Entry::point);
}

Kind searchKind(char32_t point) {
  const auto after = std::upper_bound(std::begin(kKindRuns), std::end(kKindRuns), point,
                                      [](char32_t value, const Entry& run) { return value < run.point; });
  return static_cast<Kind>(after[-1].value);
}

// Hangul syllables are composed by rule, from a leading consonant, a vowel and perhaps a final.
constexpr char32_t kFirstSyllable = 0xac00, kFirstLead = 0x1100, kFirstVowel = 0x1161, kNoFinal = 0x11a7;
constexpr char32_t kLeads = 19, kVowels = 21, kFinals = 28, kSyllables = kLeads * kVowels * kFinals;

}  // namespace

Kind kindOf(char32_t point) {
  static const auto common = [] {
    constexpr char32_t kEnd = 0x10000;
    std::array<Kind, kEnd> kinds{};
    for (const Entry* run = kKindRuns; run->point < kEnd; run++)
      std::fill_n(&kinds[run->point], std::min(run[1].point, kEnd) - run->point, static_cast<Kind>(run->value));
    return kinds;
  }();
  return point < common.size() ? common[point] : searchKind(point);
}

char32_t lowercase(char32_t point) {
  if (point < 0x80) return point >= 'A' && point <= 'Z' ? point + ('a' - 'A') : point;
  const auto entries = entriesFor<kLowercase>(point);
  return entries.empty() ? point : entries[0].value;
}

char32_t uppercase(char32_t point) {
  const auto entries = entriesFor<kUppercase>(point);
  return entries.empty() ? point : entries[0].value;
}

bool extendsCluster(char32_t point) {
  const Kind kind = kindOf(point);
  if (kind != Kind::kFormat) return kind == Kind::kMark;
  return point == 0x200c || point == 0x200d || (point >= 0xfe00 && point <= 0xfe0f) || point >= 0xe0020 ||
         (point >= 0x180b && point <= 0x180f && point != 0x180e);
}

bool bindsNext(char32_t point) {
  static constexpr std::u32string_view kPoints =
      U"\u0600\u0601\u0602\u0603\u0604\u0605\u06dd\u070f\u0890\u0891\u08e2\u0d4e\U000110bd\U000110cd"
      U"\u094d\u09cd\u0acd\u0b4d\u0c4d\u0d4d\u1039\u17d2\u1a60\u1b44\ua9c0";
  // The one letter among them is Malayalam's dot reph.
  if (point < 0x600 || (isLetter(kindOf(point)) && point != 0xd4e)) return false;
  return kPoints.find(point) != kPoints.npos;
}

void appendDecomposed(std::u32string& points, char32_t point) {
  if (const char32_t syllable = point - kFirstSyllable; syllable < kSyllables) {
    points += kFirstLead + syllable / (kVowels * kFinals);
    points += kFirstVowel + syllable / kFinals % kVowels;
    if (syllable % kFinals) points += kNoFinal + syllable % kFinals;
    return;
  }
  const auto parts = point < 0xc0 ? std::span<const Entry>() : entriesFor<kDecompositions>(point);
  if (parts.empty()) points += point;
  for (const Entry& part : parts) points += part.value;
}

char32_t composed(char32_t first, char32_t second) {
  if (second < 0x300) return 0;
  if (first - kFirstLead < kLeads && second - kFirstVowel < kVowels) {
    return kFirstSyllable + ((first - kFirstLead) * kVowels + second - kFirstVowel) * kFinals;
  }
  if (first - kFirstSyllable < kSyllables && (first - kFirstSyllable) % kFinals == 0 &&
      second - kNoFinal - 1 < kFinals - 1) {
    return first + second - kNoFinal;
  }
  for (const Entry& entry : entriesFor<kCompositionSeconds>(first)) {
    if (entry.value == second) return kCompositions[&entry - kCompositionSeconds].value;
  }
  return 0;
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

}  // namespace featherparse
