#pragma once

#include <unordered_set>

#include "batch/batch.h"
#include "stages/tagger/lemmatiser.h"
#include "text/memo.h"

namespace featherparse::tagger {

/// Tells from its form alone that a word cannot get any of some lemmas, whatever its tags. It follows every way in
/// which `Lemmatiser::lemma` can answer, so a new way there needs one here.
class LemmaSieve {
 public:
  /// As `Stage::mayHaveLemmas`. What it learns holds while the lemmas stay the same, and the lemmatiser must.
  std::string sift(const Lemmatiser& lemmatiser, const Batch& batch, const Names& lemmas);

 private:
  void seek(const Lemmatiser& lemmatiser, const Names& lemmas);
  bool passes(const Lemmatiser& lemmatiser, std::string_view form) const;

  Names lemmas_;
  /// Without case: the lemmas, and the words that give them other than by the lexicon.
  std::unordered_set<std::string> sought_, sources_;
  Memo<bool> known_;
};

}  // namespace featherparse::tagger
