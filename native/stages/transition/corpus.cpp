#include "stages/transition/corpus.h"

#include "stages/form_counts.h"
#include "stages/transition/lifts.h"

namespace featherparse::transition {
namespace {

void checkSizes(const Treebank& treebank) {
  if (treebank.heads.size() != treebank.gold.wordCount() || treebank.heads.size() != treebank.retagged.wordCount()) {
    throw std::invalid_argument("the parts of the treebank differ in their words");
  }
}

WordSymbols symbolsOf(const Model& model, const Batch& batch, size_t word) {
  WordSymbols symbols = model.tagSymbols(batch.column(word, Column::kUpos), batch.column(word, Column::kFeats));
  symbols[kForm] = model.forms().symbol(batch.column(word, Column::kForm));
  return symbols;
}

/// Throws unless they are a tree.
Heads headsOf(const Treebank& treebank, size_t sentence) {
  const auto own = treebank.heads.subspan(treebank.gold.firstWord(sentence), treebank.gold.length(sentence));
  Heads heads(own.size() + 1, kNoNode);
  std::ranges::copy(own, heads.begin() + 1);
  if (!isTree(heads)) throw std::invalid_argument("a training sentence is not a tree");
  return heads;
}

/// The sentence's heads without crossing arcs. `mark` gets the index and the new label of each word that moved up.
template <class Mark>
Heads lifted(const Treebank& treebank, size_t sentence, Mark mark) {
  const Heads gold = headsOf(treebank, sentence);
  const Heads flat = gold.size() > kMaxDynamicLength ? gold : projectivise(gold);
  const auto labelOf = [&](size_t id) {
    return treebank.gold.column(treebank.gold.firstWord(sentence) + id - 1, Column::kDeprel);
  };
  for (size_t id = 1; id < gold.size(); id++) {
    if (flat[id] != gold[id]) mark(id - 1, liftedLabel(labelOf(id), labelOf(static_cast<size_t>(gold[id]))));
  }
  return flat;
}

/// Only those that are common enough to learn, and to be worth a wider output.
Names liftedLabels(const Treebank& treebank) {
  constexpr size_t kLeastCount = 4, kWordsEach = 10'000;
  Counts counts;
  for (size_t sentence = 0; sentence < treebank.gold.sentenceCount(); sentence++)
    lifted(treebank, sentence, [&](size_t, const std::string& label) { counts[label]++; });
  return commonest(counts, std::max(kLeastCount, treebank.gold.wordCount() / kWordsEach));
}

}  // namespace

NameLists chooseNames(const Settings& settings, const Treebank& treebank, const StageRecipe& recipe) {
  checkSizes(treebank);
  const Batch& batch = treebank.gold;
  Counts upos, feats, tags;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    const auto itsUpos = batch.column(word, Column::kUpos), itsFeats = batch.column(word, Column::kFeats);
    upos[std::string(itsUpos)]++;
    feats[std::string(itsFeats)]++;
    tags[Tags::nameOf(itsUpos, itsFeats)]++;
  }
  for (const auto& entry : upos) tags[Tags::nameOf(entry.first, "_")]++;
  const auto ifRead = [&](const char* table, const Counts& counts) {
    return settings.layout.reads(table) ? commonest(counts) : Names();
  };
  const Spelling spelling = spellingIn(recipe.start ? recipe.start->names : spellingListsFor(batch), settings.spelling);
  const Forms forms = chooseForms(spelling, countForms(batch, spelling, recipe.sources), recipe.leastCount);
  NameLists names = {{"form", forms.vocabulary().names()},
                     {"upos", ifRead("upos", upos)},
                     {"feats", ifRead("feats", feats)},
                     {"tag", ifRead("tag", tags)},
                     {"label", chooseLabels(batch, treebank.heads)}};
  if (settings.marksLifts) std::ranges::move(liftedLabels(treebank), std::back_inserter(names["label"]));
  if (spelling == Spelling::kTurkic) names[kTurkicList] = kTurkicLetters;
  return names;
}

std::vector<TrainingSentence> encode(const Model& model, const Treebank& treebank) {
  checkSizes(treebank);
  const Batch& batch = treebank.gold;
  const Forms& forms = model.forms();
  const Counts counts = countForms(batch, forms.spelling());
  const GoldLabels labels(model.labels().names());

  std::vector<TrainingSentence> sentences(batch.sentenceCount());
  for (size_t index = 0; index < sentences.size(); index++) {
    TrainingSentence& sentence = sentences[index];
    sentence.heads = headsOf(treebank, index);
    for (size_t word = batch.firstWord(index), end = word + batch.length(index); word < end; word++) {
      const std::string key = formKey(batch.column(word, Column::kForm), forms.spelling());
      sentence.words.push_back({symbolsOf(model, batch, word),
                                symbolsOf(model, treebank.retagged, word),
                                {forms.suffixSymbol(key), static_cast<uint32_t>(counts.at(key))},
                                model.tags().symbol(batch.column(word, Column::kUpos), "_"),
                                labels.find(batch.column(word, Column::kDeprel), treebank.heads[word])});
    }
    if (!model.settings().marksLifts) continue;
    sentence.heads = lifted(treebank, index, [&](size_t word, const std::string& label) {
      sentence.words[word].label = model.labels().find(label, sentence.words[word].label);
    });
  }
  return sentences;
}

}  // namespace featherparse::transition
