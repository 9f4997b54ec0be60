#pragma once

#include "stages/segmenter/clitics.h"

namespace featherparse::segmenter {

/// The rules of a Splitter, followed by the `known` ones of a model that is being adapted. None comes from one example.
Names learnSplits(const std::vector<SplitExample>& examples, const Names& known = {},
                  const WordClasses& words = WordClasses());

/// Given endings say where their last word comes off, so learned endings of letters no longer take that word off.
Names withGiven(const Names& given, const Names& learned);

/// Keeps a word whole where a doubtful rule would leave a rarer stem, like "ma" of "malo". The commonest is ranked
/// first.
Names withCommonWordsWhole(Names rules, const Names& ranked, const WordClasses& words);

/// A certain rule, from a token and its words between spaces. A star before the token and its first word is any stem.
std::string givenRule(std::string_view line);

}  // namespace featherparse::segmenter
