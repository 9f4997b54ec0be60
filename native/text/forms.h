#pragma once

#include "text/symbols.h"
#include "text/vocabulary.h"

namespace featherparse {

enum class Spelling {
  /// As written, or else by Parsito's fallbacks: all but the first letter in lower case, all in lower case, a
  /// number's first digit.
  kExact,
  /// Folded, or else by the longest known suffix.
  kFolded,
  /// The same, with İ as i and I as ı.
  kTurkic,
};

/// A model has this list if its data has Turkish's letters.
inline constexpr char kTurkicList[] = "turkic";
inline const Names kTurkicLetters = {"İi", "Iı"};
inline Spelling spellingIn(const NameLists& names, Spelling usual = Spelling::kFolded) {
  return usual == Spelling::kFolded && names.contains(kTurkicList) ? Spelling::kTurkic : usual;
}

/// A form as a vocabulary of this spelling lists it.
std::string formKey(std::string_view form, Spelling spelling);

/// Gives each word form a symbol. Names that start with a tab, which no form holds, stand for suffixes.
class Forms {
 public:
  static constexpr char kSuffixMark = '\t';
  /// In code points after folding.
  static constexpr size_t kMaxSuffix = 5;

  Forms(Spelling spelling, Names names) : spelling_(spelling), vocabulary_(std::move(names), kFirstNamedSymbol) {}

  Spelling spelling() const { return spelling_; }
  const Vocabulary& vocabulary() const { return vocabulary_; }

  int32_t symbol(std::string_view form) const;
  int32_t foldedSymbol(std::string_view key) const;
  /// The symbol that a folded form would have if it were not known.
  int32_t suffixSymbol(std::string_view key) const;
  /// The symbol nearest to a name of a larger vocabulary.
  int32_t standIn(std::string_view name) const;

 private:
  int32_t exactSymbol(std::string_view form) const;

  Spelling spelling_;
  Vocabulary vocabulary_;
};

/// Chooses the names, commonest first, from counts of forms that are already folded where the spelling needs it.
Forms chooseForms(Spelling spelling, const Counts& counts, size_t leastCount);

/// A form in training, which is sometimes hidden so that the network learns to do without it.
struct TrainingForm {
  int32_t fallback;
  uint32_t count;

  /// A form seen n times is hidden with probability dropout / (dropout + n).
  float chanceOfHiding(float dropout) const { return dropout / (dropout + static_cast<float>(count)); }
};

/// For each symbol, the ids of the prefixes and suffixes that it shares with several others.
std::vector<std::vector<int32_t>> sharedAffixes(const Forms& forms);

}  // namespace featherparse
