#pragma once

#include "models/transition/corpus.h"
#include "nn/network_trainer.h"
#include "syntax/dynamic_oracle.h"

namespace featherparse::transition {

struct Recipe {
  Learning learning;
  /// A form seen fewer times is unknown.
  size_t leastCount = 2;
  /// A form seen n times is dropped with probability formDropout / (formDropout + n).
  float formDropout = 0;
  /// The chance that a word loses its tag, and that a whole sentence loses its FEATS.
  float tagDropout = 0;
  float featsDropout = 0;
  /// Factored arc-standard only: lift crossing arcs, and learn from the states that the network's own moves reach.
  bool dynamicOracle = false;
};

/// Each batch takes one move from each of `batchSize` sentences, and then makes those moves.
class Trainer {
 public:
  Trainer(Model model, Network start, const Recipe& recipe, const Batch& batch, std::span<const int32_t> heads,
          const Kernels& kernels);

  /// Trains until this many more sentences are done. `exploration` is the chance of following a wrong move.
  void learn(size_t sentences, float rate, float exploration);

  const Model& model() const { return model_; }
  NetworkTrainer& network() { return network_; }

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

  Model model_;
  Recipe recipe_;
  NetworkTrainer network_;
  Random random_;
  std::vector<TrainingSentence> sentences_;
  Deck<const TrainingSentence*> deck_;
  std::vector<Lane> lanes_;
  std::vector<int32_t> symbols_;
  /// Sentences still to finish. A batch may finish more than were asked for.
  ptrdiff_t owed_ = 0;
};

}  // namespace featherparse::transition
