#pragma once

#include <optional>

#include "kernels/dispatch.h"
#include "nn/lookup/layout.h"
#include "nn/lookup/network_trainer.h"
#include "stages/weights.h"

namespace featherparse {

/// The part of a recipe that every stage has.
struct StageRecipe {
  Learning learning;
  /// A form seen fewer times is unknown.
  size_t leastCount = 2;
  /// See TrainingForm.
  float formDropout = 0;
  /// Weights to train on from. New words, tags and labels are added to them.
  std::optional<Weights> start = std::nullopt;
};

class StageTrainer {
 public:
  virtual ~StageTrainer() = default;

  /// Trains on this many more sentences, then moves the average of the weights by the share `averaging`.
  /// `exploration` is the chance of going on from the network's own choice, right or wrong.
  void learn(size_t sentences, float rate, float averaging, float exploration) {
    const FlushDenormals flushDenormals;
    // A batch may finish more sentences than were asked for.
    owed_ += static_cast<ptrdiff_t>(sentences);
    while (owed_ > 0 && hasExamples()) owed_ -= static_cast<ptrdiff_t>(learnBatch(rate, exploration));
    network().average(averaging);
  }

  /// The averaged weights.
  Weights snapshot() { return {names(), network().snapshot().tensors()}; }

 private:
  virtual bool hasExamples() const = 0;
  /// Returns how many sentences it finished.
  virtual size_t learnBatch(float rate, float exploration) = 0;
  virtual NameLists names() const = 0;
  virtual NetworkTrainer& network() = 0;

  ptrdiff_t owed_ = 0;
};

/// The weights that training starts from: random, or grown from the recipe's.
template <class Model>
Network startingNetwork(const Model& model, const StageRecipe& recipe) {
  if (!recipe.start) return randomNetwork(model.shape(), recipe.learning);
  // The old tensors vouch for the settings, so they are checked before anything is allocated.
  const Model old(model.settings(), recipe.start->names);
  const Network learned(old.shape(), recipe.start->tensors);
  return grow(randomNetwork(model.shape(), recipe.learning), learned.tensors(),
              [&](const std::string& table, int32_t symbol) { return old.standIn(table, model, symbol); });
}

}  // namespace featherparse
