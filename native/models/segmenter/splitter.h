#pragma once

#include "text/dictionary.h"
#include "text/segmentation.h"

namespace featherparse::segmenter {

/// How a token may be split. It has no pieces if no rule applies.
struct Split {
  std::vector<Piece> pieces;
  /// The pieces are the words of a multiword token. Otherwise they are tokens whose boundary lies inside an atom.
  bool isMultiword = false;
  /// Training never saw this token whole, so the network is not asked.
  bool isCertain = false;
};

struct SplitExample {
  std::string token;
  /// Just one for a token that stays whole.
  Names words;
  bool isMultiword;
};

/// Splits a token by looking it up, or else its longest known ending.
///
/// A rule's key is a token in plain lower case, or a tab and an ending. Its text is the flags ("m" for multiword, "!"
/// for certain) and then the words, all between tabs. For an ending, the first word is what remains of it on the stem.
class Splitter {
 public:
  explicit Splitter(const Names& rules);

  Split split(std::string_view token) const;

  static Names learn(const std::vector<SplitExample>& examples);

 private:
  Dictionary rules_;
};

}  // namespace featherparse::segmenter
