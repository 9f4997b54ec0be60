#include "stages/segmenter/trainer.h"

#include "stages/segmenter/splitter.h"

namespace featherparse::segmenter {
namespace {

constexpr size_t kLeastShapeCount = 5;
/// A pair seen n times is hidden with probability kPairDropout / (kPairDropout + n), so that the network also joins
/// pairs that it does not know.
constexpr float kPairDropout = 1;
/// The chance that a hidden form takes its class with it.
constexpr float kClassDropout = 0.25;
/// How often each atom of the stock counts as seen.
constexpr size_t kStockCount = 40;

Counts countForms(const Corpus& corpus, const Names& stock) {
  Counts counts;
  for (const GoldAtom& atom : corpus.atoms) counts[atom.keys.form]++;
  std::vector<Atom> atoms;
  for (const std::string& text : stock) {
    findAtoms(atoms, text, true);
    for (const Atom& atom : atoms) counts[AtomKeys(text, atom).form] += kStockCount;
  }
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

/// Not so where words have spaces inside, or where sentences start without capitals and end without stops.
bool plainGapsOnlyEndTokens(const Corpus& corpus) {
  size_t sentences = 0, exceptions = 0;
  for (const GoldAtom& atom : corpus.atoms) {
    sentences += atom.boundary == kSentenceEnd;
    exceptions += atom.around.isPlain && atom.boundary != kTokenEnd;
  }
  return 25 * exceptions < sentences;
}

/// Nothing that the treebank has only once is named.
NameLists chooseNames(const Layout& layout, const StageRecipe& recipe, const Corpus& corpus, const Lessons& lessons) {
  Counts shapes;
  for (const Corpus* part : {&corpus, &lessons.invented}) {
    for (const GoldAtom& atom : part->atoms) shapes[atom.keys.shapeName(atom.spaced)]++;
  }
  const Forms forms =
      chooseForms(Spelling::kFolded, countForms(corpus, lessons.stock), std::max<size_t>(recipe.leastCount, 2));
  NameLists names = {{"form", forms.vocabulary().names()},
                     {"shape", commonest(shapes, kLeastShapeCount)},
                     {"pair", commonest(countPairs(corpus), 2)}};
  if (recipe.start) {
    names = extended(recipe.start->names, names);
  } else if (readsSurroundings(layout)) {
    names["word"] = lessons.wordClasses;
    names["skip"] = {"plain gaps"};
    if (layout.reads("place")) names["unspaced"] = lessons.unspacedWords;
  }
  if (readsSurroundings(layout) && !plainGapsOnlyEndTokens(corpus)) names["skip"].clear();
  const WordClasses words = Model(layout, names).words();
  if (Names clitics = recipe.start ? Names() : Clitics::learn(corpus.splits, words); !clitics.empty())
    names["clitic"] = std::move(clitics);
  const Names learned = learnSplits(corpus.splits, names["split"], words);
  names["split"] = withGiven(lessons.splitRules, learned);
  if (!names.contains("clitic")) names["split"] = withCommonWordsWhole(names["split"], lessons.rankedWords, words);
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

/// Empty for a model without unspaced words.
std::vector<Listing> listingsOf(const Corpus& corpus, const UnspacedWords& words) {
  if (words.empty()) return {};
  std::vector<Letter> letters;
  for (const GoldAtom& atom : corpus.atoms)
    letters.push_back({UnspacedWords::idOf(atom.keys.written), atom.spaced || atom.endsParagraph});
  std::vector<Listing> listings;
  std::vector<UnspacedWords::Border> borders;
  words.find(listings, letters, borders);
  return listings;
}

}  // namespace

Trainer::Trainer(const Layout& layout, StageRecipe recipe, const Corpus& corpus, const Kernels& kernels,
                 const Lessons& lessons)
    : recipe_(std::move(recipe)),
      names_(chooseNames(layout, recipe_, corpus, lessons)),
      model_(layout, names_),
      network_(startingNetwork(model_, recipe_), sharedPartsOf(model_), recipe_.learning, kernels),
      random_(recipe_.learning.seed << 32 | 3),
      places_(Features::kReach) {
  Counts forms = countForms(corpus, lessons.stock), pairs = countPairs(corpus);
  const Splitter splitter = Splitter::of(names_);
  std::vector<size_t> examples;
  for (const Corpus* part : {&corpus, &lessons.invented}) {
    const std::vector<Listing> listings = listingsOf(*part, model_.unspaced());
    for (size_t i = 0; i < part->atoms.size(); i++) {
      const GoldAtom& atom = part->atoms[i];
      const AtomSymbols own = model_.symbolsOf(atom.keys);
      const AtomSymbols next = atom.endsParagraph ? own : model_.symbolsOf(part->atoms[i + 1].keys);
      const auto pair = pairs.find(pairAt(*part, i));
      Place place{model_.recordOf(own, atom.spaced, atom.endsParagraph ? nullptr : &next, atom.around),
                  {model_.forms().suffixSymbol(atom.keys.form), static_cast<uint32_t>(forms[atom.keys.form])},
                  pair == pairs.end() ? 0 : static_cast<uint32_t>(pair->second),
                  atom.boundary};
      if (!listings.empty()) Model::addListing(place.record, listings[i]);
      const Split split = atom.token ? splitter.split(part->splits[*atom.token].token, model_.words()) : Split();
      if (!split.pieces.empty()) place.splits = part->splits[*atom.token].words.size() > 1;
      place.endsParagraph = atom.endsParagraph;
      place.mayRemix = part == &corpus && atom.boundary == kSentenceEnd && !atom.endsParagraph;
      place.isAbbreviation = place.record[kWord] != own.words[0];
      if (!(atom.around.isPlain && model_.skipsPlain()) || (place.splits && !split.isCertain))
        examples.push_back(places_.size());
      if (place.mayRemix) sentenceEnds_.push_back(places_.size());
      tokens_ += part == &corpus && (atom.boundary != kInsideToken || atom.endsParagraph);
      places_.push_back(place);
      if (atom.endsParagraph) places_.resize(places_.size() + Features::kReach);
    }
  }
  deck_ = Deck(std::move(examples));
}

void Trainer::extract(int32_t* symbols, size_t place, float exploration) {
  constexpr size_t kReach = Features::kReach;
  const bool isRemixed = places_[place].mayRemix && random_.chance(exploration);
  const size_t sequel = isRemixed ? sentenceEnds_[random_.below(sentenceEnds_.size())] : place;
  std::array<Record, 2 * kReach + 1> window;
  for (size_t i = 0; i < window.size(); i++) {
    const Place& source = places_[(i > kReach ? sequel : place) + i - kReach];
    Record& record = window[i] = source.record;
    if (record[kForm] == kAbsentSymbol) continue;
    if (random_.chance(source.form.chanceOfHiding(recipe_.formDropout))) {
      record[kForm] = source.form.fallback;
      if (!source.isAbbreviation && random_.chance(kClassDropout)) record[kWord] = kUnknownSymbol;
    }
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
  for (size_t i = 0; i < count; i++) {
    const Place& place = places_[batch[i]];
    const auto teach = [&](Head head, size_t classes, size_t gold, bool matters) {
      float* const scores = network_.scores(head)[i];
      crossEntropyGradient(scores, classes, gold);
      if (!matters) std::fill_n(scores, classes, 0.0f);
    };
    teach(kBoundaryHead, kBoundaryCount, place.boundary, !place.endsParagraph);
    teach(kSplitHead, 2, place.splits.value_or(false), place.splits.has_value());
  }
  network_.backward(rate);
  const size_t progress = progress_ + count * tokens_;
  progress_ = progress % deck_.size();
  return progress / deck_.size();
}

}  // namespace featherparse::segmenter
