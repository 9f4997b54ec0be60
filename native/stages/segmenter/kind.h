#pragma once

#include "stages/segmenter/segmenter.h"
#include "stages/segmenter/trainer.h"
#include "stages/settings.h"

namespace featherparse::segmenter {

inline Traits describe(const Value&, const ListReader&) { return {.adds = kWords}; }

inline std::unique_ptr<Stage> load(const Value& settings, const Weights& weights, const Value& options) {
  return std::make_unique<Segmenter>(layoutOf(settings), weights.names, weights.tensors, inferenceOf(options, 16),
                                     UserWords(options["wholeWords"].texts(), options["abbreviations"].texts()));
}

inline std::unique_ptr<Learner> train(const Value& job) {
  std::vector<GoldToken> tokens;
  for (const Value& token : job["tokens"].list()) {
    tokens.push_back({token["form"].text(), token["words"].texts(), token["spaceAfter"].flag(),
                      static_cast<Ending>(token["ends"].choice({"token", "sentence", "paragraph"}))});
  }
  return std::make_unique<Trainer>(layoutOf(job["settings"]), stageRecipeOf(job), corpusOf(tokens), kernelsOf(job));
}

inline StageKind kind() { return {"segmenter", "segment", describe, load, train}; }

}  // namespace featherparse::segmenter
