// What the network knows of the text beyond its window of atoms: the layout of lines, and the nearest stops.
#pragma once

#include <span>

#include "text/characters/atoms.h"

namespace featherparse::segmenter {

/// Each is a symbol from 1. A stretch runs from one full stop, question mark or exclamation mark to the next.
struct Surroundings {
  static constexpr size_t kGapSymbols = 35, kBehindSymbols = 73, kAheadSymbols = 25;

  /// What follows the atom. For a line break: how full the line is, how it starts, and whether its words have capitals.
  uint8_t gap = 0;
  /// The stretch so far: its length, its capitals, and where a quote or bracket opened.
  uint8_t behind = 0;
  /// The rest of the stretch: its length, and whether a stop, a line break or the paragraph ends it.
  uint8_t ahead = 0;
  /// A word after a gap, with one space and a word in lower case after it. In most languages only a token ends there.
  bool isPlain = false;
};

/// For each atom of one paragraph.
void survey(std::vector<Surroundings>& result, std::string_view text, std::span<const Atom> atoms);

}  // namespace featherparse::segmenter
