#pragma once

#include "stages/stage_trainer.h"
#include "stages/transition/corpus.h"
#include "syntax/dynamic_oracle.h"

namespace featherparse::transition {

struct Recipe {
  StageRecipe stage;
  /// The chance that a sentence has its gold tags and not the tagger's.
  float goldTagShare = 1;
  /// The chance that a word loses its tag, and that a whole sentence loses its FEATS.
  float tagDropout = 0;
  float featsDropout = 0;
  /// Factored arc-standard only: lift crossing arcs, and learn from the states that the network's own moves reach.
  bool dynamicOracle = false;
};

/// Each batch takes one move from each of `batchSize` sentences, and then makes those moves.
class Trainer final : public StageTrainer {
 public:
  Trainer(const Settings& settings, Recipe recipe, const Treebank& treebank, const Kernels& kernels);

 private:
  struct Lane {
    Configuration state;
    const TrainingSentence* sentence = nullptr;
    /// Either the oracle leads, or the moves do.
    bool dynamic = false;
    DynamicOracle oracle;
    std::vector<Move> moves;
    size_t nextMove = 0;
  };

  bool hasExamples() const override { return !lanes_.empty(); }
  size_t learnBatch(float rate, float exploration) override;
  NameLists names() const override { return model_.names(); }
  NetworkTrainer& network() override { return network_; }

  bool followsOracle(const TrainingSentence& sentence) const;
  void startNext(Lane& lane);
  /// Passes over moves that teach nothing. Returns whether the sentence has more to teach.
  bool advance(Lane& lane) const;
  /// Each turns the scores of one example into their gradient, and returns the action to take.
  Action teachJoint(Lane& lane, size_t example);
  Action teachFactored(Lane& lane, size_t example, float exploration);
  /// A bit for each move that is right.
  unsigned rightMoves(Lane& lane) const;
  static int32_t goldLabel(const Lane& lane, Move move);

  Recipe recipe_;
  Model model_;
  NetworkTrainer network_;
  Random random_;
  std::vector<TrainingSentence> sentences_;
  Deck<const TrainingSentence*> deck_;
  std::vector<Lane> lanes_;
  std::vector<int32_t> symbols_;
};

}  // namespace featherparse::transition
