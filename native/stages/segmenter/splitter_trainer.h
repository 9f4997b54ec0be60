#pragma once

#include "stages/segmenter/clitics.h"

namespace featherparse::segmenter {

/// The rules of a Splitter, followed by the `known` ones of a model that is being adapted. None comes from one example.
Names learnSplits(const std::vector<SplitExample>& examples, const Names& known = {},
                  const WordClasses& words = WordClasses());

/// A certain rule, from a token and its words between spaces. A star before the token and its first word is any stem.
std::string givenRule(std::string_view line);

}  // namespace featherparse::segmenter
