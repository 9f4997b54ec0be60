#include "stages/transition/trainer.h"

#include <cmath>

namespace featherparse::transition {
namespace {

constexpr unsigned bitOf(Move move) { return 1u << static_cast<unsigned>(move); }

std::vector<SharedParts> sharedPartsOf(const Model& model) {
  std::vector<SharedParts> parts;
  for (const auto& table : model.shape().tables) {
    parts.push_back(table.name == "form"  ? sharedAffixes(model.forms())
                    : table.name == "tag" ? sharedFeatures(model.tags().vocabulary())
                                          : SharedParts());
  }
  return parts;
}

NameLists namesFor(const Settings& settings, const StageRecipe& recipe, const Treebank& treebank) {
  NameLists names = chooseNames(settings, treebank, recipe);
  if (!recipe.start) return names;
  // The root keeps the label that it has.
  names["label"].erase(names["label"].begin());
  return extended(recipe.start->names, names);
}

/// The highest scored of the moves whose bits are set.
Move bestMove(const float* scores, unsigned moves) {
  size_t best = static_cast<size_t>(std::countr_zero(moves));
  for (size_t move = best + 1; move < kMoveCount; move++) {
    if (moves >> move & 1 && scores[move] > scores[best]) best = move;
  }
  return static_cast<Move>(best);
}

/// A softmax over the moves whose bits are set; the others get zero.
std::array<float, kMoveCount> softmaxOver(const float* scores, unsigned moves) {
  std::array<float, kMoveCount> shares;
  for (size_t move = 0; move < kMoveCount; move++) shares[move] = moves >> move & 1 ? scores[move] : -INFINITY;
  softmax(shares.data(), kMoveCount);
  return shares;
}

}  // namespace

Trainer::Trainer(const Settings& settings, Recipe recipe, const Treebank& treebank, const Kernels& kernels)
    : recipe_(std::move(recipe)),
      model_(settings, namesFor(settings, recipe_.stage, treebank)),
      network_(startingNetwork(model_, recipe_.stage), sharedPartsOf(model_), recipe_.stage.learning, kernels),
      random_(recipe_.stage.learning.seed << 32 | 1),
      sentences_(encode(model_, treebank)) {
  std::vector<const TrainingSentence*> useful;
  for (TrainingSentence& sentence : sentences_) {
    if (followsOracle(sentence)) sentence.heads = projectivise(std::move(sentence.heads));
    if (sentence.words.size() > 1 || model_.settings().output == Output::kJoint) useful.push_back(&sentence);
  }
  deck_ = Deck(std::move(useful));
  lanes_.resize(std::min(recipe_.stage.learning.batchSize, deck_.size()));
  for (Lane& lane : lanes_) startNext(lane);
}

bool Trainer::followsOracle(const TrainingSentence& sentence) const {
  const Settings& settings = model_.settings();
  return recipe_.dynamicOracle && settings.system == System::kArcStandard && settings.output == Output::kFactored &&
         sentence.words.size() <= kMaxDynamicLength;
}

void Trainer::startNext(Lane& lane) {
  const TrainingSentence& sentence = *(lane.sentence = deck_.deal(random_));
  const bool hasGoldTags = random_.chance(recipe_.goldTagShare);
  const bool dropsFeats = random_.chance(recipe_.featsDropout);
  start(lane.state, sentence.words.size(), [&](size_t index) {
    const TrainingWord& word = sentence.words[index];
    WordSymbols symbols = hasGoldTags ? word.gold : word.retagged;
    if (random_.chance(word.form.chanceOfHiding(recipe_.stage.formDropout))) symbols[kForm] = word.form.fallback;
    if (dropsFeats) symbols[kTag] = word.bareTag;
    if (random_.chance(recipe_.tagDropout)) symbols[kUpos] = symbols[kFeats] = symbols[kTag] = kUnknownSymbol;
    return symbols;
  });
  lane.dynamic = followsOracle(sentence);
  if (lane.dynamic) {
    lane.oracle.reset(sentence.heads);
  } else {
    lane.moves = oracleMoves(sentence.heads, model_.settings().system);
    lane.nextMove = 0;
  }
  advance(lane);
}

bool Trainer::advance(Lane& lane) const {
  if (lane.dynamic) {
    lane.state.skipForcedMoves(labelSymbol(kRootLabel));
    return !lane.state.finished();
  }
  // The paper's network learns every move, forced or not.
  while (model_.settings().output == Output::kFactored && lane.nextMove < lane.moves.size() && lane.state.forced()) {
    lane.state.perform(lane.moves[lane.nextMove++], labelSymbol(kRootLabel));
  }
  return lane.nextMove < lane.moves.size();
}

size_t Trainer::learnBatch(float rate, float exploration) {
  const FeatureTemplates& features = model_.features();
  const bool joint = model_.settings().output == Output::kJoint;
  symbols_.resize(lanes_.size() * features.size());
  std::vector<Configuration*> states;
  for (Lane& lane : lanes_) states.push_back(&lane.state);
  features.extract(symbols_.data(), states);
  network_.forward(symbols_.data(), lanes_.size());
  size_t finished = 0;
  for (size_t i = 0; i < lanes_.size(); i++) {
    Lane& lane = lanes_[i];
    const Action action = joint ? teachJoint(lane, i) : teachFactored(lane, i, exploration);
    lane.state.perform(action.move, labelSymbol(action.label));
    lane.nextMove++;
    if (advance(lane)) continue;
    finished++;
    startNext(lane);
  }
  network_.backward(rate);
  return finished;
}

int32_t Trainer::goldLabel(const Lane& lane, Move move) {
  if (move != Move::kLeftArc && move != Move::kRightArc) return 0;
  return lane.sentence->words[static_cast<size_t>(lane.state.stack(move == Move::kLeftArc)) - 1].label;
}

Action Trainer::teachJoint(Lane& lane, size_t example) {
  const Move move = lane.moves[lane.nextMove];
  const Action gold{move, goldLabel(lane, move)};
  Matrix& scores = network_.scores(0);
  crossEntropyGradient(scores[example], scores.columns(), Model::jointClass(gold));
  return gold;
}

unsigned Trainer::rightMoves(Lane& lane) const {
  if (!lane.dynamic) return bitOf(lane.moves[lane.nextMove]);
  const std::array<int32_t, 3> gains = lane.oracle.gains(lane.state);
  const int32_t most = *std::max_element(gains.begin(), gains.end());
  unsigned moves = 0;
  for (size_t move = 0; move < gains.size(); move++) moves |= unsigned{gains[move] == most} << move;
  // A gold left arc could wait, but features say more about a word that has its children.
  const bool leftIsGold = lane.sentence->heads[static_cast<size_t>(lane.state.stack(1))] == lane.state.stack(0);
  return leftIsGold && moves & bitOf(Move::kLeftArc) ? bitOf(Move::kLeftArc) : moves;
}

Action Trainer::teachFactored(Lane& lane, size_t example, float exploration) {
  unsigned legal = bitOf(Move::kLeftArc) | bitOf(Move::kRightArc);
  if (lane.state.allows(Move::kShift)) legal |= bitOf(Move::kShift);
  if (model_.settings().system == System::kSwap && lane.state.allows(Move::kSwap)) legal |= bitOf(Move::kSwap);
  const unsigned right = rightMoves(lane);
  const bool explores = lane.dynamic && random_.chance(exploration);

  // The loss is −log of the probability of all the right moves together.
  float* const scores = network_.scores(kMoveHead)[example];
  Action action{bestMove(scores, explores ? legal : right), 0};
  const auto predicted = softmaxOver(scores, legal), wanted = softmaxOver(scores, right);
  for (size_t move = 0; move < kMoveCount; move++) scores[move] = predicted[move] - wanted[move];

  for (const Move arc : {Move::kLeftArc, Move::kRightArc}) {
    Matrix& head = network_.scores(arc == Move::kLeftArc ? kLeftLabelHead : kRightLabelHead);
    float* const labelScores = head[example];
    const int32_t gold = goldLabel(lane, arc);
    if (action.move == arc) {
      const auto best = std::max_element(labelScores, labelScores + head.columns()) - labelScores;
      action.label = explores || gold == kRootLabel ? 1 + static_cast<int32_t>(best) : gold;
    }
    if (right & bitOf(arc) && gold != kRootLabel) {
      crossEntropyGradient(labelScores, head.columns(), static_cast<size_t>(gold) - 1);
    } else {
      std::fill_n(labelScores, head.columns(), 0.0f);
    }
  }
  return action;
}

}  // namespace featherparse::transition
