#include "batch/segmentation.h"

#include "text/characters/unicode.h"

namespace featherparse {
namespace {

void addPassage(Batch& batch, const Passage& passage, const Segmentation& found) {
  Heading heading = passage.heading;
  for (const Token& token : found.tokens) {
    const Span form{passage.text.start + token.start, passage.text.start + token.end};
    if (token.pieceCount == 0) {
      batch.forms.push_back(form);
    } else {
      const auto first = static_cast<uint32_t>(batch.forms.size());
      batch.multiwords.push_back({first, first + token.pieceCount, form});
      for (const Piece& piece : std::span(found.pieces).subspan(token.firstPiece, token.pieceCount)) {
        const bool isSlice = piece.end - piece.start < token.end - token.start;
        batch.forms.push_back(isSlice ? Span{form.start + piece.start, form.start + piece.end} : batch.add(piece.form));
      }
    }
    if (token.ending == Ending::kToken) continue;
    batch.sentenceStarts.push_back(static_cast<uint32_t>(batch.forms.size()));
    batch.headings.push_back(heading);
    heading = token.ending == Ending::kParagraph ? Heading::kParagraph : Heading::kNone;
  }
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

void addWords(Batch& batch, const std::function<void(Segmentation&, const Unsegmented&)>& segment) {
  if (batch.wordCount() > 0) throw std::invalid_argument("the batch has its words already");
  Segmentation found;
  auto whole = batch.wholes.begin();
  for (const Passage& passage : batch.passages) {
    if (passage.cutting == Cutting::kTokens) {
      splitAtSpaces(found, batch[passage.text]);
    } else {
      Unsegmented given{batch[passage.text], passage.cutting == Cutting::kLine, {}};
      for (; whole != batch.wholes.end() && whole->end <= passage.text.end; ++whole)
        given.wholes.push_back({whole->start - passage.text.start, whole->end - passage.text.start});
      segment(found, given);
    }
    addPassage(batch, passage, found);
  }
  batch.lemmas.assign(batch.wordCount(), batch.add(kNoValue));
  batch.tags.assign(batch.wordCount(), batch.add(kNoTag));
}

}  // namespace featherparse
