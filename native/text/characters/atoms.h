#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace featherparse {

/// What lies between an atom and the next.
enum class Gap : uint8_t {
  /// Nothing, or nothing visible.
  kNone,
  /// One space, which a token may hold.
  kSpace,
  /// Any other white space or control characters.
  kWide,
  /// Any with one line break.
  kLine,
  /// A blank line, or the end of the text.
  kParagraph,
};

/// A piece of text that no rule of the segmenter cuts, bar the splitting of multiword tokens: a run of letters, a run
/// of digits, an address, a name, or else one grapheme cluster. Letters of scripts without spaces stand alone.
struct Atom {
  uint32_t start;
  uint32_t end;
  Gap gap = Gap::kParagraph;
  bool isAddress = false;
  /// See findName.
  bool isName = false;

  std::string_view in(std::string_view text) const { return {text.data() + start, end - start}; }
};

/// Covers all of the text but its white space, its control characters and invisible characters outside words.
void findAtoms(std::vector<Atom>& atoms, std::string_view text, bool findsNames = false);

/// The end of the grapheme cluster that starts at `at`, or a later cluster's end where the rules are simplified.
size_t clusterEnd(std::string_view text, size_t at);

}  // namespace featherparse
