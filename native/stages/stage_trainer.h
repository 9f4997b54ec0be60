#pragma once

#include <optional>

#include "kernels/dispatch.h"
#include "nn/lookup/layout.h"
#include "nn/lookup/network_trainer.h"
#include "stages/settings.h"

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
  /// Where the data repeats or recombines its sources: those, each once. Valid while the trainer is being built.
  const Batch* sources = nullptr;
};

inline StageRecipe stageRecipeOf(const Value& job) {
  const Value& recipe = job["recipe"];
  const Learning learning{static_cast<Method>(recipe["optimiser"].choice({"sgd", "adam"})),
                          recipe["batchSize"].size(),
                          recipe["inputDropout"].number(),
                          recipe["hiddenDropout"].number(),
                          recipe["weightDecay"].number(),
                          recipe["embeddingRange"].number(),
                          recipe["seed"].size()};
  return {learning, recipe["leastCount"].size(), recipe["formDropout"].number(),
          job["start"].isAbsent() ? std::nullopt : std::optional(weightsOf(job["start"])),
          job["sources"].isAbsent() ? nullptr : &job["sources"].batch()};
}

/// Trains a feed-forward stage.
class StageTrainer : public Learner {
 public:
  double learn(const Step& step) final {
    const FlushDenormals flushDenormals;
    // A batch may finish more sentences than were asked for.
    owed_ += static_cast<ptrdiff_t>(step.sentences);
    while (owed_ > 0 && hasExamples()) owed_ -= static_cast<ptrdiff_t>(learnBatch(step.rate, step.exploration));
    network().average(step.averaging);
    return 0;
  }

  Weights snapshot() final { return {names(), network().snapshot().tensors()}; }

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
