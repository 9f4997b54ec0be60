#pragma once

#include "stages/segmenter/corpus.h"
#include "stages/stage_trainer.h"

namespace featherparse::segmenter {

/// What a segmenter learns from besides the treebank.
struct Lessons {
  /// Made from the treebank's words, so it adds no name to the model.
  Corpus invented;
  /// Texts that are nobody's secret, whose atoms the model may name.
  Names stock;
  Names wordClasses;
  Names splitRules;
  Names unspacedWords;
  /// The words of the classes, the commonest first.
  Names rankedWords;
};

/// Each batch takes atoms at random from the whole text. A pass over them counts as the treebank's tokens.
/// `exploration` is the chance that a sentence end is followed by the start of some other sentence, which multiplies
/// the rare examples.
class Trainer final : public StageTrainer {
 public:
  Trainer(const Layout& layout, StageRecipe recipe, const Corpus& corpus, const Kernels& kernels,
          const Lessons& lessons = {});

 private:
  /// An atom, or padding between paragraphs.
  struct Place {
    Record record{};
    TrainingForm form{};
    uint32_t pairCount = 0;
    Boundary boundary = kInsideToken;
    /// Set where a rule could split the token that ends here.
    std::optional<bool> splits = std::nullopt;
    bool endsParagraph = false;
    /// Whether it ends one of the treebank's sentences, inside a paragraph.
    bool mayRemix = false;
    bool isAbbreviation = false;
  };

  bool hasExamples() const override { return tokens_ > 0; }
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
  size_t tokens_ = 0;
  /// Tokens' worth of examples not yet reported, times the size of the deck.
  size_t progress_ = 0;
};

}  // namespace featherparse::segmenter
