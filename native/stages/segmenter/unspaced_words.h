// A word list for scripts without spaces. It decides nothing: the network reads how the list would cut the text.
#pragma once

#include <span>

#include "text/vocabulary.h"

namespace featherparse::segmenter {

/// An atom as the list sees it.
struct Letter {
  /// 0 unless it is of a script without spaces.
  uint32_t id;
  bool spaced;
};

/// What the list says of an atom. Each is a symbol from 1.
struct Listing {
  static constexpr size_t kPlaceSymbols = 47, kMatchSymbols = 65;

  /// Where it stands in its word on the likeliest path through the list, with that word's length and rarity.
  uint8_t place = 1;
  /// That word's tag.
  uint8_t tag = 1;
  /// The lengths of the longest listed words that end with it, start after it, and go on over its end.
  uint8_t matches = 1;
};

class UnspacedWords {
 public:
  /// Longer words are never found.
  static constexpr size_t kMaxLetters = 12;

  /// Each name has, between spaces: a cost (the negative logarithm of a word's share of text), a tag's number, and
  /// words in composed form. Throws if one is malformed.
  explicit UnspacedWords(const Names& names = {});

  static uint32_t idOf(std::string_view atom);
  bool empty() const { return entries_.empty(); }
  size_t tagSymbols() const { return tagSymbols_; }

  /// About the end of an atom.
  struct Border {
    /// The cheapest path up to here, and its last word.
    uint64_t total = 0;
    uint8_t length = 0, cost = 0, tag = 0;
    uint8_t ending = 0, starting = 0, crossing = 0;
  };
  /// For each letter of a paragraph. `borders` is scratch space.
  void find(std::vector<Listing>& result, std::span<const Letter> letters, std::vector<Border>& borders) const;

 private:
  /// A word, or with no cost only the start of some.
  struct Entry {
    uint32_t check = 0;
    uint8_t cost = 0, tag = 0;
    bool goesOn = false;
  };

  static uint32_t checkOf(uint64_t hash) { return static_cast<uint32_t>(hash >> 32) | 1; }
  size_t slotFor(uint64_t hash) const;
  void add(std::string_view word, uint8_t cost, uint8_t tag);

  std::vector<Entry> entries_;
  size_t tagSymbols_ = 2;
};

}  // namespace featherparse::segmenter
