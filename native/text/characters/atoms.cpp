#include "text/characters/atoms.h"

#include <bit>
#include <cstring>

#include "text/characters/addresses.h"
#include "text/characters/unicode.h"

namespace featherparse {
namespace {

constexpr char32_t kZeroWidthJoiner = 0x200d;

bool isBlank(Kind kind) { return kind == Kind::kSpace || kind == Kind::kControl; }
bool isSpacedLetter(Kind kind) { return isLetter(kind) && kind != Kind::kUnspaced; }
bool isJamo(char32_t point) {
  return (point >= 0x1100 && point <= 0x11ff) || (point >= 0xa960 && point <= 0xa97f) ||
         (point >= 0xd7b0 && point <= 0xd7ff);
}

/// Whether the two are in one cluster although the second is no mark.
bool joins(char32_t previous, char32_t next, Kind kind) {
  if (previous < 0x600) return false;
  if (previous == kZeroWidthJoiner && kind == Kind::kPictograph) return true;
  if (isJamo(next) && (next > 0x115f || previous <= 0x115f)) return isSpacedLetter(kindOf(previous));
  return bindsNext(previous) && (kindOf(previous) == Kind::kMark ? isLetter(kind) : !isBlank(kind));
}

/// The end of a run of letters, or of digits, whose first cluster ends at `at`.
size_t runEnd(std::string_view text, size_t at, bool digits) {
  for (size_t end = at;;) {
    const auto isPlain = [&](char byte) {
      return digits ? byte >= '0' && byte <= '9' : (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    };
    // The last ASCII character before any other goes the slow way, because a mark may follow it.
    while (at < text.size() && isPlain(text[at]) && (at + 1 == text.size() || !(text[at + 1] & 0x80))) end = ++at;
    if (at == text.size()) return end;
    size_t after = at;
    const char32_t point = nextPoint(text, after);
    const Kind kind = kindOf(point);
    if (digits ? kind == Kind::kDigit : isSpacedLetter(kind) && point != U'ʼ') {
      end = at = clusterEnd(text, at);
    } else if (kind == Kind::kFormat && !bindsNext(point)) {
      at = after;
    } else {
      return end;
    }
  }
}

/// The commonest case: the end of some ASCII letters that one space and a visible ASCII character follow, or else `at`.
size_t plainWordEnd(std::string_view text, size_t at) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  for (size_t end = at; end + 10 <= text.size(); end += 8) {
    uint64_t eight = 0;
    std::memcpy(&eight, &text[end], 8);
    // The high bit of each byte says whether it is at least 'a', and then whether it is past 'z'.
    const uint64_t lower = (eight | 0x20 * kOnes) & 0x7f * kOnes;
    const uint64_t others = (eight | ~(lower + (0x80 - 'a') * kOnes) | (lower + (0x7f - 'z') * kOnes)) & 0x80 * kOnes;
    if (others == 0) continue;
    end += static_cast<size_t>(std::countr_zero(others)) / 8;
    return text[end] == ' ' && text[end + 1] > ' ' && text[end + 1] < 0x7f ? end : at;
  }
  return at;
}

/// Passes over the gap at `at`, and says what it is.
Gap skipGap(std::string_view text, size_t& at) {
  size_t blanks = 0, breaks = 0;
  bool joinable = true;
  for (char32_t previous = 0; at < text.size();) {
    size_t after = at;
    const char32_t point = nextPoint(text, after);
    const Kind kind = kindOf(point);
    if (kind > Kind::kFormat || bindsNext(point)) {
      return breaks > 1                ? Gap::kParagraph
             : breaks == 1             ? Gap::kLine
             : blanks == 0             ? Gap::kNone
             : blanks == 1 && joinable ? Gap::kSpace
                                       : Gap::kWide;
    }
    blanks += isBlank(kind);
    if (point != ' ') {
      breaks += point == '\r' || (point == '\n' && previous != '\r') || point == 0x85 || point == 0x2028;
      breaks += point == '\f' || point == 0x2029 ? 2 : 0;
      joinable = joinable && point >= 0xa0 && breaks == 0;
    }
    previous = point;
    at = after;
  }
  return Gap::kParagraph;
}

/// Whether what follows an atom shows at a glance that no name goes on there.
bool endsPlainly(std::string_view rest) {
  return rest.empty() || rest[0] == ' ' || rest[0] == ',' || rest.starts_with(". ") || rest.starts_with(".\n");
}

bool letsWordStart(const Atom& before, std::string_view text) {
  size_t at = before.start;
  return before.gap != Gap::kNone || std::u32string_view(U"([\"'`“‘«").find(nextPoint(text, at)) != text.npos;
}

}  // namespace

size_t clusterEnd(std::string_view text, size_t at) {
  char32_t previous = nextPoint(text, at);
  bool wantsFlagHalf = previous >= 0x80 && kindOf(previous) == Kind::kRegional;
  while (at < text.size() && (previous >= 0x80 || text[at] & 0x80)) {
    size_t after = at;
    const char32_t point = nextPoint(text, after);
    const Kind kind = kindOf(point);
    if (!extendsCluster(point) && !(wantsFlagHalf && kind == Kind::kRegional) && !joins(previous, point, kind)) break;
    wantsFlagHalf = false;
    previous = point;
    at = after;
  }
  return at;
}

void findAtoms(std::vector<Atom>& atoms, std::string_view text, bool findsNames) {
  atoms.clear();
  size_t at = 0, searched = 0;
  for (skipGap(text, at); at < text.size();) {
    const size_t start = at;
    if (const size_t end = plainWordEnd(text, at); end > at) {
      atoms.push_back({static_cast<uint32_t>(start), static_cast<uint32_t>(end), Gap::kSpace, false});
      at = end + 1;
      continue;
    }
    const char32_t first = nextPoint(text, at);
    const Kind kind = kindOf(first);
    at = clusterEnd(text, start);
    bool isAddress = false;
    if (kind == Kind::kDigit || (isSpacedLetter(kind) && first != U'ʼ')) {
      at = runEnd(text, at, kind == Kind::kDigit);
      if (start >= searched && at < text.size() && text[at] != ' ') {
        const AddressSearch address = findAddress(text, start);
        searched = address.searched;
        isAddress = address.end > at;
        while (at < address.end) at = clusterEnd(text, at);
      }
    }
    bool isName = false;
    if (findsNames && !isAddress && first < 0x80 && !endsPlainly(text.substr(at))) {
      const size_t nameEnd = findName(text, start, atoms.empty() || letsWordStart(atoms.back(), text));
      isName = nameEnd > at;
      while (at < nameEnd) at = clusterEnd(text, at);
    }
    const size_t end = at;
    atoms.push_back({static_cast<uint32_t>(start), static_cast<uint32_t>(end), skipGap(text, at), isAddress, isName});
  }
}

}  // namespace featherparse
