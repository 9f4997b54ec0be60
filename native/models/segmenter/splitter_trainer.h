#pragma once

#include "text/vocabulary.h"

namespace featherparse::segmenter {

struct SplitExample {
  std::string token;
  /// Just one for a token that stays whole.
  Names words;
  bool isMultiword;
};

/// The rules of a Splitter.
Names learnSplits(const std::vector<SplitExample>& examples);

}  // namespace featherparse::segmenter
