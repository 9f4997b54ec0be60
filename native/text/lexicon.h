#pragma once

#include "text/characters/spelling.h"
#include "text/vocabulary.h"

namespace featherparse {

/// The lemmas and tags that word forms may have. Each of its parts is a minimal automaton, written as text by
/// src/training/lexicon and read where it lies. Damage to one gives wrong answers, and nothing worse.
///
/// A state is a list of arcs, and the first state is at the start. An arc is a character and a pointer. The forms are
/// in lower case, and each is followed by DEL, whose arc leads to a list of analyses. An analysis is the numbers of
/// characters to drop at the form's start and at its end, the text to add, DEL, and a pointer to its tag. A tag is the
/// digit of the lemma's Casing, the UPOS, "|", the FEATS and DEL.
///
/// A number is digits of base 57 from "#", and a last one of base 34 from "]". A pointer is a number: 1 if it ends its
/// list, plus 2 if it counts bytes back from the text's end and not on from its own, plus 4 for each byte.
class Lexicon {
 public:
  struct Analysis {
    /// In lower case.
    std::string lemma;
    /// Never empty.
    std::string_view tag;

    Casing casing() const { return static_cast<Casing>(tag[0] & 3); }
    std::string_view upos() const { return tag.substr(1, tag.find('|') - 1); }
    std::string_view feats() const { return tag.substr(tag.find('|') + 1); }
  };

  /// From the list "lexicon", if there is one. Throws if a part holds what no column may.
  explicit Lexicon(const NameLists& names);

  /// Of a form in lower case. They point into the lexicon.
  std::vector<Analysis> analyses(std::string_view form) const;
  /// A short code for each of a form's tags, in order, and each followed by "|".
  std::string possibleTags(std::string_view form) const;

 private:
  template <class Visit>
  void forEachAnalysis(std::string_view form, Visit visit) const;

  Names parts_;
};

}  // namespace featherparse
