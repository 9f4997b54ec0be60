#pragma once

#include <optional>
#include <span>

#include "batch/segmentation.h"
#include "stages/segmenter/model.h"
#include "stages/segmenter/splitter_trainer.h"

namespace featherparse::segmenter {

struct GoldToken {
  std::string form;
  /// Empty unless it is a multiword token.
  Names words;
  bool spaceAfter;
  Ending ending;
  /// A line break takes the place of any space after it.
  bool endsLine = false;
};

/// An atom of the training text, with the right answers at its end.
struct GoldAtom {
  AtomKeys keys;
  bool spaced;
  bool endsParagraph;
  Boundary boundary;
  Surroundings around;
  /// The token that ends here, unless that is an address or a name, as an index of Corpus::splits.
  std::optional<size_t> token = std::nullopt;
};

struct Corpus {
  std::vector<GoldAtom> atoms;
  std::vector<SplitExample> splits;
};

/// Writes the tokens out as text and finds its atoms. Tokens that meet inside an atom become one, with a split.
Corpus corpusOf(const std::vector<GoldToken>& tokens, bool findsNames = false);

}  // namespace featherparse::segmenter
