#include "text/characters/spelling.h"

#include <algorithm>

#include "text/characters/unicode.h"

namespace featherparse {
namespace {

bool isPrintableAscii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char byte) { return byte > ' ' && byte < 0x7f; });
}

char32_t plainQuote(char32_t point) {
  if (point != U'´' && point != U'ʼ' && (point < U'‘' || point > U'‟')) return point;
  if (std::u32string_view(U"‘’‚‛ʼ´").find(point) != std::u32string_view::npos) return U'\'';
  return std::u32string_view(U"“”„‟").find(point) != std::u32string_view::npos ? U'"' : point;
}

void foldPoint(std::string& key, char32_t point) {
  const Kind kind = kindOf(point);
  if (kind == Kind::kFormat) return;
  if (point == U'…') {
    key += "...";
  } else if (point == U'—' || point == U'―') {
    key += "--";
  } else if ((point >= U'‐' && point <= U'–') || point == U'−') {
    key += '-';
  } else {
    appendPoint(key, kind == Kind::kSpace ? U' ' : kind == Kind::kDigit ? U'0' : lowercase(plainQuote(point)));
  }
}

template <class Change>
std::string mapped(std::string_view text, Change change) {
  std::string result;
  for (size_t at = 0; at < text.size();) appendPoint(result, change(nextPoint(text, at)));
  return result;
}

}  // namespace

std::string folded(std::string_view text) {
  if (isPrintableAscii(text)) {
    std::string key(text);
    for (char& byte : key)
      byte = byte >= '0' && byte <= '9' ? '0' : static_cast<char>(byte | (byte >= 'A' && byte <= 'Z') << 5);
    return key;
  }
  std::u32string points;
  points.reserve(text.size());
  for (size_t at = 0; at < text.size();) appendDecomposed(points, nextPoint(text, at));
  // Any fixed order of a letter's marks makes equivalent spellings equal; it need not be Unicode's.
  const auto isMark = [](char32_t point) { return kindOf(point) == Kind::kMark; };
  for (auto run = points.begin(); (run = std::find_if(run, points.end(), isMark)) != points.end();) {
    const auto end = std::find_if_not(run, points.end(), isMark);
    std::sort(run, end);
    run = end;
  }
  std::string key;
  key.reserve(text.size());
  for (const char32_t point : points) foldPoint(key, point);
  return key;
}

std::string plain(std::string_view text) {
  if (isPrintableAscii(text)) return std::string(text);
  std::string result;
  result.reserve(text.size());
  char32_t last = 0;
  for (size_t at = 0, lastStart = 0; at < text.size();) {
    const char32_t point = plainQuote(nextPoint(text, at));
    const Kind kind = kindOf(point);
    if (kind == Kind::kFormat && !extendsCluster(point)) continue;
    if (const char32_t whole = composed(last, point)) {
      result.resize(lastStart);
      last = whole;
    } else {
      lastStart = result.size();
      last = kind == Kind::kSpace ? U' ' : point;
    }
    appendPoint(result, last);
  }
  return result;
}

std::string shapeOf(std::string_view text) {
  constexpr size_t kLongestRun = 4, kEnd = 4;
  const std::string source = plain(text);
  std::string shape;
  char32_t previous = 0;
  size_t run = 0;
  for (size_t at = 0; at < source.size();) {
    char32_t point = nextPoint(source, at);
    const Kind kind = kindOf(point);
    if (kind == Kind::kMark || kind == Kind::kFormat) continue;
    // Without spaces, a change of script is a strong sign of a word's end.
    if (kind == Kind::kUnspaced)
      point = point >= 0x3400 ? U'語' : point >= 0x30a0 ? U'カ' : point >= 0x3040 ? U'か' : U'x';
    if (kind == Kind::kUpper) point = U'X';
    if (kind == Kind::kLower || kind == Kind::kLetter) point = U'x';
    if (kind == Kind::kDigit) point = U'd';
    if (kind == Kind::kPictograph || kind == Kind::kRegional) point = U'☺';
    run = point == previous ? run + 1 : 1;
    previous = point;
    if (run > kLongestRun) continue;
    if (point == U'X') {
      shape += 'X';
    } else {
      foldPoint(shape, point);
    }
  }
  if (firstPoints(shape, 2 * kEnd).size() == shape.size()) return shape;
  return std::string(firstPoints(shape, kEnd)).append(lastPoints(shape, kEnd));
}

std::string lowercased(std::string_view text) {
  if (!isPrintableAscii(text)) return mapped(text, lowercase);
  std::string lower(text);
  for (char& byte : lower) byte = static_cast<char>(byte | (byte >= 'A' && byte <= 'Z') << 5);
  return lower;
}

std::string uppercased(std::string_view text) { return mapped(text, uppercase); }

std::string capitalised(std::string_view text) {
  const std::string_view first = firstPoints(text, 1);
  return uppercased(first).append(text.substr(first.size()));
}

Casing casingOf(std::string_view text) {
  size_t uppers = 0, lowers = 0;
  bool startsUpper = false;
  for (size_t at = 0; at < text.size();) {
    const bool isFirst = at == 0;
    const Kind kind = kindOf(nextPoint(text, at));
    uppers += kind == Kind::kUpper;
    lowers += kind == Kind::kLower;
    startsUpper |= isFirst && kind == Kind::kUpper;
  }
  if (uppers == 0) return Casing::kLower;
  if (uppers == 1 && startsUpper) return Casing::kTitle;
  return lowers == 0 ? Casing::kUpper : Casing::kMixed;
}

}  // namespace featherparse
