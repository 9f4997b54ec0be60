#pragma once

#include "batch/segmentation.h"
#include "stages/segmenter/clitics.h"
#include "text/dictionary.h"

namespace featherparse::segmenter {

/// How a token may be split. It has no pieces if no rule applies.
struct Split {
  std::vector<Piece> pieces;
  /// The pieces are the words of a multiword token. Otherwise they are tokens whose boundary lies inside an atom.
  bool isMultiword = false;
  /// Training left no doubt, so the network is not asked.
  bool isCertain = false;
};

/// Splits a token by looking it up, or else by its Clitics, or else by its longest known ending or start, whichever
/// more tokens have.
///
/// A rule's key is a token in plain lower case, or an ending after a tab, or a start before one. Its text has, between
/// tabs: flags ("m" for multiword, "k" if the stem must be a known word, "!" for certain), how many tokens taught it,
/// and the words. The rest of the token goes before an ending's first word, or after a start's last, to make the stem.
/// A token's rule with one word keeps it whole.
class Splitter {
 public:
  explicit Splitter(const Names& rules, const Names& clitics = {});
  /// From the list "split", and "clitic" if there is one.
  static Splitter of(const NameLists& names);

  /// Whether a rule is well formed, and small enough that no token can make the output enormous.
  static bool isSound(std::string_view rule);

  Split split(std::string_view token, const WordClasses& known = WordClasses()) const;

  /// In code points.
  static constexpr size_t kMaxAffix = 10;
  static std::string keyOf(std::string_view text) { return lowercased(plain(text)); }

 private:
  /// What a rule makes of a token. It has no words if the rule does not apply.
  struct Match {
    Names words;
    std::string_view flags;
    size_t support = 0;
    /// How many bytes of the first word are the token's own.
    size_t stem = 0;
  };

  /// `before` and `after` are what the rule's key leaves over of the token.
  Match match(std::string_view key, std::string_view before, std::string_view after, const WordClasses& known) const;
  Match longestEnding(const std::string& key, const WordClasses& known) const;
  Match longestStart(const std::string& key, const WordClasses& known) const;

  Dictionary rules_;
  Clitics clitics_;
};

}  // namespace featherparse::segmenter
