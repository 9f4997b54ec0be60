#include "stages/segmenter/surroundings.h"

#include <algorithm>

#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

/// Text is seldom wrapped outside these widths, in characters.
constexpr size_t kLeastWidth = 28, kMostWidth = 125;
/// A title may leave a word of fewer bytes without a capital.
constexpr size_t kLongWord = 5;

char32_t firstPoint(std::string_view text, const Atom& atom) {
  size_t at = atom.start;
  return nextPoint(text, at);
}

bool isStop(char32_t point) {
  if (point < 0x80) return point == '.' || point == '?' || point == '!';
  return std::u32string_view(U"…。？！؟۔।։።").find(point) != std::u32string_view::npos;
}

/// One of 8.
size_t lengthClass(size_t atoms) {
  return atoms < 4 ? atoms - 1 : 3 + (atoms > 4) + (atoms > 6) + (atoms > 10) + (atoms > 18);
}

size_t widthOf(std::string_view text, const Atom& first, const Atom& last) {
  return pointCount(text.substr(first.start, last.end - first.start));
}

/// A line was wrapped if the next word would have made it longer than its neighbours.
void surveyLines(std::vector<Surroundings>& result, std::string_view text, std::span<const Atom> atoms) {
  const auto lastBefore = [&](size_t at, Gap gap) {
    while (at + 1 < atoms.size() && atoms[at].gap < gap) at++;
    return at;
  };
  size_t previousWidth = 0;
  bool followsWrap = false;
  for (size_t first = 0, last; (last = lastBefore(first, Gap::kLine)) + 1 < atoms.size(); first = last + 1) {
    const auto nextWidth = [&](Gap gap) { return widthOf(text, atoms[last + 1], atoms[lastBefore(last + 1, gap)]); };
    const size_t width = widthOf(text, atoms[first], atoms[last]), needed = width + 1 + nextWidth(Gap::kSpace);
    const size_t margin = std::min(kMostWidth, std::max({previousWidth, width, nextWidth(Gap::kLine)}));
    const bool isShort = needed < kLeastWidth || 10 * needed < 7 * margin;
    const size_t fullness = width > kMostWidth ? 3 : isShort ? 0 : needed <= margin ? 1 : 2;
    const bool isTitle = std::none_of(&atoms[first], &atoms[last + 1], [&](const Atom& atom) {
      const bool counts = atom.end - atom.start >= kLongWord || &atom == &atoms[last];
      return counts && kindOf(firstPoint(text, atom)) == Kind::kLower;
    });
    const bool isMarked = !isLetter(kindOf(firstPoint(text, atoms[first]))) || atoms[first].gap == Gap::kNone;
    result[last].gap = static_cast<uint8_t>(3 + 8 * fullness + 4 * isTitle + 2 * isMarked + followsWrap);
    followsWrap = fullness == 2;
    previousWidth = width;
  }
}

}  // namespace

void survey(std::vector<Surroundings>& result, std::string_view text, std::span<const Atom> atoms) {
  result.resize(atoms.size());
  size_t first = 0, unmeasured = 0, capitals = 0, opening = 0;
  bool hasLines = false, stops = false, isFree = true, mayBePlain = false;
  for (size_t i = 0; i < atoms.size(); i++) {
    const Atom& atom = atoms[i];
    const char32_t point = firstPoint(text, atom);
    const Kind kind = kindOf(point);
    const bool isSpaced = atom.gap != Gap::kNone;
    if (mayBePlain) result[i - 1].isPlain = kind == Kind::kLower;
    mayBePlain = isFree && isLetter(kind) && atom.gap == Gap::kSpace;
    if (kind == Kind::kLower && (i == first || atom.end - atom.start >= kLongWord))
      capitals = i == first ? 2 : std::max<size_t>(capitals, 1);
    if (kind == Kind::kPunctuation && isFree && !isSpaced) opening = i == first ? 1 : 2;
    stops = kind == Kind::kPunctuation && (stops || isStop(point));
    const size_t behind = 1 + 9 * lengthClass(i + 1 - first) + 3 * capitals + opening;
    result[i] = {static_cast<uint8_t>(1 + isSpaced), static_cast<uint8_t>(behind)};
    hasLines |= atom.gap == Gap::kLine;
    isFree = isSpaced;

    const bool endsStretch = stops && (isSpaced || point >= 0x3000);
    if (!endsStretch && atom.gap < Gap::kLine) continue;
    const size_t end = endsStretch ? 0 : atom.gap == Gap::kLine ? 1 : 2;
    for (; unmeasured <= i; unmeasured++)
      result[unmeasured].ahead = static_cast<uint8_t>(1 + 3 * lengthClass(i + 1 - unmeasured) + end);
    if (!endsStretch) continue;
    first = i + 1;
    capitals = opening = 0;
    stops = false;
  }
  if (hasLines) surveyLines(result, text, atoms);
}

}  // namespace featherparse::segmenter
