#include "stages/segmenter/trainer.h"

#include <array>
#include <optional>

#include "bindings/node/exports.h"
#include "bindings/node/holder.h"
#include "bindings/node/stage.h"
#include "stages/tagger/trainer.h"
#include "stages/transition/trainer.h"

namespace featherparse::binding {
namespace {

StageRecipe stageRecipeOf(const Fields& job) {
  const Fields recipe(job["recipe"]);
  const Learning learning{static_cast<Method>(choiceOf(recipe["optimiser"], {"sgd", "adam"})),
                          sizeOf(recipe["batchSize"]),
                          floatOf(recipe["inputDropout"]),
                          floatOf(recipe["hiddenDropout"]),
                          floatOf(recipe["weightDecay"]),
                          floatOf(recipe["embeddingRange"]),
                          sizeOf(recipe["seed"])};
  const Napi::Value start = job["start"];
  return {learning, sizeOf(recipe["leastCount"]), floatOf(recipe["formDropout"]),
          start.IsUndefined() ? std::nullopt : std::optional(weightsOf(start))};
}

segmenter::GoldToken goldTokenOf(const Napi::Value& value) {
  const Fields token(value);
  return {stringOf(token["form"]), listOf(token["words"], stringOf), booleanOf(token["spaceAfter"]),
          static_cast<Ending>(choiceOf(token["ends"], {"token", "sentence", "paragraph"}))};
}

std::unique_ptr<StageTrainer> segmenterTrainer(const Fields& job, const Kernels& kernels) {
  const segmenter::Corpus corpus = segmenter::corpusOf(listOf(job["tokens"], goldTokenOf));
  return std::make_unique<segmenter::Trainer>(layoutOf(job["settings"]), stageRecipeOf(job), corpus, kernels);
}

std::unique_ptr<StageTrainer> taggerTrainer(const Fields& job, const Kernels& kernels) {
  const Layout layout = layoutOf(job["settings"]);
  StageRecipe recipe = stageRecipeOf(job);
  return std::make_unique<tagger::Trainer>(layout, std::move(recipe), BatchValues(job["gold"]).view(), kernels);
}

std::unique_ptr<StageTrainer> transitionTrainer(const Fields& job, const Kernels& kernels) {
  const transition::Settings settings = transitionSettingsOf(job["settings"]);
  const Fields own(job["recipe"]);
  transition::Recipe recipe{stageRecipeOf(job), floatOf(own["goldTagShare"]), floatOf(own["tagDropout"]),
                            floatOf(own["featsDropout"]), booleanOf(own["dynamicOracle"])};
  const BatchValues goldValues(job["gold"]), retaggedValues(job["retagged"]);
  const auto heads = viewOf<int32_t>(job["heads"]);
  const Batch gold = goldValues.view(), retagged = retaggedValues.view();
  return std::make_unique<transition::Trainer>(settings, std::move(recipe), transition::Treebank{gold, retagged, heads},
                                               kernels);
}

class TrainerObject : public Holder<TrainerObject, StageTrainer> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(
        env, "Trainer",
        {InstanceMethod<&TrainerObject::learn>("learn"), InstanceMethod<&TrainerObject::snapshot>("snapshot"),
         InstanceMethod("close", &TrainerObject::close)});
  }

  explicit TrainerObject(const Napi::CallbackInfo& info) : Holder(info) {
    constexpr std::array kMakers = {segmenterTrainer, taggerTrainer, transitionTrainer};
    const Fields job(info[0]);
    const auto make = kMakers[choiceOf(job["kind"], {"segmenter", "tagger", "transition"})];
    hold(info.Env(), make(job, kernelsOf(info[1])), 0);
  }

 private:
  void learn(const Napi::CallbackInfo& info) {
    state().learn(sizeOf(info[0]), floatOf(info[1]), floatOf(info[2]), floatOf(info[3]));
  }

  Napi::Value snapshot(const Napi::CallbackInfo& info) { return toObject(info.Env(), state().snapshot()); }
};

}  // namespace

void exportTrainer(Napi::Env env, Napi::Object exports) { exports.Set("Trainer", TrainerObject::define(env)); }

}  // namespace featherparse::binding
