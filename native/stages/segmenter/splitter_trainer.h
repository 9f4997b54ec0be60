#pragma once

#include "text/vocabulary.h"

namespace featherparse::segmenter {

struct SplitExample {
  std::string token;
  /// Just one for a token that stays whole.
  Names words;
  bool isMultiword;
};

/// The rules of a Splitter, followed by the `known` ones of a model that is being adapted.
Names learnSplits(const std::vector<SplitExample>& examples, const Names& known = {});

}  // namespace featherparse::segmenter
