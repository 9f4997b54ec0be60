#include "stages/tagger/lemmatiser_trainer.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "batch/column.h"
#include "text/characters/unicode.h"
#include "text/edit_script.h"

namespace featherparse::tagger {
namespace {

/// An ending keeps this many scripts at most, each with at least this share of its best one's words.
constexpr size_t kScriptsPerEnding = 3;
constexpr size_t kLeastShare = 30;

/// A word in its plain spelling, with its tags.
struct Type {
  std::string word;
  std::string tag;
  std::string upos;
  auto operator<=>(const Type&) const = default;
};
using Lexicon = std::map<Type, Counts>;
using Votes = std::map<std::string, Counts>;

std::string winner(const Counts& counts) { return commonest(counts)[0]; }

/// Each type has one vote, because unknown words resemble rare words and not common ones.
Names learnRules(const Lexicon& lexicon, const Counts& mentions) {
  Votes votes;
  for (const auto& [type, lemmas] : lexicon) {
    const std::string word = lowercased(type.word), lemma = lowercased(winner(lemmas));
    const auto script = EditScript::between(word, lemma);
    if (!script) continue;
    const size_t hidden = mentions.at(word) > 1 ? 0 : firstPoints(word, 1).size();
    const std::string_view ending = lastPoints(std::string_view(word).substr(hidden), Lemmatiser::kMaxEnding);
    for (size_t at = 0; ending.size() - at >= std::min(script->oldEnd.size(), ending.size()); nextPoint(ending, at)) {
      for (const std::string* tags : {&type.tag, &type.upos})
        votes[Lemmatiser::key(*tags, ending.substr(at))][script->text()]++;
      if (at == ending.size()) break;
    }
  }

  std::map<std::string, Names> kept;
  for (const auto& [key, counts] : votes) {
    Names scripts = commonest(counts, std::max<size_t>(2, counts.at(winner(counts)) / kLeastShare));
    scripts.resize(std::min(scripts.size(), kScriptsPerEnding));
    if (!scripts.empty()) kept[key] = std::move(scripts);
  }
  // An ending that only repeats the start of the next shorter one's list adds nothing.
  Names rules;
  for (const auto& [key, scripts] : kept) {
    const size_t start = key.find('\t') + 1;
    const auto shorter =
        kept.find(std::string(key).erase(start, firstPoints(std::string_view(key).substr(start), 1).size()));
    const bool repeats =
        start < key.size() && shorter != kept.end() &&
        std::mismatch(scripts.begin(), scripts.end(), shorter->second.begin(), shorter->second.end()).first ==
            scripts.end();
    if (repeats) continue;
    std::string joined;
    for (const std::string& script : scripts) joined.append(joined.empty() ? "" : "\t").append(script);
    rules.push_back(Dictionary::entry(key, joined));
  }
  return rules;
}

Names learnCases(const Lexicon& lexicon) {
  Votes votes;
  for (const auto& [type, lemmas] : lexicon) {
    const std::string lemma = winner(lemmas);
    for (const auto how : {Lemmatiser::kLowerCase, Lemmatiser::kSameCase, Lemmatiser::kTitleCase}) {
      if (Lemmatiser::recased(lowercased(lemma), type.word, how) != lemma) continue;
      votes[Lemmatiser::key(type.upos, casingOf(type.word))][std::string(how)]++;
    }
  }
  Names cases;
  for (const auto& [key, counts] : votes) cases.push_back(Dictionary::entry(key, winner(counts)));
  return cases;
}

/// Lists, under the key that `keyOf` gives, each group of types whose commonest lemma is not yet found.
template <class KeyOf>
void addExceptions(NameLists& names, const Lexicon& lexicon, KeyOf keyOf) {
  const Lemmatiser lemmatiser(names);
  Votes votes;
  std::set<std::pair<std::string, std::string>> missed;
  for (const auto& [type, lemmas] : lexicon) {
    const std::string key = keyOf(type), found = lemmatiser.lemma(type.word, {type.tag, type.upos});
    for (const auto& [lemma, count] : lemmas) {
      votes[key][lemma] += count;
      if (lemma != found && lemma == winner(lemmas)) missed.emplace(key, lemma);
    }
  }
  Names added;
  for (const auto& [key, lemma] : missed) {
    if (lemma == winner(votes[key])) added.push_back(Dictionary::entry(key, lemma));
  }
  Names& exceptions = names["lemmaException"];
  exceptions.insert(exceptions.begin(), added.begin(), added.end());
}

}  // namespace

void learnLemmas(NameLists& names, const std::vector<LemmaExample>& examples) {
  Lexicon lexicon;
  // How many words of the data have a text as their form or lemma. One that only one has is never stored.
  Counts mentions, lemmas;
  for (const auto& [form, tags, lemma] : examples) {
    for (const std::string& text : std::set{lowercased(plain(form)), lowercased(lemma)}) mentions[text]++;
    if (lemma != "_" && fitsColumn(lemma)) lexicon[{plain(form), tags.tag, tags.upos}][std::string(lemma)]++;
  }
  const Names rules = learnRules(lexicon, mentions), cases = learnCases(lexicon);
  for (auto& [type, own] : lexicon) {
    std::erase_if(own, [&](const auto& entry) { return mentions.at(lowercased(entry.first)) < 2; });
    for (const auto& [lemma, count] : own) lemmas[Lemmatiser::key(type.upos, lowercased(lemma))] += count;
  }
  std::erase_if(lexicon, [&](const auto& entry) {
    return entry.second.empty() || mentions.at(lowercased(entry.first.word)) < 2;
  });
  // Of two entries with one key the first counts, so rules that are already there win.
  names = extended(std::move(names), {{"lemma", lemmas.empty() && !cases.empty() ? Names{"\t"} : commonest(lemmas)},
                                      {"lemmaRule", rules},
                                      {"lemmaCase", cases},
                                      {"lemmaException", {}}});
  // From the general to the particular, which is the reverse of the order of looking up.
  addExceptions(names, lexicon, [](const Type& type) { return Lemmatiser::key(type.upos, lowercased(type.word)); });
  addExceptions(names, lexicon, [](const Type& type) { return Lemmatiser::key(type.tag, lowercased(type.word)); });
  addExceptions(names, lexicon, [](const Type& type) { return Lemmatiser::key(type.tag, type.word); });
}

}  // namespace featherparse::tagger
