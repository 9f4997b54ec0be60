#pragma once

#include "models/transition/model.h"
#include "text/batch.h"

namespace featherparse::transition {

struct TrainingWord {
  WordSymbols symbols;
  /// What the form becomes if it is dropped, and how often it occurs.
  int32_t fallbackForm;
  uint32_t formCount;
  /// The tag of its UPOS without features.
  int32_t bareTag;
  int32_t label;
};

struct TrainingSentence {
  std::vector<TrainingWord> words;
  Heads heads;
};

/// Chooses a model's vocabularies from training data. `heads` has each word's HEAD.
NameLists chooseNames(const Settings& settings, const Batch& batch, std::span<const int32_t> heads, size_t leastCount);

/// Throws if a sentence is not a tree.
std::vector<TrainingSentence> encode(const Model& model, const Batch& batch, std::span<const int32_t> heads);

}  // namespace featherparse::transition
