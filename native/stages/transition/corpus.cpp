#include "stages/transition/corpus.h"

#include "stages/form_counts.h"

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
    sentence.heads.push_back(kNoNode);
    for (size_t word = batch.firstWord(index), end = word + batch.length(index); word < end; word++) {
      const std::string key = formKey(batch.column(word, Column::kForm), forms.spelling());
      sentence.heads.push_back(treebank.heads[word]);
      sentence.words.push_back({symbolsOf(model, batch, word),
                                symbolsOf(model, treebank.retagged, word),
                                {forms.suffixSymbol(key), static_cast<uint32_t>(counts.at(key))},
                                model.tags().symbol(batch.column(word, Column::kUpos), "_"),
                                labels.find(batch.column(word, Column::kDeprel), sentence.heads.back())});
    }
    if (!isTree(sentence.heads)) throw std::invalid_argument("a training sentence is not a tree");
  }
  return sentences;
}

}  // namespace featherparse::transition
