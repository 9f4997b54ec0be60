#pragma once

#include "batch/batch.h"
#include "stages/stage_trainer.h"
#include "stages/tagger/model.h"

namespace featherparse::tagger {

/// Each batch takes the next word of each of `batchSize` sentences. Words whose UPOS is "_" teach nothing.
/// If a model is adapted to data without XPOS or without FEATS, each of its tags that agrees with the rest is right.
class Trainer final : public StageTrainer {
 public:
  Trainer(const Layout& layout, StageRecipe recipe, const Batch& batch, const Kernels& kernels,
          const Names& lexicon = {});

 private:
  struct Word {
    Record record;
    TrainingForm form;
    /// All of one UPOS; none if that is "_".
    const std::vector<int32_t>* rightTags;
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
  /// The best scored of one UPOS's tags.
  int32_t bestTag(size_t example, const std::vector<int32_t>& tags);
  /// Turns the scores of one example into their gradient.
  void teach(size_t example, const std::vector<int32_t>& rightTags);

  StageRecipe recipe_;
  /// By the tag as the data has it.
  std::map<std::string, std::vector<int32_t>> rightTags_;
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
