#pragma once

#include <set>

#include "stages/settings.h"
#include "stages/transition/parser.h"
#include "stages/transition/trainer.h"

namespace featherparse::transition {

inline Settings settingsOf(const Value& settings) {
  const auto system = settings["system"].choice({"arc-standard", "swap", "pseudo-projective"});
  return {layoutOf(settings), system == 1 ? System::kSwap : System::kArcStandard,
          static_cast<Spelling>(settings["spelling"].choice({"exact", "folded"})),
          static_cast<Output>(settings["output"].choice({"joint", "factored"})), system == 2};
}

inline Traits describe(const Value&, const ListReader& list) {
  std::set<std::string> upos;
  for (const char* table : {"upos", "tag"}) {
    for (const std::string& name : list(table)) upos.insert(name.substr(0, name.find('\t')));
  }
  upos.erase(std::string(kNoValue));
  return {.needs = upos.empty() ? kWords : kWords | kTags,
          .adds = kTrees | kConfidences,
          .uposRead = {upos.begin(), upos.end()}};
}

inline std::unique_ptr<Stage> load(const Value& settings, const Weights& weights, const Value& options) {
  return std::make_unique<Parser>(Model(settingsOf(settings), weights.names), weights.tensors, inferenceOf(options, 80),
                                  weights.names);
}

inline std::unique_ptr<Learner> train(const Value& job) {
  const Value& own = job["recipe"];
  Recipe recipe{stageRecipeOf(job), own["goldTagShare"].number(), own["tagDropout"].number(),
                own["featsDropout"].number(), own["dynamicOracle"].flag()};
  const Batch& gold = job["gold"].batch();
  return std::make_unique<Trainer>(settingsOf(job["settings"]), std::move(recipe),
                                   Treebank{gold, job["retagged"].batch(), gold.heads}, kernelsOf(job));
}

constexpr StageKind kind() { return {"transition", "parse", describe, load, train}; }

}  // namespace featherparse::transition
