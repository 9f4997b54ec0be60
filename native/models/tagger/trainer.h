#pragma once

#include "models/stage_trainer.h"
#include "models/tagger/model.h"
#include "text/batch.h"

namespace featherparse::tagger {

/// Each batch takes the next word of each of `batchSize` sentences. Words whose UPOS is "_" teach nothing.
class Trainer final : public StageTrainer {
 public:
  Trainer(const Layout& layout, StageRecipe recipe, const Batch& batch, const Kernels& kernels);

 private:
  struct Word {
    /// With the gold tag.
    Record record;
    TrainingForm form;
  };
  using Sentence = std::vector<Word>;
  struct Lane {
    const Sentence* sentence = nullptr;
    std::vector<Record> records;
    size_t word = 0;
  };

  bool hasExamples() const override { return !lanes_.empty(); }
  size_t learnBatch(float rate, float exploration) override;
  NameLists names() const override { return names_; }
  NetworkTrainer& network() override { return network_; }

  void encode(const Batch& batch);
  void startNext(Lane& lane);
  /// Turns the scores of one example into their gradient, and returns the tag that they chose.
  int32_t teach(size_t example, int32_t gold);

  StageRecipe recipe_;
  NameLists names_;
  Model model_;
  NetworkTrainer network_;
  Random random_;
  std::vector<Sentence> sentences_;
  Deck<const Sentence*> deck_;
  std::vector<Lane> lanes_;
  std::vector<int32_t> symbols_;
};

}  // namespace featherparse::tagger
