#pragma once

#include <array>
#include <optional>

#include "text/characters/letter_case.h"
#include "text/dictionary.h"
#include "text/forms.h"
#include "text/lexicon.h"

namespace featherparse::tagger {

/// A word's tags, as keys of the lemmatiser's tables.
struct LemmaTags {
  /// The number of its whole tag.
  std::string tag;
  std::string upos;
  std::string feats = "_";
};

/// Finds a lemma from a word and its tags. The lexicon's analysis that fits the tags best wins, unless the treebank
/// disagrees with such analyses. Else the word's longest known ending proposes edit scripts, and one that gives a known
/// lemma wins. Training words that all this gets wrong are listed as exceptions.
class Lemmatiser {
 public:
  /// In code points.
  static constexpr size_t kMaxEnding = 6;
  /// What becomes of a word's capitals in its lemma. The last is lower case without the commas in "12,000".
  static constexpr std::string_view kLowerCase = "lower", kSameCase = "same", kTitleCase = "title",
                                    kUngrouped = "ungrouped";
  static constexpr std::array kCases = {kLowerCase, kSameCase, kTitleCase, kUngrouped};
  /// What to go by where the two disagree.
  static constexpr std::string_view kLexicon = "lexicon", kRules = "rules";

  /// A lemma in lower case, and how it was found.
  struct Finding {
    std::string lemma;
    /// The analysis that fits best, whether or not its lemma was taken.
    std::optional<Lexicon::Analysis> analysis;
  };

  /// Reads the lists lemmaRule (tags and an ending, to scripts), lemmaCase (`caseKeys`, to a case), lemmaException
  /// (tags and a word, to its lemma) and lemma (a UPOS and a lemma in lower case, the commonest first). From format 2
  /// on there are lemmaFormat, lemmaSource (`sourceKeys`, to kLexicon or kRules) and perhaps a lexicon.
  /// Where lemmas have vowel marks, rules work without them, and lemmaVowels (a UPOS and a lemma) gives them back.
  /// `overrides` go from a UPOS, or none, and a word in its plain spelling to the user's lemma.
  explicit Lemmatiser(const NameLists& names, Dictionary overrides = {});

  bool isOfFormat1() const { return isOfFormat1_; }

  static LetterCase letterCaseIn(const NameLists& names) { return {names.contains(kTurkicList)}; }
  std::string lowered(std::string_view text) const { return letterCase_.lowered(text); }
  /// Without the vowel marks of Arabic and Hebrew, which text mostly leaves out.
  static std::string unvowelled(std::string_view text);

  /// "_" if the training data had no lemmas.
  std::string lemma(std::string_view form, const LemmaTags& tags) const;

  // The steps of `lemma`, for training. They take a word in lower case.
  Finding find(const std::string& lower, const LemmaTags& tags) const;
  std::string byRules(const std::string& lower, const LemmaTags& tags) const;
  /// Keys come in the order of looking up, from the particular to the general.
  static std::array<std::string, 3> sourceKeys(std::string_view lower, const LemmaTags& tags, const Lexicon::Analysis&);
  static std::array<std::string, 2> caseKeys(Casing casing, const LemmaTags& tags, const Finding& finding);
  /// Gives a lemma in lower case the capitals that `how` asks for.
  std::string recased(std::string lemma, std::string_view word, std::string_view how) const;

  static std::string key(std::string_view tags, std::string_view text) {
    std::string joined(tags.size() + 1 + text.size(), '\t');
    tags.copy(joined.data(), tags.size());
    text.copy(joined.data() + tags.size() + 1, text.size());
    return joined;
  }

 private:
  friend class LemmaSieve;

  std::optional<Lexicon::Analysis> bestAnalysis(const std::string& lower, const LemmaTags& tags) const;
  std::string edited(const std::string& lower, const LemmaTags& tags) const;
  bool isLemma(const std::string& lower, const LemmaTags& tags) const;

  bool hasLemmas_;
  bool isOfFormat1_;
  LetterCase letterCase_;
  Dictionary overrides_;
  Lexicon lexicon_;
  Dictionary rules_;
  Dictionary sources_;
  Dictionary cases_;
  Dictionary exceptions_;
  Dictionary vowels_;
  Vocabulary lemmas_;
};

}  // namespace featherparse::tagger
