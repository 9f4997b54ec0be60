#pragma once

#include "text/characters/spelling.h"
#include "text/dictionary.h"

namespace featherparse::tagger {

/// A word's tags, as keys of the lemmatiser's tables.
struct LemmaTags {
  /// The number of its whole tag.
  std::string tag;
  std::string upos;
};

/// Finds a lemma from a word and its tags. The word's longest known ending proposes edit scripts, and one that gives a
/// known lemma wins. Training words that those rules get wrong are listed as exceptions.
class Lemmatiser {
 public:
  /// In code points.
  static constexpr size_t kMaxEnding = 6;
  /// What becomes of a word's capitals in its lemma.
  static constexpr std::string_view kLowerCase = "lower", kSameCase = "same", kTitleCase = "title";

  /// Reads the lists lemmaRule (tags and an ending, to scripts), lemmaCase (tags and a casing, to one of the above),
  /// lemmaException (tags and a word, to its lemma) and lemma (a UPOS and a lemma in lower case).
  explicit Lemmatiser(const NameLists& names);

  /// "_" if the training data had no lemmas.
  std::string lemma(std::string_view form, const LemmaTags& tags) const;

  static std::string key(std::string_view tags, std::string_view text) {
    return std::string(tags).append(1, '\t').append(text);
  }
  static std::string key(std::string_view tags, Casing casing) {
    return key(tags, std::to_string(static_cast<int>(casing)));
  }
  /// Gives a lemma in lower case the capitals that `how` asks for.
  static std::string recased(std::string lemma, std::string_view word, std::string_view how);

 private:
  std::string byRules(const std::string& lower, const LemmaTags& tags) const;

  bool hasLemmas_;
  Dictionary rules_;
  Dictionary cases_;
  Dictionary exceptions_;
  Vocabulary lemmas_;
};

}  // namespace featherparse::tagger
