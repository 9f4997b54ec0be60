#include "stages/segmenter/trainer.h"

namespace featherparse::segmenter {
namespace {

constexpr size_t kLeastShapeCount = 5;
/// A pair seen n times is hidden with probability kPairDropout / (kPairDropout + n). Most pairs seen once must be
/// hidden, or the network would never join a pair that it does not know.
constexpr float kPairDropout = 2;

Counts countForms(const Corpus& corpus) {
  Counts counts;
  for (const GoldAtom& atom : corpus.atoms) counts[atom.keys.form]++;
  return counts;
}

/// Empty at the end of a paragraph.
std::string pairAt(const Corpus& corpus, size_t index) {
  const GoldAtom& atom = corpus.atoms[index];
  return atom.endsParagraph ? "" : pairName(atom.keys, atom.spaced, corpus.atoms[index + 1].keys);
}

Counts countPairs(const Corpus& corpus) {
  Counts counts;
  for (size_t i = 0; i < corpus.atoms.size(); i++) {
    if (corpus.atoms[i].boundary == kInsideToken && !corpus.atoms[i].endsParagraph) counts[pairAt(corpus, i)]++;
  }
  return counts;
}

NameLists chooseNames(const StageRecipe& recipe, const Corpus& corpus) {
  Counts shapes;
  for (const GoldAtom& atom : corpus.atoms) shapes[atom.keys.shapeName(atom.spaced)]++;
  NameLists names = {
      {"form", chooseForms(Spelling::kFolded, countForms(corpus), recipe.leastCount).vocabulary().names()},
      {"shape", commonest(shapes, kLeastShapeCount)},
      {"pair", commonest(countPairs(corpus))}};
  if (recipe.start) names = extended(recipe.start->names, names);
  names["split"] = learnSplits(corpus.splits, names["split"]);
  return names;
}

std::vector<SharedParts> sharedPartsOf(const Model& model) {
  std::vector<SharedParts> parts;
  for (const auto& table : model.shape().tables) {
    parts.push_back(table.name == "form" ? sharedAffixes(model.forms()) : SharedParts());
    if (table.name != "pair") continue;
    // All known pairs share one part.
    parts.back().resize(kFirstNamedSymbol);
    parts.back().resize(table.symbols, {0});
  }
  return parts;
}

}  // namespace

Trainer::Trainer(const Layout& layout, StageRecipe recipe, const Corpus& corpus, const Kernels& kernels)
    : recipe_(std::move(recipe)),
      names_(chooseNames(recipe_, corpus)),
      model_(layout, names_),
      network_(startingNetwork(model_, recipe_), sharedPartsOf(model_), recipe_.learning, kernels),
      random_(recipe_.learning.seed << 32 | 3),
      places_(Features::kReach) {
  Counts forms = countForms(corpus), pairs = countPairs(corpus);
  std::vector<size_t> examples;
  for (size_t i = 0; i < corpus.atoms.size(); i++) {
    const GoldAtom& atom = corpus.atoms[i];
    const AtomSymbols next = model_.symbolsOf(corpus.atoms[atom.endsParagraph ? i : i + 1].keys);
    const auto pair = pairs.find(pairAt(corpus, i));
    examples.push_back(places_.size());
    if (atom.boundary == kSentenceEnd && !atom.endsParagraph) sentenceEnds_.push_back(places_.size());
    places_.push_back({model_.recordOf(model_.symbolsOf(atom.keys), atom.spaced, atom.endsParagraph ? nullptr : &next),
                       {model_.forms().suffixSymbol(atom.keys.form), static_cast<uint32_t>(forms[atom.keys.form])},
                       pair == pairs.end() ? 0 : static_cast<uint32_t>(pair->second),
                       atom.boundary,
                       atom.splits,
                       atom.endsParagraph});
    if (!atom.endsParagraph) continue;
    // Each paragraph ends a token, so that training always makes progress.
    places_.back().boundary = kSentenceEnd;
    places_.resize(places_.size() + Features::kReach);
  }
  deck_ = Deck(std::move(examples));
}

void Trainer::extract(int32_t* symbols, size_t place, float exploration) {
  constexpr size_t kReach = Features::kReach;
  const bool isRemixed =
      places_[place].boundary == kSentenceEnd && !places_[place].endsParagraph && random_.chance(exploration);
  const size_t sequel = isRemixed ? sentenceEnds_[random_.below(sentenceEnds_.size())] : place;
  std::array<Record, 2 * kReach + 1> window;
  for (size_t i = 0; i < window.size(); i++) {
    const Place& source = places_[(i > kReach ? sequel : place) + i - kReach];
    Record& record = window[i] = source.record;
    if (record[kForm] == kAbsentSymbol) continue;
    if (random_.chance(source.form.chanceOfHiding(recipe_.formDropout))) record[kForm] = source.form.fallback;
    const TrainingForm pair{kUnknownSymbol, source.pairCount};
    if (source.pairCount > 0 && random_.chance(pair.chanceOfHiding(kPairDropout))) record[kPair] = pair.fallback;
  }
  model_.features().extract(symbols, &window[kReach]);
}

size_t Trainer::learnBatch(float rate, float exploration) {
  const size_t count = std::min(recipe_.learning.batchSize, deck_.size()), features = model_.features().size();
  symbols_.resize(count * features);
  std::vector<size_t> batch(count);
  for (size_t i = 0; i < count; i++) extract(&symbols_[i * features], batch[i] = deck_.deal(random_), exploration);
  network_.forward(symbols_.data(), count);
  size_t tokens = 0;
  for (size_t i = 0; i < count; i++) {
    const Place& place = places_[batch[i]];
    const auto teach = [&](Head head, size_t classes, size_t gold, bool matters) {
      float* const scores = network_.scores(head)[i];
      crossEntropyGradient(scores, classes, gold);
      if (!matters) std::fill_n(scores, classes, 0.0f);
    };
    teach(kBoundaryHead, kBoundaryCount, place.boundary, !place.endsParagraph);
    teach(kSplitHead, 2, place.splits, place.boundary != kInsideToken);
    tokens += place.boundary != kInsideToken;
  }
  network_.backward(rate);
  return tokens;
}

}  // namespace featherparse::segmenter
