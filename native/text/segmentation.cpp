#include "text/segmentation.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "text/unicode.h"

namespace featherparse {
namespace {

int32_t utf16Length(std::string_view text) {
  int32_t units = 0;
  for (const char byte : text) units += ((byte & 0xc0) != 0x80) + (static_cast<uint8_t>(byte) >= 0xf0);
  return units;
}

void appendNumber(std::string& out, size_t number) {
  char digits[20];
  out.append(digits, std::to_chars(digits, digits + sizeof digits, number).ptr);
}

/// With the escapes of the CoNLL-U documentation: \s, \t, \r, \n, and \uXXXX for anything else.
void appendEscaped(std::string& out, std::string_view gap) {
  const auto appendUnit = [&](char32_t unit) {
    out += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) out += "0123456789ABCDEF"[unit >> shift & 15];
  };
  for (size_t at = 0; at < gap.size();) {
    const char32_t point = nextPoint(gap, at);
    if (const size_t index = std::u32string_view(U" \t\r\n").find(point); index != std::u32string_view::npos) {
      out.append(1, '\\').push_back("strn"[index]);
    } else if (point < 0x10000) {
      appendUnit(point);
    } else {
      appendUnit(0xd7c0 + (point >> 10));
      appendUnit(0xdc00 + (point & 0x3ff));
    }
  }
}

/// `after` is empty at the very end of a text too, which says nothing about spacing.
std::string_view spacingOf(std::string& scratch, std::string_view before, std::string_view after, bool isLast) {
  const bool isPlain = after == " " || (isLast && after.empty());
  if (before.empty() && (isPlain || after.empty())) return isPlain ? "_" : "SpaceAfter=No";
  scratch.clear();
  if (!isPlain) appendEscaped(scratch.append(after.empty() ? "SpaceAfter=No" : "SpacesAfter="), after);
  if (!before.empty()) appendEscaped(scratch.append(isPlain ? "" : "|").append("SpacesBefore="), before);
  return scratch;
}

}  // namespace

void splitAtSpaces(Segmentation& result, std::string_view text) {
  result.tokens.clear();
  bool open = false;
  for (size_t at = 0; at < text.size();) {
    const auto start = static_cast<uint32_t>(at);
    const char32_t point = nextPoint(text, at);
    if (kindOf(point) == Kind::kSpace) {
      open = open && (point == 0xa0 || point == 0x2007 || point == 0x202f);
      continue;
    }
    if (!open) result.tokens.push_back({start, start});
    open = true;
    result.tokens.back().end = static_cast<uint32_t>(at);
  }
  if (!result.tokens.empty()) result.tokens.back().ending = Ending::kSentence;
}

SkeletonWriter::SkeletonWriter(size_t textBytes, size_t firstId) : sentenceStarts{0}, firstId_(firstId) {
  bytes.reserve(8 * textBytes);
  spans.reserve(textBytes / 2);
}

void SkeletonWriter::add(std::string_view text, size_t origin, Heading heading, const Segmentation& segmentation) {
  const auto& [tokens, pieces] = segmentation;
  if (!tokens.empty() && heading == Heading::kDocument) bytes += "# newdoc\n";
  bool opensParagraph = heading != Heading::kNone;
  std::string scratch;
  int32_t units = tokens.empty() ? 0 : -utf16Length(text.substr(0, origin));
  size_t counted = 0, id = 1;
  for (size_t i = 0; i < tokens.size(); i++) {
    const Token& token = tokens[i];
    if (id == 1) {
      if (opensParagraph) bytes += "# newpar\n";
      addComments(text, std::span(tokens).subspan(i));
    }
    const bool isLast = i + 1 == tokens.size();
    const std::string_view form = text.substr(token.start, token.end - token.start);
    const std::string_view after = text.substr(token.end, (isLast ? text.size() : tokens[i + 1].start) - token.end);
    const size_t words = std::max<size_t>(token.pieceCount, 1);
    addLine(id, id + words - 1, form, spacingOf(scratch, text.substr(0, i == 0 ? token.start : 0), after, isLast));

    units += utf16Length(text.substr(counted, token.start - counted));
    for (size_t k = 0; k < token.pieceCount; k++) {
      const Piece& piece = pieces[token.firstPiece + k];
      addLine(id + k, id + k, piece.form, "_");
      spans.push_back(units + utf16Length(form.substr(0, piece.start)));
      spans.push_back(units + utf16Length(form.substr(0, piece.end)));
    }
    if (token.pieceCount == 0) spans.push_back(units);
    units += utf16Length(form);
    if (token.pieceCount == 0) spans.push_back(units);
    counted = token.end;

    id += words;
    if (token.ending == Ending::kToken) continue;
    bytes += '\n';
    id = 1;
    opensParagraph = token.ending == Ending::kParagraph;
  }
  if (bytes.size() > 0x7fffffff) throw std::invalid_argument("too much text at once");
  sentenceStarts.push_back(static_cast<int32_t>(sentences_));
}

void SkeletonWriter::addComments(std::string_view text, std::span<const Token> sentence) {
  appendNumber(bytes.append("# sent_id = "), firstId_ + sentences_++);
  bytes += "\n# text = ";
  // Tokens that single spaces part, or nothing, are copied in one go.
  size_t from = sentence[0].start;
  for (size_t i = 0;; i++) {
    const size_t end = sentence[i].end;
    const bool isLast = sentence[i].ending != Ending::kToken;
    if (!isLast && (sentence[i + 1].start == end || (sentence[i + 1].start == end + 1 && text[end] == ' '))) continue;
    bytes.append(text.substr(from, end - from)).push_back(isLast ? '\n' : ' ');
    if (isLast) return;
    from = sentence[i + 1].start;
  }
}

void SkeletonWriter::addLine(size_t firstId, size_t lastId, std::string_view form, std::string_view misc) {
  appendNumber(bytes, firstId);
  if (lastId > firstId) appendNumber(bytes.append(1, '-'), lastId);
  bytes.push_back('\t');
  bytes.append(form).append("\t_\t_\t_\t_\t_\t_\t_\t").append(misc).push_back('\n');
}

}  // namespace featherparse
