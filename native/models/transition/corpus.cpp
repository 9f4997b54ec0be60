#include "models/transition/corpus.h"

#include "text/unicode.h"

namespace featherparse::transition {
namespace {

/// The relation of a word whose own cannot be learned, such as the root's label on a word that is not the root.
constexpr char kUnspecifiedLabel[] = "dep";

std::string keyOf(std::string_view form, Spelling spelling) {
  std::string key(form);
  if (spelling == Spelling::kFolded) fold(key, form);
  return key;
}

Counts countForms(const Batch& batch, Spelling spelling) {
  Counts counts;
  for (size_t word = 0; word < batch.wordCount(); word++) counts[keyOf(batch.column(word, Column::kForm), spelling)]++;
  return counts;
}

Names chooseLabels(const Batch& batch, std::span<const int32_t> heads) {
  Counts ofRoots, ofOthers;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    (heads[word] == kRootNode ? ofRoots : ofOthers)[std::string(batch.column(word, Column::kDeprel))]++;
  }
  if (ofOthers.erase("root") > 0 || ofOthers.empty()) ofOthers[kUnspecifiedLabel]++;
  Names labels = commonest(ofOthers);
  labels.insert(labels.begin(), ofRoots.empty() ? "root" : commonest(ofRoots)[0]);
  return labels;
}

bool reads(const Settings& settings, Attribute attribute) {
  const FeatureTemplates features(settings.features);
  for (size_t feature = 0; feature < features.size(); feature++) {
    if (features.attribute(feature) == attribute) return true;
  }
  return false;
}

}  // namespace

NameLists chooseNames(const Settings& settings, const Batch& batch, std::span<const int32_t> heads, size_t leastCount) {
  if (heads.size() != batch.wordCount()) throw std::invalid_argument("every word needs a head");
  Counts upos, feats, tags;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    const auto itsUpos = batch.column(word, Column::kUpos), itsFeats = batch.column(word, Column::kFeats);
    upos[std::string(itsUpos)]++;
    feats[std::string(itsFeats)]++;
    tags[Tags::nameOf(itsUpos, itsFeats)]++;
  }
  for (const auto& entry : upos) tags[Tags::nameOf(entry.first, "_")]++;
  const auto ifRead = [&](Attribute attribute, const Counts& counts) {
    return reads(settings, attribute) ? commonest(counts) : Names();
  };
  const Forms forms = chooseForms(settings.spelling, countForms(batch, settings.spelling), leastCount);
  return {{"form", forms.vocabulary().names()},
          {"upos", ifRead(kUpos, upos)},
          {"feats", ifRead(kFeats, feats)},
          {"tag", ifRead(kTag, tags)},
          {"label", chooseLabels(batch, heads)}};
}

std::vector<TrainingSentence> encode(const Model& model, const Batch& batch, std::span<const int32_t> heads) {
  if (heads.size() != batch.wordCount()) throw std::invalid_argument("every word needs a head");
  const Forms& forms = model.forms();
  const Counts counts = countForms(batch, forms.spelling());
  const Names& allLabels = model.labels().names();
  const Vocabulary labels(Names(allLabels.begin() + 1, allLabels.end()), 1);

  std::vector<TrainingSentence> sentences(batch.sentenceCount());
  for (size_t index = 0; index < sentences.size(); index++) {
    TrainingSentence& sentence = sentences[index];
    sentence.heads.push_back(kNoNode);
    for (size_t word = batch.firstWord(index), end = word + batch.length(index); word < end; word++) {
      const auto form = batch.column(word, Column::kForm), upos = batch.column(word, Column::kUpos);
      const std::string key = keyOf(form, forms.spelling());
      const int32_t label = labels.find(batch.column(word, Column::kDeprel), labels.find(kUnspecifiedLabel, 1));
      sentence.heads.push_back(heads[word]);
      sentence.words.push_back({model.tagSymbols(upos, batch.column(word, Column::kFeats)), forms.suffixSymbol(key),
                                static_cast<uint32_t>(counts.at(key)), model.tags().symbol(upos, "_"),
                                sentence.heads.back() == kRootNode ? kRootLabel : label});
      sentence.words.back().symbols[kForm] = forms.symbol(form);
    }
    if (!isTree(sentence.heads)) throw std::invalid_argument("a training sentence is not a tree");
  }
  return sentences;
}

}  // namespace featherparse::transition
