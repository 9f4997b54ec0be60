// The few words of a language that the rules must know.
#pragma once

#include "stages/enhancer/basic_tree.h"
#include "text/vocabulary.h"

namespace featherparse::enhancing {

/// Lemmas, with underscores inside a phrase. A language without lists has them all empty.
struct Language {
  /// Function words that few other languages have.
  Vocabulary telltales;
  /// The markers that UD documents for nmod and obl, for advcl, for acl and for conj.
  Vocabulary ofNominals, ofAdverbialClauses, ofNounClauses, ofConjuncts;
  /// Those that it documents for nmod, but not for obl.
  Vocabulary ofNounModifiers;
  /// For trees without `PronType`.
  Vocabulary relativisers;
  /// Verbs whose subject controls their complement even if they have an object.
  Vocabulary subjectControllers;
  /// Nouns of time, place, manner and reason, which a bare relative clause takes as obliques.
  Vocabulary circumstances;
  /// As in "the book I read".
  bool hasBareRelatives = false;

  bool listsMarkers() const { return !ofNominals.names().empty(); }
};

const Language& languageNamed(std::string_view code);
/// By the function words of some sentences, which it reads into `tree`.
const Language& languageOf(BasicTree& tree, size_t firstSentence, size_t endSentence);

}  // namespace featherparse::enhancing
