#pragma once

#include "stages/bilstm/parser.h"
#include "stages/bilstm/trainer.h"
#include "stages/settings.h"

namespace featherparse::bilstm {

inline Settings settingsOf(Decoder decoder, const Value& settings) {
  const auto size = [&](const char* name) { return settings[name].size(); };
  return {decoder,          size("layers"),        size("nodes"),
          size("wordSize"), size("characterSize"), size("spellingSize"),
          size("arcSize"),  size("labelSize"),     size("tagSize")};
}

inline Traits describe(const Value& settings, const ListReader& list) {
  const auto shown = [&](const char* name) { return std::to_string(settings[name].size()); };
  return {.needs = kWords,
          .adds = kTrees | kConfidences | (settings["tagSize"].size() > 0 ? tagger::layersWritten(list) : 0),
          .maxWords = kMaxWords,
          .summary = "BiLSTM of " + shown("layers") + " × " + shown("nodes")};
}

template <Decoder kDecoder>
std::unique_ptr<Stage> load(const Value& settings, const Weights& weights, const Value& options) {
  return std::make_unique<Parser>(settingsOf(kDecoder, settings), weights, inferenceOf(options),
                                  tagger::overridesOf(options));
}

inline Recipe recipeOf(const Value& recipe) {
  const auto number = [&](const char* name) { return recipe[name].number(); };
  return {recipe["seed"].size(),
          recipe["batchSize"].size(),
          recipe["leastCount"].size(),
          number("formDropout"),
          number("singletonDropout"),
          number("inputDropout"),
          number("dropout"),
          {number("beta1"), number("beta2"), number("epsilon"), number("clip"), number("weightDecay"),
           number("embeddingRate")}};
}

template <Decoder kDecoder>
std::unique_ptr<Learner> train(const Value& job) {
  const Batch& gold = job["gold"].batch();
  const Value& vectors = job["vectors"];
  const auto start = job["start"].isAbsent() ? std::nullopt : std::optional(weightsOf(job["start"]));
  return std::make_unique<Trainer>(
      settingsOf(kDecoder, job["settings"]), recipeOf(job["recipe"]),
      Treebank{gold, gold.heads, job["lexicon"].texts(), job["sources"].isAbsent() ? nullptr : &job["sources"].batch()},
      vectors.isAbsent() ? Vectors() : Vectors{vectors["words"].texts(), vectors["values"].floats()},
      start ? &*start : nullptr, job["threads"].size(), kernelsOf(job));
}

template <Decoder kDecoder>
constexpr StageKind kind(const char* name) {
  return {name, "parse", describe, load<kDecoder>, train<kDecoder>};
}

}  // namespace featherparse::bilstm
