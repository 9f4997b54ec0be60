#pragma once

#include "text/characters/atoms.h"
#include "text/vocabulary.h"

namespace featherparse::segmenter {

/// Words that must stay whole, and abbreviations, which also end no sentence. Each matches as it is written, with a
/// first capital, or in capitals; and not as a part of a longer word or number.
class UserWords {
 public:
  struct Match {
    /// 0 if nothing matches.
    size_t atoms = 0;
    bool isAbbreviation = false;
  };

  UserWords() = default;
  UserWords(const Names& words, const Names& abbreviations);

  bool empty() const { return prefixes_.empty(); }
  /// The longest that starts at this atom.
  Match match(std::string_view text, const std::vector<Atom>& atoms, size_t first) const;

 private:
  enum class Role { kPrefix, kWord, kAbbreviation };

  void add(std::string_view word, Role role, bool findsNames);

  /// By a hash of the atoms so far.
  std::unordered_map<uint64_t, Role> prefixes_;
};

}  // namespace featherparse::segmenter
