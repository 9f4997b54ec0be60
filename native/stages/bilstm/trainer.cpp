#include "stages/bilstm/trainer.h"

#include <cmath>
#include <numeric>

#include "kernels/dispatch.h"

namespace featherparse::bilstm {
namespace {

constexpr size_t kMaxThreads = 256;

const Recipe& checked(const Recipe& recipe) {
  const auto isShare = [](float value) { return value >= 0 && value < 1; };
  const bool sound = recipe.batchSize > 0 && isShare(recipe.dropout) && isShare(recipe.inputDropout) &&
                     isShare(recipe.adam.beta1) && isShare(recipe.adam.beta2) && recipe.adam.epsilon > 0;
  if (!sound) throw std::invalid_argument("the recipe has a value out of range");
  return recipe;
}

/// Loads the weights as a parser would, since growing them would fill in whatever is missing.
NameLists checkedNames(const Settings& settings, const Weights* start) {
  if (!start) return {};
  Parameters stored(start->tensors);
  const Network network(Model(settings, start->names), stored);
  return start->names;
}

uint64_t seedOf(uint64_t seed, uint64_t part) { return Random(Random(seed).bits() ^ part).bits(); }

double deviationOf(std::span<const float> values) {
  double sum = 0, squares = 0;
  for (const double value : values) sum += value, squares += value * value;
  const auto count = static_cast<double>(std::max<size_t>(values.size(), 1));
  return std::sqrt(std::max(squares / count - sum / count * sum / count, 0.0));
}

}  // namespace

Trainer::Trainer(const Settings& settings, const Recipe& recipe, const Treebank& treebank, const Vectors& vectors,
                 const Weights* start, size_t threads, const Kernels& kernels)
    : recipe_(checked(recipe)),
      names_(chooseNames(settings, treebank, recipe.leastCount, vectors.words, checkedNames(settings, start))),
      model_(settings, names_),
      corpus_(encode(model_, treebank)),
      team_(std::min(threads, kMaxThreads)),
      compute_(kernels, pairKernelsFor(kernels), &team_),
      parameters_(recipe.seed, start ? &start->tensors : nullptr, kernels),
      network_(model_, parameters_),
      noise_(recipe.dropout, recipe.inputDropout, recipe.seed + 1) {
  fillWordTable(vectors, kFirstNamedSymbol + (start ? namesIn(start->names, "form").size() : 0));
  adam_.emplace(parameters_, recipe.adam);
  cutBatches();
}

void Trainer::fillWordTable(const Vectors& vectors, size_t knownRows) {
  Table& table = network_.words();
  Matrix& rows = table.value;
  const size_t size = rows.columns();
  if (vectors.values.size() != vectors.words.size() * size)
    throw std::invalid_argument("the vectors have another size");
  const double deviation = deviationOf(vectors.values);
  if (!std::isfinite(deviation)) throw std::invalid_argument("a vector is not finite");
  const auto scale = static_cast<float>(deviation > 0 ? 1 / deviation : 1);
  // Backwards, so that of the words that fold alike the first wins.
  for (size_t i = vectors.words.size(); i-- > 0;) {
    const auto row = static_cast<size_t>(model_.formSymbol(vectors.words[i]));
    for (size_t k = 0; row >= knownRows && k < size; k++) rows[row][k] = scale * vectors.values[i * size + k];
  }

  frozen_.assign(rows.rows(), true);
  std::fill_n(frozen_.begin(), kFirstNamedSymbol, false);
  table.trainedRows = kFirstNamedSymbol;
  for (const WordType& spelling : corpus_.spellings) {
    if (spelling.count < recipe_.leastCount) continue;
    frozen_[static_cast<size_t>(spelling.form)] = false;
    table.trainedRows = std::max(table.trainedRows, static_cast<size_t>(spelling.form) + 1);
  }
  // A stored row is a whole vector, and a frozen one lacks the unknown form's share.
  for (size_t row = kFirstNamedSymbol; row < rows.rows(); row++) {
    const float share = static_cast<float>(row >= knownRows) - static_cast<float>(frozen_[row]);
    compute_.kernels.addScaled(rows[row], rows[kUnknownSymbol], share, size);
  }
}

void Trainer::cutBatches() {
  std::vector<size_t> lengths;
  for (const auto& sentence : corpus_.sentences) lengths.push_back(sentence.size());
  std::sort(lengths.begin(), lengths.end());
  const size_t words = std::accumulate(lengths.begin(), lengths.end(), size_t{0});
  const size_t wanted = (lengths.size() + recipe_.batchSize - 1) / recipe_.batchSize;
  batchStarts_ = {0};
  for (size_t i = 0, before = 0; i < lengths.size(); before += lengths[i++]) {
    if ((before + lengths[i]) * wanted / words > before * wanted / words) batchStarts_.push_back(i + 1);
  }
}

void Trainer::shuffleFor(size_t epoch) {
  Random random(seedOf(recipe_.seed, ~uint64_t{epoch}));
  byLength_.resize(corpus_.sentences.size());
  batchOrder_.resize(batchCount());
  for (auto* order : {&byLength_, &batchOrder_}) {
    std::iota(order->begin(), order->end(), size_t{0});
    random.shuffle(*order);
  }
  std::stable_sort(byLength_.begin(), byLength_.end(),
                   [&](size_t a, size_t b) { return corpus_.sentences[a].size() < corpus_.sentences[b].size(); });
  shuffledEpoch_ = epoch;
}

Input::Word Trainer::wordOf(const WordType& spelling, size_t place, Random& random) const {
  const float hiding = recipe_.formDropout / (recipe_.formDropout + static_cast<float>(spelling.count));
  if (random.chance(hiding) || (spelling.count == 1 && random.chance(recipe_.singletonDropout))) {
    return {kUnknownSymbol, kAbsentSymbol, place};
  }
  if (frozen_[static_cast<size_t>(spelling.form)]) return {kUnknownSymbol, spelling.form, place};
  return {spelling.form, kAbsentSymbol, place};
}

void Trainer::gather(size_t batch, Random& random) {
  input_.clear();
  gold_ = {};
  const auto addGold = [&](const TrainingWord& word) {
    gold_.heads.push_back(word.head);
    gold_.labels.push_back(word.label);
    gold_.brackets.push_back(word.bracket);
    gold_.tags.push_back(word.tag);
  };
  constexpr int32_t kNone = Classifier::kNoClass;
  std::unordered_map<size_t, size_t> places;
  for (size_t i = batchStarts_[batch]; i < batchStarts_[batch + 1]; i++) {
    const auto& sentence = corpus_.sentences[byLength_[i]];
    input_.beginSentence(sentence.size());
    addGold({0, kNone, kNone, kNone, kNone});
    for (const TrainingWord& word : sentence) {
      const WordType& spelling = corpus_.spellings[word.spelling];
      const auto [place, isNew] = places.try_emplace(word.spelling);
      if (isNew) place->second = input_.addSpelling(spelling.characters);
      input_.words.push_back(wordOf(spelling, place->second, random));
      addGold(word);
    }
  }
  gold_.weight = 1 / static_cast<float>(input_.sentences.rows() - input_.sentences.count());
}

double Trainer::learn(const Step& step) {
  const size_t epoch = step.epoch, batch = step.batch;
  if (batch >= batchCount()) throw std::invalid_argument("an epoch has no such batch");
  const FlushDenormals flushing;
  if (shuffledEpoch_ != epoch) shuffleFor(epoch);
  const size_t update = epoch * batchCount() + batch + 1;
  Random random(seedOf(recipe_.seed, update));
  gather(batchOrder_[batch], random);
  noise_.restart(random.bits());
  parameters_.prepare(Use::kTraining, compute_);
  const double loss = network_.learn(input_, gold_, noise_, tape_, compute_);
  adam_->update(update, step.rate, compute_);
  if (step.averaging > 0) adam_->average(step.averaging);
  return loss;
}

Weights Trainer::snapshot() {
  Weights weights{names_, adam_->averaged()};
  float* const rows = weights.tensors.at("form").values.data();
  const size_t size = model_.settings().wordSize;
  for (size_t row = 0; row < frozen_.size(); row++) {
    if (frozen_[row]) compute_.kernels.addScaled(rows + row * size, rows + kUnknownSymbol * size, 1, size);
  }
  return weights;
}

}  // namespace featherparse::bilstm
