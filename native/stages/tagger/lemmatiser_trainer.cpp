#include "stages/tagger/lemmatiser_trainer.h"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "batch/column.h"
#include "text/characters/addresses.h"
#include "text/characters/unicode.h"
#include "text/edit_script.h"

namespace featherparse::tagger {
namespace {

/// An ending keeps this many scripts at most, each with at least this share of its best one's words.
constexpr size_t kScriptsPerEnding = 3;
constexpr size_t kLeastShare = 30;
/// A script is productive if it gives this many lemmas.
constexpr size_t kLeastLemmas = 3;

/// A word in its plain spelling, with its tags.
struct Type {
  std::string word;
  LemmaTags tags;
  bool operator<(const Type& other) const { return std::tie(word, tags.tag) < std::tie(other.word, other.tags.tag); }
};
/// With the counts of their lemmas. Each has one vote, because unknown words resemble rare words and not common ones.
using Types = std::map<Type, Counts>;
using Votes = std::map<std::string, Counts>;

std::string winner(const Counts& counts) { return commonest(counts)[0]; }

/// The lemma of a misspelling or an abbreviation says nothing about other words.
bool isInflection(const LemmaTags& tags) {
  return tags.feats.find("Typo=Yes") == std::string::npos && tags.feats.find("Abbr=Yes") == std::string::npos;
}

/// For a tag and an ending, the productive scripts of its words. A script holds only for the ending that all its words
/// share, so that "stopped" and "dropped" teach nothing about "wiped".
Votes scriptsByEnding(const Types& types, const Counts& mentions, LetterCase letters, bool dropsVowels) {
  struct Use {
    std::set<std::string> lemmas;
    std::string_view ending;
  };
  std::map<std::string, Use> uses;
  std::deque<std::tuple<std::string, const LemmaTags*, std::string, bool>> edits;
  const auto keyOf = [&](std::string_view text) {
    return letters.lowered(dropsVowels ? Lemmatiser::unvowelled(text) : std::string(text));
  };
  for (const auto& [type, lemmas] : types) {
    const std::string lower = keyOf(type.word), lemma = keyOf(winner(lemmas));
    const auto script = EditScript::between(lower, lemma);
    if (!script || (!isInflection(type.tags) && lower != lemma)) continue;
    const bool isRepeated = mentions.at(letters.lowered(type.word)) > 1;
    const std::string_view word = std::get<0>(edits.emplace_back(lower, &type.tags, script->text(), isRepeated));
    Use& use = uses.try_emplace(script->text(), Use{{}, word}).first->second;
    use.lemmas.insert(lemma);
    while (!word.ends_with(use.ending)) use.ending.remove_prefix(firstPoints(use.ending, 1).size());
  }
  Votes votes;
  for (const auto& [word, tags, script, isRepeated] : edits) {
    const Use& use = uses.at(script);
    if (use.lemmas.size() < kLeastLemmas) continue;
    const size_t hidden = isRepeated ? 0 : firstPoints(word, 1).size();
    const std::string_view ending = lastPoints(std::string_view(word).substr(hidden), Lemmatiser::kMaxEnding);
    for (size_t at = 0; ending.size() - at >= std::min(use.ending.size(), ending.size()); nextPoint(ending, at)) {
      for (const std::string* name : {&tags->tag, &tags->upos})
        votes[Lemmatiser::key(*name, ending.substr(at))][script]++;
      if (at == ending.size()) break;
    }
  }
  return votes;
}

Names learnRules(const Votes& votes) {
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

/// From a UPOS and a lemma without its vowel marks, to the commonest lemma that has some.
Names learnVowels(const Counts& lemmas) {
  std::set<std::string> keys;
  Names entries;
  for (const std::string& name : commonest(lemmas)) {
    const std::string bare = Lemmatiser::unvowelled(name);
    if (bare != name && keys.insert(bare).second)
      entries.push_back(Dictionary::entry(bare, name.substr(name.find('\t') + 1)));
  }
  return entries;
}

/// The winner of each vote that it wins by at least `lead`.
Names winners(const Votes& votes, size_t lead) {
  Names entries;
  for (const auto& [key, counts] : votes) {
    const Names ranked = commonest(counts);
    if (counts.at(ranked[0]) >= lead + (ranked.size() > 1 ? counts.at(ranked[1]) : 0))
      entries.push_back(Dictionary::entry(key, ranked[0]));
  }
  return entries;
}

/// Where the treebank's conventions are not the lexicon's, as for the lemma of a participle that is an adjective.
Names learnSources(const Lemmatiser& lemmatiser, const Types& types) {
  Votes votes;
  for (const auto& [type, lemmas] : types) {
    const std::string word = lemmatiser.lowered(type.word), lemma = lemmatiser.lowered(winner(lemmas));
    const auto analysis = lemmatiser.find(word, type.tags).analysis;
    if (!analysis || (analysis->lemma == lemma) == (lemmatiser.byRules(word, type.tags) == lemma)) continue;
    for (const std::string& key : Lemmatiser::sourceKeys(word, type.tags, *analysis)) {
      if (!key.empty()) votes[key][std::string(analysis->lemma == lemma ? Lemmatiser::kLexicon : Lemmatiser::kRules)]++;
    }
  }
  return winners(votes, 2);
}

Names learnCases(const Lemmatiser& lemmatiser, const Types& types) {
  Votes votes;
  for (const auto& [type, lemmas] : types) {
    if (findAddress(type.word, 0).end == type.word.size()) continue;
    const auto finding = lemmatiser.find(lemmatiser.lowered(type.word), type.tags);
    const auto keys = Lemmatiser::caseKeys(casingOf(type.word), type.tags, finding);
    const std::string lemma = winner(lemmas),
                      lower = type.word.find(',') == lemma.npos ? lemmatiser.lowered(lemma) : finding.lemma;
    for (const auto how : Lemmatiser::kCases) {
      if (lemmatiser.recased(lower, type.word, how) != lemma) continue;
      for (const std::string& key : keys) votes[key][std::string(how)]++;
    }
  }
  return winners(votes, 0);
}

/// Without the ordinary words whose capitals come from a name, as in "Royal Navy". They say nothing of "royal".
Types withoutPartsOfNames(const Lemmatiser& lemmatiser, Types types) {
  std::erase_if(types, [&](const auto& entry) {
    const auto& [word, tags] = entry.first;
    if (casingOf(word) == Casing::kLower || casingOf(winner(entry.second)) == Casing::kLower) return false;
    const auto analysis = lemmatiser.find(lemmatiser.lowered(word), tags).analysis;
    return analysis && analysis->casing() == Casing::kLower && analysis->upos() == tags.upos;
  });
  return types;
}

/// Lists, under the key that `keyOf` gives, each group of types whose main lemma is not yet found.
template <class KeyOf>
void addExceptions(NameLists& names, const Types& types, const Counts& mentions, KeyOf keyOf) {
  const Lemmatiser lemmatiser(names);
  std::map<std::string, size_t> totals;
  Votes votes;
  std::set<std::pair<std::string, std::string>> missed;
  for (const auto& [type, lemmas] : types) {
    const std::string key = keyOf(type), found = lemmatiser.lemma(type.word, type.tags);
    for (const auto& [lemma, count] : lemmas) {
      votes[key][lemma] += count;
      totals[key] += count;
      if (lemma == found || mentions.at(lemmatiser.lowered(type.word)) < 2 ||
          mentions.at(lemmatiser.lowered(lemma)) < 2)
        continue;
      if (lemma == winner(lemmas)) missed.emplace(key, lemma);
    }
  }
  Names added;
  for (const auto& [key, lemma] : missed) {
    if (2 * votes[key][lemma] > totals[key]) added.push_back(Dictionary::entry(key, lemma));
  }
  Names& exceptions = names["lemmaException"];
  exceptions.insert(exceptions.begin(), added.begin(), added.end());
}

}  // namespace

void learnLemmas(NameLists& names, const std::vector<LemmaExample>& examples) {
  const LetterCase letters = Lemmatiser::letterCaseIn(names);
  Types types;
  // How many words of the data have a text as their form or lemma. A text that only one has is never stored.
  Counts mentions, lemmas;
  for (const auto& [form, tags, lemma] : examples) {
    for (const std::string& text : std::set{letters.lowered(plain(form)), letters.lowered(lemma)}) mentions[text]++;
    if (lemma != "_" && fitsColumn(lemma)) types[{plain(form), tags}][std::string(lemma)]++;
  }
  for (const auto& [type, own] : types) {
    for (const auto& [lemma, count] : own) {
      if (mentions.at(letters.lowered(lemma)) > 1)
        lemmas[Lemmatiser::key(type.tags.upos, letters.lowered(lemma))] += count;
    }
  }
  // A model that is being adapted keeps its way, which its rules follow.
  if (Names vowels = learnVowels(lemmas);
      names.contains("lemma") ? names.contains("lemmaVowels") : 4 * vowels.size() > lemmas.size())
    names = extended(std::move(names), {{"lemmaVowels", std::move(vowels)}});
  // An empty list would mean that the data has no lemmas.
  if (lemmas.empty() && !types.empty()) lemmas[""] = 1;

  // Of two entries with one key the first counts, so those that are already there win.
  const auto add = [&](const NameLists& more) { names = extended(std::move(names), more); };
  add({{"lemma", commonest(lemmas)},
       {"lemmaRule", learnRules(scriptsByEnding(types, mentions, letters, names.contains("lemmaVowels")))},
       {"lemmaFormat", {"2"}},
       {"lemmaSource", {}},
       {"lemmaCase", {}},
       {"lemmaException", {}}});
  add({{"lemmaSource", learnSources(Lemmatiser(names), types)}});
  add({{"lemmaCase", learnCases(Lemmatiser(names), types)}});
  const Types general = withoutPartsOfNames(Lemmatiser(names), types);
  // From the general to the particular, which is the reverse of the order of looking up.
  addExceptions(names, general, mentions,
                [&](const Type& type) { return Lemmatiser::key(type.tags.upos, letters.lowered(type.word)); });
  addExceptions(names, general, mentions,
                [&](const Type& type) { return Lemmatiser::key(type.tags.tag, letters.lowered(type.word)); });
  // Twice, because the entry for a word in lower case holds for its other spellings too.
  for (int round = 0; round < 2; round++)
    addExceptions(names, types, mentions, [](const Type& type) { return Lemmatiser::key(type.tags.tag, type.word); });
}

}  // namespace featherparse::tagger
