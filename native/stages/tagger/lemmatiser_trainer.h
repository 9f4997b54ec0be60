#pragma once

#include "stages/tagger/lemmatiser.h"

namespace featherparse::tagger {

struct LemmaExample {
  std::string_view form;
  LemmaTags tags;
  std::string_view lemma;
};

/// Adds a Lemmatiser's lists to `names`. Lists that are already there keep their rules, and gain the new words.
void learnLemmas(NameLists& names, const std::vector<LemmaExample>& examples);

}  // namespace featherparse::tagger
