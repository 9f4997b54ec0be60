// The bracketing encoding of Strzyz, Vilares and Gómez-Rodríguez (2019): a tree as one label a word.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "syntax/tree.h"

namespace featherparse {

/// A word's label, in the order that it is spelt.
struct Brackets {
  /// `<`: the word before has its head to the right.
  bool previousAwaitsHead = false;
  /// `/` each: how many dependents the word before has to its right.
  uint32_t previousRightDependents = 0;
  /// `\` each: how many dependents this word has to its left.
  uint32_t leftDependents = 0;
  /// `>`: this word has its head to the left.
  bool hasLeftHead = false;

  bool operator==(const Brackets&) const = default;
};

/// One label a word, with "-" for the empty one. The heads must be in range. The root's arc is left out, and arcs of
/// the same direction that cross come back uncrossed.
std::vector<std::string> encodeBrackets(const Heads& heads);

/// Throws std::invalid_argument unless the label is spelt as `encodeBrackets` spells them.
Brackets readBrackets(std::string_view label);

/// Matches the brackets and repairs the result, so that any labels give a tree with one word under the root, in linear
/// time. Both lists have one entry a word; `labelledRoot` is not 0 where the word's relation is `root`.
Heads decodeBrackets(std::span<const Brackets> labels, std::span<const uint8_t> labelledRoot);

}  // namespace featherparse
