#pragma once

#include "stages/segmenter/corpus.h"
#include "stages/stage_trainer.h"

namespace featherparse::segmenter {

/// Each batch takes atoms at random from the whole text. Progress is counted in tokens, not sentences. `exploration` is
/// the chance that a sentence end is followed by the start of some other sentence, which multiplies the rare examples.
class Trainer final : public StageTrainer {
 public:
  Trainer(const Layout& layout, StageRecipe recipe, const Corpus& corpus, const Kernels& kernels);

 private:
  /// An atom, or padding between paragraphs.
  struct Place {
    Record record{};
    TrainingForm form{};
    uint32_t pairCount = 0;
    Boundary boundary = kInsideToken;
    bool splits = false;
    bool endsParagraph = false;
  };

  bool hasExamples() const override { return deck_.size() > 0; }
  size_t learnBatch(float rate, float exploration) override;
  NameLists names() const override { return names_; }
  NetworkTrainer& network() override { return network_; }

  void extract(int32_t* symbols, size_t place, float exploration);

  StageRecipe recipe_;
  NameLists names_;
  Model model_;
  NetworkTrainer network_;
  Random random_;
  std::vector<Place> places_;
  /// The ends of sentences inside paragraphs.
  std::vector<size_t> sentenceEnds_;
  Deck<size_t> deck_;
  std::vector<int32_t> symbols_;
};

}  // namespace featherparse::segmenter
