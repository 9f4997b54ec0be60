#pragma once

#include <span>

#include "batch/segmentation.h"
#include "stages/segmenter/word_classes.h"

namespace featherparse::segmenter {

struct SplitExample {
  std::string token;
  /// Just one for a token that stays whole.
  Names words;
  bool isMultiword;
};

/// Takes the clitics off both ends of a word, as Arabic needs. A linear model scores each way of doing so, by the
/// letters beside the cuts and by which other forms of the stem are known words.
class Clitics {
 public:
  /// The names are "multiword" or "tokens"; the weights, one character each; the proclitics; and the enclitics. Runs of
  /// clitics have tabs between them, the commonest first, and spaces inside. Throws if they are malformed.
  explicit Clitics(const Names& names = {});

  /// No names unless many tokens start with a clitic, and nearly all are spelled by their words.
  static Names learn(const std::vector<SplitExample>& examples, const WordClasses& known);

  bool empty() const { return weights_.empty(); }
  bool areMultiword() const { return areMultiword_; }
  /// Whether it is this model's to split, as a token of letters only.
  bool covers(std::string_view token) const;
  /// None if the token stays whole.
  std::vector<Piece> split(std::string_view token, const WordClasses& known) const;

 private:
  struct Run {
    std::string letters;
    /// Of each clitic, in letters.
    std::vector<size_t> lengths;
  };
  struct Reading {
    /// How many letters each word but the last ends after.
    std::vector<size_t> cuts;
    /// Indices of weights.
    std::vector<uint16_t> features;
  };

  std::vector<Reading> readingsOf(std::string_view letters, const WordClasses& known) const;
  std::vector<uint16_t> featuresOf(const Run& before, std::string_view stem, const Run& after, bool isWholeKnown,
                                   const WordClasses& known) const;

  bool areMultiword_ = false;
  std::string weights_;
  /// The first of each is empty.
  std::vector<Run> proclitics_, enclitics_;
};

}  // namespace featherparse::segmenter
