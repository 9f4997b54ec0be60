#include "stages/tagger/trainer.h"

#include "nn/sequence/mlp.h"
#include "stages/form_counts.h"
#include "stages/tagger/lemmatiser_trainer.h"
#include "text/tags.h"

namespace featherparse::tagger {
namespace {

/// An affix or a shape gets a symbol if this many different forms have it.
constexpr size_t kLeastForms = 4;

using RightTags = std::map<std::string, std::vector<int32_t>>;

/// The tags of the model being adapted, each under its name without the columns that the data never fills.
RightTags knownTags(const StageRecipe& recipe, const Batch& batch) {
  bool hasXpos = false, hasFeats = false;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    hasXpos |= batch.column(word, Column::kXpos) != "_";
    hasFeats |= batch.column(word, Column::kFeats) != "_";
  }
  RightTags tags;
  int32_t symbol = kFirstNamedSymbol;
  for (const std::string& name : recipe.start ? tagsIn(recipe.start->names).names() : Names()) {
    const auto columns = split(name, '\t');
    tags[Tags::nameOf(Tags::nameOf(columns[0], hasXpos ? columns[1] : "_"), hasFeats ? columns[2] : "_")].push_back(
        symbol++);
  }
  return tags;
}

NameLists chooseNames(const Layout& layout, const StageRecipe& recipe, const Batch& batch, const RightTags& known,
                      const Names& newLexicon) {
  Counts forms, tags;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    forms[std::string(batch.column(word, Column::kForm))]++;
    if (batch.column(word, Column::kUpos) != "_" && !known.contains(tagOf(batch, word))) tags[tagOf(batch, word)]++;
  }
  const NameLists old =
      extended(recipe.start ? recipe.start->names : spellingListsFor(batch), {{"lexicon", newLexicon}});
  const Lexicon lexicon(old);
  const Spelling spelling = spellingIn(old);
  std::array<Counts, kAttributeCount> traits;
  for (const auto& [form, count] : forms) {
    const std::string key = formKey(form, spelling);
    for (size_t i = kShape; i < kAttributeCount; i++)
      traits[i][traitOf(static_cast<Attribute>(i), form, key, lexicon)]++;
  }
  const Counts keys = countForms(batch, spelling, recipe.sources);
  NameLists names = {{"form", chooseForms(spelling, keys, recipe.leastCount).vocabulary().names()},
                     {"tag", commonest(tags)}};
  for (size_t i = kShape; i < kAttributeCount; i++) {
    const std::string table(kAttributeNames[i]);
    names[table] = layout.reads(table) ? commonest(traits[i], kLeastForms) : Names();
  }
  return extended(old, names);
}

std::vector<SharedParts> sharedPartsOf(const Model& model) {
  std::vector<SharedParts> parts;
  for (const auto& table : model.shape().tables) {
    parts.push_back(table.name == "form"                           ? sharedAffixes(model.forms())
                    : table.name == kAttributeNames[kPossibleTags] ? sharedFeatures(model.possibleTags())
                    : table.name == "tag"                          ? sharedFeatures(model.tags())
                                                                   : SharedParts());
  }
  return parts;
}

}  // namespace

Trainer::Trainer(const Layout& layout, StageRecipe recipe, const Batch& batch, const Kernels& kernels,
                 const Names& lexicon)
    : recipe_(std::move(recipe)),
      rightTags_(knownTags(recipe_, batch)),
      names_(chooseNames(layout, recipe_, batch, rightTags_, lexicon)),
      model_(layout, names_),
      network_(startingNetwork(model_, recipe_), sharedPartsOf(model_), recipe_.learning, kernels),
      random_(recipe_.learning.seed << 32 | 2) {
  encode(batch);
  std::vector<const Sentence*> all;
  for (const Sentence& sentence : sentences_) all.push_back(&sentence);
  deck_ = Deck(std::move(all));
  lanes_.resize(std::min(recipe_.learning.batchSize, deck_.size()));
  for (Lane& lane : lanes_) startNext(lane);
}

void Trainer::encode(const Batch& batch) {
  const Spelling spelling = model_.forms().spelling();
  const Counts counts = countForms(batch, spelling);
  for (size_t index = 0; index < batch.sentenceCount(); index++) {
    Sentence& sentence = sentences_.emplace_back();
    for (size_t word = batch.firstWord(index), end = word + batch.length(index); word < end; word++) {
      const auto form = batch.column(word, Column::kForm);
      const std::string key = formKey(form, spelling);
      std::vector<int32_t>& right = rightTags_[tagOf(batch, word)];
      if (right.empty() && batch.column(word, Column::kUpos) != "_")
        right.push_back(model_.tags().find(tagOf(batch, word)));
      sentence.push_back(
          {model_.recordOf(form), {model_.forms().suffixSymbol(key), static_cast<uint32_t>(counts.at(key))}, &right});
    }
  }
  const Batch& sources = recipe_.sources ? *recipe_.sources : batch;
  std::vector<LemmaExample> lemmas;
  for (size_t word = 0; word < sources.wordCount(); word++) {
    const std::vector<int32_t>& right = rightTags_[tagOf(sources, word)];
    if (right.empty()) continue;
    lemmas.push_back({sources.column(word, Column::kForm), lemmaTagsOf(model_.tags(), right[0]),
                      sources.column(word, Column::kLemma)});
  }
  learnLemmas(names_, lemmas);
}

void Trainer::startNext(Lane& lane) {
  lane.sentence = deck_.deal(random_);
  lane.word = 0;
  lane.records.assign(Features::kReach, {});
  for (const Word& word : *lane.sentence) {
    Record& record = lane.records.emplace_back(word.record);
    if (random_.chance(word.form.chanceOfHiding(recipe_.formDropout))) record[kForm] = word.form.fallback;
  }
  lane.records.resize(lane.records.size() + Features::kReach);
}

size_t Trainer::learnBatch(float rate, float exploration) {
  const Features& features = model_.features();
  const auto current = [](Lane& lane) { return &lane.records[Features::kReach + lane.word]; };
  symbols_.resize(lanes_.size() * features.size());
  for (size_t i = 0; i < lanes_.size(); i++) features.extract(&symbols_[i * features.size()], current(lanes_[i]));
  network_.forward(symbols_.data(), lanes_.size());
  size_t finished = 0;
  for (size_t i = 0; i < lanes_.size(); i++) {
    Lane& lane = lanes_[i];
    const std::vector<int32_t>& right = *(*lane.sentence)[lane.word].rightTags;
    const bool explores = random_.chance(exploration) || right.empty();
    const float* const scores = network_.scores(Model::kUposHead)[i];
    (*current(lane))[kTag] = bestTag(i, explores ? model_.tagsOf(bestChoice(scores, 0, model_.uposCount())) : right);
    teach(i, right);
    if (++lane.word < lane.sentence->size()) continue;
    finished++;
    startNext(lane);
  }
  network_.backward(rate);
  return finished;
}

int32_t Trainer::bestTag(size_t example, const std::vector<int32_t>& tags) {
  const float* const scores = network_.scores(Model::headOf(model_.placeOf(tags[0]).upos))[example];
  return *std::max_element(tags.begin(), tags.end(), [&](int32_t a, int32_t b) {
    return scores[model_.placeOf(a).index] < scores[model_.placeOf(b).index];
  });
}

void Trainer::teach(size_t example, const std::vector<int32_t>& rightTags) {
  const bool known = !rightTags.empty();
  const size_t upos = known ? model_.placeOf(rightTags[0]).upos : 0;
  for (size_t head = 0; head <= model_.uposCount(); head++) {
    float* const scores = network_.scores(head)[example];
    const size_t classes = network_.scores(head).columns();
    if (known && head == Model::kUposHead) {
      crossEntropyGradient(scores, classes, upos);
    } else if (known && head == Model::headOf(upos)) {
      // The loss is −log of the probability of all the right tags together.
      std::vector<float> wanted;
      for (const int32_t tag : rightTags) wanted.push_back(scores[model_.placeOf(tag).index]);
      softmax(wanted.data(), wanted.size());
      softmax(scores, classes);
      for (size_t i = 0; i < wanted.size(); i++) scores[model_.placeOf(rightTags[i]).index] -= wanted[i];
    } else {
      std::fill_n(scores, classes, 0.0f);
    }
  }
}

}  // namespace featherparse::tagger
