#include "stages/bilstm/corpus.h"

#include <unordered_set>

#include "nn/sequence/mlp.h"
#include "stages/tagger/columns.h"
#include "stages/tagger/lemmatiser_trainer.h"
#include "syntax/brackets.h"
#include "syntax/configuration.h"
#include "text/characters/spelling.h"

namespace featherparse::bilstm {
namespace {

/// A character seen in one word is unknown, which teaches the network what to do with a new one.
constexpr size_t kLeastCharacters = 2;

Heads treeOf(const Treebank& treebank, size_t sentence) {
  const Batch& batch = treebank.gold;
  if (treebank.heads.size() != batch.wordCount()) throw std::invalid_argument("each word needs a head");
  if (batch.length(sentence) > kMaxWords) throw std::invalid_argument("a training sentence is too long");
  const auto own = treebank.heads.subspan(batch.firstWord(sentence), batch.length(sentence));
  Heads heads(own.size() + 1, kNoNode);
  std::copy(own.begin(), own.end(), heads.begin() + 1);
  if (!isTree(heads)) throw std::invalid_argument("a training sentence is not a tree");
  return heads;
}

bool isTagged(const Batch& batch, size_t word) { return batch.column(word, Column::kUpos) != "_"; }

void addLemmas(NameLists& names, const Batch& batch) {
  const Vocabulary tags = tagger::tagsIn(names);
  std::vector<tagger::LemmaExample> examples;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    const int32_t tag = tags.find(tagger::tagOf(batch, word));
    if (!isTagged(batch, word) || tag == Vocabulary::kMissing) continue;
    examples.push_back(
        {batch.column(word, Column::kForm), tagger::lemmaTagsOf(tags, tag), batch.column(word, Column::kLemma)});
  }
  tagger::learnLemmas(names, examples);
}

}  // namespace

NameLists chooseNames(const Settings& settings, const Treebank& treebank, size_t leastCount, const Names& vectorWords,
                      const NameLists& known) {
  const Batch& batch = treebank.gold;
  if (batch.sentenceCount() == 0) throw std::invalid_argument("there is nothing to learn from");
  const Lexicon lexicon(extended(known, {{"lexicon", treebank.lexicon}}));
  Counts characters, brackets, tags;
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    for (const std::string& label : encodeBrackets(treeOf(treebank, sentence))) brackets[label]++;
  }
  const Batch& sources = treebank.sources ? *treebank.sources : batch;
  for (size_t word = 0; word < sources.wordCount(); word++) {
    const Names spelled = charactersOf(sources.column(word, Column::kForm), settings.decoder, lexicon);
    for (const std::string& one : std::unordered_set(spelled.begin(), spelled.end())) characters[one]++;
  }
  for (size_t word = 0; word < batch.wordCount(); word++) {
    if (isTagged(batch, word)) tags[tagger::tagOf(batch, word)]++;
  }
  Names forms = commonest(treebank.formCounts, leastCount);
  std::unordered_set<std::string> listed(forms.begin(), forms.end());
  for (const std::string& word : vectorWords) {
    if (const auto [key, isNew] = listed.insert(folded(word)); isNew) forms.push_back(*key);
  }

  NameLists names = {{"form", std::move(forms)},
                     {"character", commonest(characters, kLeastCharacters)},
                     {"label", chooseLabels(batch, treebank.heads)}};
  if (settings.decoder == Decoder::kLabelling) names["bracket"] = commonest(brackets);
  if (settings.tagSize > 0) names["tag"] = commonest(tags);
  if (settings.tagSize > 0) names["lexicon"] = treebank.lexicon;
  if (!known.empty()) {
    // The root keeps the label that it had.
    names["label"].erase(names["label"].begin());
    names = extended(known, names);
  }
  if (settings.tagSize > 0) addLemmas(names, sources);
  return names;
}

Corpus encode(const Model& model, const Treebank& treebank) {
  const Batch& batch = treebank.gold;
  const Counts& counts = treebank.formCounts;
  const GoldLabels labels(model.labels().names());
  std::unordered_map<std::string_view, size_t> spellings;
  Corpus corpus;
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    const Names brackets = encodeBrackets(treeOf(treebank, sentence));
    auto& words = corpus.sentences.emplace_back();
    for (size_t i = 0; i < batch.length(sentence); i++) {
      const size_t word = batch.firstWord(sentence) + i;
      const std::string_view form = batch.column(word, Column::kForm);
      const auto [spelling, isNew] = spellings.try_emplace(form, spellings.size());
      if (isNew) corpus.spellings.push_back({model.formSymbol(form), counts.at(folded(form)), model.spell(form)});
      const int32_t head = treebank.heads[word], tag = model.tags().find(tagger::tagOf(batch, word));
      words.push_back({spelling->second, head, labels.find(batch.column(word, Column::kDeprel), head),
                       model.brackets().find(brackets[i], Classifier::kNoClass),
                       tag == Vocabulary::kMissing ? Classifier::kNoClass : tag - kFirstNamedSymbol});
    }
  }
  return corpus;
}

}  // namespace featherparse::bilstm
