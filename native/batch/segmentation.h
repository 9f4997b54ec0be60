// Tokens and sentences found in a text.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/batch.h"

namespace featherparse {

/// A word of a multiword token.
struct Piece {
  /// Bytes from the token's start: its own where the words spell the token, and else the whole token's.
  uint32_t start;
  uint32_t end;
  std::string form;
};

enum class Ending : uint8_t { kToken, kSentence, kParagraph };

struct Token {
  uint32_t start;
  uint32_t end;
  Ending ending = Ending::kToken;
  /// Into Segmentation::pieces; none for a token that is one word.
  uint32_t firstPiece = 0;
  uint32_t pieceCount = 0;
};

/// Of one text. Tokens are in order and hold no tab or line break, and the last ends a sentence.
struct Segmentation {
  std::vector<Token> tokens;
  std::vector<Piece> pieces;
};

/// One sentence of the tokens between spaces. A no-break space inside a token does not part it.
void splitAtSpaces(Segmentation& result, std::string_view text);

/// A passage to segment.
struct Unsegmented {
  std::string_view text;
  /// Only its tokens are wanted.
  bool isOneSentence;
  /// The batch's `wholes`, from the start of the text.
  std::vector<Span> wholes;
};

/// Fills the layers of sentences and words from the passages. `segment` is given all but those that are tokens already.
void addWords(Batch& batch, const std::function<void(Segmentation&, const Unsegmented&)>& segment);

}  // namespace featherparse
