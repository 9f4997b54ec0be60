#include "models/segmenter/trainer.h"

#include "binding/exports.h"
#include "binding/holder.h"
#include "binding/stage.h"
#include "models/tagger/trainer.h"
#include "models/transition/trainer.h"

namespace featherparse::binding {
namespace {

StageRecipe stageRecipeOf(const Napi::Object& job) {
  const Napi::Object recipe = objectOf(job.Get("recipe"));
  const Learning learning{static_cast<Method>(choiceOf(recipe.Get("optimiser"), {"sgd", "adam"})),
                          sizeOf(recipe.Get("batchSize")),
                          floatOf(recipe.Get("inputDropout")),
                          floatOf(recipe.Get("hiddenDropout")),
                          floatOf(recipe.Get("weightDecay")),
                          floatOf(recipe.Get("embeddingRange")),
                          sizeOf(recipe.Get("seed"))};
  const Napi::Value start = job.Get("start");
  return {learning, sizeOf(recipe.Get("leastCount")), floatOf(recipe.Get("formDropout")),
          start.IsUndefined() ? std::nullopt : std::optional(weightsOf(start))};
}

segmenter::GoldToken goldTokenOf(const Napi::Value& value) {
  const Napi::Object token = objectOf(value);
  return {stringOf(token.Get("form")), listOf(token.Get("words"), stringOf), booleanOf(token.Get("spaceAfter")),
          static_cast<Ending>(choiceOf(token.Get("ends"), {"token", "sentence", "paragraph"}))};
}

std::unique_ptr<StageTrainer> segmenterTrainer(const Napi::Object& job, const Kernels& kernels) {
  const segmenter::Corpus corpus = segmenter::corpusOf(listOf(job.Get("tokens"), goldTokenOf));
  return std::make_unique<segmenter::Trainer>(layoutOf(job.Get("settings")), stageRecipeOf(job), corpus, kernels);
}

std::unique_ptr<StageTrainer> taggerTrainer(const Napi::Object& job, const Kernels& kernels) {
  const Layout layout = layoutOf(job.Get("settings"));
  StageRecipe recipe = stageRecipeOf(job);
  return std::make_unique<tagger::Trainer>(layout, std::move(recipe), BatchValues(job.Get("gold")).view(), kernels);
}

std::unique_ptr<StageTrainer> transitionTrainer(const Napi::Object& job, const Kernels& kernels) {
  const transition::Settings settings = transitionSettingsOf(job.Get("settings"));
  const Napi::Object own = objectOf(job.Get("recipe"));
  transition::Recipe recipe{stageRecipeOf(job), floatOf(own.Get("goldTagShare")), floatOf(own.Get("tagDropout")),
                            floatOf(own.Get("featsDropout")), booleanOf(own.Get("dynamicOracle"))};
  const BatchValues goldValues(job.Get("gold")), retaggedValues(job.Get("retagged"));
  const auto heads = viewOf<int32_t>(job.Get("heads"));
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
    const Napi::Object job = objectOf(info[0]);
    const auto make = kMakers[choiceOf(job.Get("kind"), {"segmenter", "tagger", "transition"})];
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
