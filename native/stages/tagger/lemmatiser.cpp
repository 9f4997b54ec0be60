#include "stages/tagger/lemmatiser.h"

#include <algorithm>

#include "batch/column.h"
#include "text/characters/addresses.h"
#include "text/characters/unicode.h"
#include "text/edit_script.h"

namespace featherparse::tagger {

Lemmatiser::Lemmatiser(const NameLists& names)
    : hasLemmas_(!namesIn(names, "lemma").empty()),
      rules_(namesIn(names, "lemmaRule")),
      cases_(namesIn(names, "lemmaCase")),
      exceptions_(namesIn(names, "lemmaException")),
      lemmas_(namesIn(names, "lemma")) {
  for (const std::string& lemma : exceptions_.values()) checkColumn(lemma, "a lemma");
  for (const std::string& scripts : rules_.values()) {
    const bool sound = scripts.size() <= kMaxColumnBytes && scripts.find('\r') == scripts.npos &&
                       std::count(scripts.begin(), scripts.end(), '\t') % 4 == 3;
    if (!sound) throw std::invalid_argument("a rule for lemmas is malformed");
  }
  for (const std::string& how : cases_.values()) {
    if (how != kLowerCase && how != kSameCase && how != kTitleCase) {
      throw std::invalid_argument("a rule for the capitals of lemmas is malformed");
    }
  }
}

std::string Lemmatiser::lemma(std::string_view form, const LemmaTags& tags) const {
  const std::string word = plain(form);
  if (!hasLemmas_ || word.empty()) return "_";
  if (findAddress(word, 0).end == word.size()) return word;
  const Casing casing = casingOf(word);
  const std::string lower = casing == Casing::kLower ? word : lowercased(word);
  const std::string* listed = exceptions_.find(key(tags.tag, word));
  if (!listed && casing != Casing::kLower) listed = exceptions_.find(key(tags.tag, lower));
  if (!listed) listed = exceptions_.find(key(tags.upos, lower));
  if (listed) return *listed;

  const std::string* how = cases_.find(key(tags.upos, casing));
  return recased(byRules(lower, tags), word, how ? std::string_view(*how) : kSameCase);
}

std::string Lemmatiser::byRules(const std::string& lower, const LemmaTags& tags) const {
  std::optional<std::string> first;
  for (const std::string* tag : {&tags.tag, &tags.upos}) {
    const std::string_view ending = lastPoints(lower, kMaxEnding);
    for (size_t at = 0;; nextPoint(ending, at)) {
      const std::string* scripts = rules_.find(key(*tag, ending.substr(at)));
      const auto parts = scripts ? split(*scripts, '\t') : std::vector<std::string_view>();
      for (size_t i = 0; i + 4 <= parts.size(); i += 4) {
        auto candidate = EditScript{parts[i], parts[i + 1], parts[i + 2], parts[i + 3]}.apply(lower);
        if (!candidate) continue;
        if (lemmas_.find(key(tags.upos, *candidate)) != Vocabulary::kMissing) return *candidate;
        if (!first) first = std::move(candidate);
      }
      if (at == ending.size()) break;
    }
    if (first) return *first;
  }
  return lower;
}

std::string Lemmatiser::recased(std::string lemma, std::string_view word, std::string_view how) {
  if (how == kLowerCase) return lemma;
  if (how == kTitleCase) return capitalised(lemma);
  // The word's own letters, as far as the lemma follows them.
  size_t inWord = 0, inLemma = 0;
  for (size_t w = 0, l = 0;
       w < word.size() && l < lemma.size() && lowercase(nextPoint(word, w)) == nextPoint(lemma, l);) {
    inWord = w;
    inLemma = l;
  }
  return lemma.replace(0, inLemma, word.substr(0, inWord));
}

}  // namespace featherparse::tagger
