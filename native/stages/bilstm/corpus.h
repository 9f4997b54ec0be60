#pragma once

#include "stages/bilstm/model.h"
#include "stages/form_counts.h"

namespace featherparse::bilstm {

struct Treebank {
  const Batch& gold;
  std::span<const int32_t> heads;
  /// The parts of a Lexicon, for a parser that finds lemmas.
  Names lexicon = {};
  /// Where `gold` repeats and recombines data: that data, once.
  const Batch* sources = nullptr;
  Counts formCounts = countForms(gold, Spelling::kFolded, sources);
};

/// A way to write a word. All the words that are written so share it.
struct WordType {
  int32_t form;
  /// Of its folded form in training.
  size_t count;
  std::vector<int32_t> characters;
};

struct TrainingWord {
  size_t spelling;
  /// As in Gold.
  int32_t head, label, bracket, tag;
};

struct Corpus {
  std::vector<WordType> spellings;
  std::vector<std::vector<TrainingWord>> sentences;
};

/// The lists of a Model, and of its lemmatiser. Forms that are seen `leastCount` times come before those that only
/// `vectorWords` has. The lists of `known`, which may be empty, keep their order.
NameLists chooseNames(const Settings& settings, const Treebank& treebank, size_t leastCount, const Names& vectorWords,
                      const NameLists& known);

Corpus encode(const Model& model, const Treebank& treebank);

}  // namespace featherparse::bilstm
