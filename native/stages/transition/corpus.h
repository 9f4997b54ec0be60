#pragma once

#include "batch/batch.h"
#include "stages/stage_trainer.h"
#include "stages/transition/model.h"

namespace featherparse::transition {

/// Trees to learn from. `retagged` has the same words with tags as a tagger would give them, or the same tags.
struct Treebank {
  const Batch& gold;
  const Batch& retagged;
  std::span<const int32_t> heads;
};

/// Lifting arcs and the dynamic oracle take cubic time, so longer sentences follow the static oracle.
inline constexpr size_t kMaxDynamicLength = 200;

struct TrainingWord {
  WordSymbols gold;
  WordSymbols retagged;
  TrainingForm form;
  /// The tag of its gold UPOS without features.
  int32_t bareTag;
  int32_t label;
};

struct TrainingSentence {
  std::vector<TrainingWord> words;
  Heads heads;
};

NameLists chooseNames(const Settings& settings, const Treebank& treebank, const StageRecipe& recipe);

/// Throws if a sentence is not a tree.
std::vector<TrainingSentence> encode(const Model& model, const Treebank& treebank);

}  // namespace featherparse::transition
