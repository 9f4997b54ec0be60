#pragma once

#include "batch/segmentation.h"
#include "text/characters/spelling.h"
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

/// Splits a token by looking it up, or else by its longest known ending or start, whichever more tokens have.
///
/// A rule's key is a token in plain lower case, or an ending after a tab, or a start before one. Its text has, between
/// tabs: flags ("m" for multiword, "!" for certain), how many tokens taught it, and the words. The rest of the token
/// goes before an ending's first word, or after a start's last.
class Splitter {
 public:
  explicit Splitter(const Names& rules);

  /// Whether a rule is well formed, and small enough that no token can make the output enormous.
  static bool isSound(std::string_view rule);

  Split split(std::string_view token) const;

  /// In code points.
  static constexpr size_t kMaxAffix = 10;
  static std::string keyOf(std::string_view text) { return lowercased(plain(text)); }

 private:
  /// A rule's parts, and the length of the token that its key leaves over.
  struct Match {
    std::vector<std::string_view> parts;
    size_t rest = 0;

    size_t support() const;
  };

  Match longestEnding(const std::string& key) const;
  Match longestStart(const std::string& key) const;

  Dictionary rules_;
};

}  // namespace featherparse::segmenter
