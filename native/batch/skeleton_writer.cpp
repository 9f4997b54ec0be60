#include "batch/skeleton_writer.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "text/characters/unicode.h"

namespace featherparse {
namespace {

int32_t utf16Length(std::string_view text) {
  int32_t units = 0;
  for (const char byte : text) units += ((byte & 0xc0) != 0x80) + (static_cast<uint8_t>(byte) >= 0xf0);
  return units;
}

/// Turns offsets in bytes, asked for in order, into offsets in UTF-16 units. Only bytes outside ASCII cost time.
class Utf16Offsets {
 public:
  Utf16Offsets(std::string_view text, size_t origin)
      : text_(text), nextWide_(wideFrom(0)), shift_(-utf16Length(text.substr(0, origin))) {}

  int32_t of(size_t offset) {
    for (; nextWide_ < offset; nextWide_ = wideFrom(nextWide_ + 1))
      shift_ += utf16Length(text_.substr(nextWide_, 1)) - 1;
    return static_cast<int32_t>(offset) + shift_;
  }

 private:
  size_t wideFrom(size_t at) const {
    for (uint64_t eight = 0; at + 8 <= text_.size(); at += 8) {
      std::memcpy(&eight, &text_[at], 8);
      if (eight & 0x8080808080808080) break;
    }
    while (at < text_.size() && !(text_[at] & 0x80)) at++;
    return at;
  }

  std::string_view text_;
  size_t nextWide_;
  int32_t shift_;
};

/// With the escapes of the CoNLL-U documentation: \s, \t, \r, \n, and \uXXXX for anything else.
void appendEscaped(Appender& out, std::string_view gap) {
  const auto appendUnit = [&](char32_t unit) {
    out.append("\\u");
    for (int shift = 12; shift >= 0; shift -= 4) out.append("0123456789ABCDEF"[unit >> shift & 15]);
  };
  for (size_t at = 0; at < gap.size();) {
    const char32_t point = nextPoint(gap, at);
    if (const size_t index = std::u32string_view(U" \t\r\n").find(point); index != std::u32string_view::npos) {
      out.append('\\');
      out.append("strn"[index]);
    } else if (point < 0x10000) {
      appendUnit(point);
    } else {
      appendUnit(0xd7c0 + (point >> 10));
      appendUnit(0xdc00 + (point & 0x3ff));
    }
  }
}

}  // namespace

SkeletonWriter::SkeletonWriter(size_t textBytes, size_t firstId)
    : sentenceStarts{0}, room_(7 * std::min(textBytes, size_t{1} << 20)), out_(&room_), firstId_(firstId) {
  spans.reserve(textBytes / 2);
}

void SkeletonWriter::add(std::string_view text, size_t origin, Heading heading, const Segmentation& segmentation) {
  const auto& [tokens, pieces] = segmentation;
  if (!tokens.empty() && heading == Heading::kDocument) out_.append("# newdoc\n");
  bool opensParagraph = heading != Heading::kNone;
  Utf16Offsets offsets(text, origin);
  size_t id = 1;
  for (size_t i = 0; i < tokens.size(); i++) {
    const Token& token = tokens[i];
    if (id == 1) {
      if (opensParagraph) out_.append("# newpar\n");
      addComments(text, std::span(tokens).subspan(i));
    }
    const bool isLast = i + 1 == tokens.size();
    const std::string_view form = text.substr(token.start, token.end - token.start);
    const std::string_view after = text.substr(token.end, (isLast ? text.size() : tokens[i + 1].start) - token.end);
    const size_t words = std::max<size_t>(token.pieceCount, 1);
    openLine(id, id + words - 1, form, text);
    closeLine(text.substr(0, i == 0 ? token.start : 0), after, isLast);

    const int32_t start = offsets.of(token.start);
    for (size_t k = 0; k < token.pieceCount; k++) {
      const Piece& piece = pieces[token.firstPiece + k];
      openLine(id + k, id + k, piece.form, piece.form);
      out_.append("_\n");
      spans.push_back(start + utf16Length(form.substr(0, piece.start)));
      spans.push_back(start + utf16Length(form.substr(0, piece.end)));
    }
    if (token.pieceCount == 0) {
      spans.push_back(start);
      spans.push_back(offsets.of(token.end));
    }

    id += words;
    if (token.ending == Ending::kToken) continue;
    out_.append('\n');
    if (out_.size() > 0x7fffffff) throw std::invalid_argument("too much text at once");
    id = 1;
    opensParagraph = token.ending == Ending::kParagraph;
  }
  sentenceStarts.push_back(static_cast<int32_t>(sentences_));
}

void SkeletonWriter::addComments(std::string_view text, std::span<const Token> sentence) {
  out_.append("# sent_id = ");
  out_.appendNumber(firstId_ + sentences_++);
  out_.append("\n# text = ");
  // Tokens that single spaces part, or nothing, are copied in one go.
  size_t from = sentence[0].start;
  for (size_t i = 0;; i++) {
    const size_t end = sentence[i].end;
    const bool isLast = sentence[i].ending != Ending::kToken;
    if (!isLast && sentence[i + 1].start == end + (sentence[i + 1].start > end && text[end] == ' ')) continue;
    out_.append(text.substr(from, end - from));
    out_.append(isLast ? '\n' : ' ');
    if (isLast) return;
    from = sentence[i + 1].start;
  }
}

void SkeletonWriter::openLine(size_t firstId, size_t lastId, std::string_view form, std::string_view whole) {
  out_.appendNumber(firstId);
  if (lastId > firstId) {
    out_.append('-');
    out_.appendNumber(lastId);
  }
  out_.append('\t');
  out_.append<32>(form, whole);
  out_.append("\t_\t_\t_\t_\t_\t_\t_\t");
}

/// `after` is empty at the very end of a text too, which says nothing about spacing.
void SkeletonWriter::closeLine(std::string_view before, std::string_view after, bool isLast) {
  const bool isPlain = after == " " || (isLast && after.empty());
  if (isPlain && before.empty()) return out_.append("_\n");
  if (!isPlain) {
    out_.append(after.empty() ? "SpaceAfter=No" : "SpacesAfter=");
    appendEscaped(out_, after);
  }
  if (!before.empty()) {
    out_.append(isPlain ? "SpacesBefore=" : "|SpacesBefore=");
    appendEscaped(out_, before);
  }
  out_.append('\n');
}

}  // namespace featherparse
