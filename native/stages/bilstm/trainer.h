#pragma once

#include "nn/sequence/adam.h"
#include "stages/bilstm/corpus.h"
#include "stages/bilstm/network.h"
#include "stages/stage.h"

namespace featherparse::bilstm {

struct Recipe {
  uint64_t seed = 1;
  /// A batch has as many words as this many sentences of the mean length.
  size_t batchSize = 32;
  /// A rarer form shares the unknown form's trained vector.
  size_t leastCount = 2;
  /// A form seen n times is hidden with probability formDropout / (formDropout + n).
  float formDropout = 0;
  /// The chance that a form seen once is hidden.
  float singletonDropout = 0;
  /// Of a word's whole vector, and apart from it of its spelling's.
  float inputDropout = 0.33f;
  float dropout = 0.33f;
  AdamSettings adam;
};

/// Pretrained word vectors, [words × wordSize].
struct Vectors {
  Names words;
  std::span<const float> values;
};

/// Trains batch by batch. All that is random about a batch follows from the seed and the batch's place, so the
/// optimiser's state is all that a resumed run needs.
class Trainer final : public Learner {
 public:
  /// `start` is null, or the weights to train on from.
  Trainer(const Settings& settings, const Recipe& recipe, const Treebank& treebank, const Vectors& vectors,
          const Weights* start, size_t threads, const Kernels& kernels);

  size_t batchCount() const override { return batchStarts_.size() - 1; }
  double learn(const Step& step) override;
  Weights snapshot() override;
  std::vector<float> save() const override { return adam_->save(); }
  void restore(std::span<const float> state) override { adam_->restore(state); }

 private:
  void fillWordTable(const Vectors& vectors, size_t knownRows);
  void cutBatches();
  void shuffleFor(size_t epoch);
  void gather(size_t batch, Random& random);
  Input::Word wordOf(const WordType& spelling, size_t place, Random& random) const;

  Recipe recipe_;
  NameLists names_;
  Model model_;
  Corpus corpus_;
  Team team_;
  Compute compute_;
  Parameters parameters_;
  Network network_;
  std::optional<Adam> adam_;
  /// For each form, whether its row stays as it is and the unknown form's row is added to it.
  std::vector<bool> frozen_;

  /// Sentences from the shortest to the longest, and where batches start among them.
  std::vector<size_t> byLength_;
  std::vector<size_t> batchStarts_;
  std::vector<size_t> batchOrder_;
  std::optional<size_t> shuffledEpoch_;

  Noise noise_;
  Input input_;
  Gold gold_;
  Network::Tape tape_;
};

}  // namespace featherparse::bilstm
