#pragma once

#include "stages/settings.h"
#include "stages/tagger/tagger.h"
#include "stages/tagger/trainer.h"

namespace featherparse::tagger {

inline Traits describe(const Value&, const ListReader& list) { return {.needs = kWords, .adds = layersWritten(list)}; }

inline std::unique_ptr<Stage> load(const Value& settings, const Weights& weights, const Value& options) {
  return std::make_unique<Tagger>(layoutOf(settings), weights.names, weights.tensors, inferenceOf(options, 40),
                                  overridesOf(options));
}

inline std::unique_ptr<Learner> train(const Value& job) {
  return std::make_unique<Trainer>(layoutOf(job["settings"]), stageRecipeOf(job), job["gold"].batch(), kernelsOf(job),
                                   job["lexicon"].texts());
}

constexpr StageKind kind() { return {"tagger", "tag", describe, load, train}; }

}  // namespace featherparse::tagger
