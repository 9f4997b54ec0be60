#include "binding/exports.h"
#include "binding/holder.h"
#include "binding/results.h"
#include "binding/stage.h"
#include "models/bilstm/parser.h"
#include "models/bilstm/trainer.h"

namespace featherparse::binding {
namespace {

/// Of a stage or a job.
bilstm::Settings settingsOf(const Napi::Object& owner) {
  const Napi::Object settings = objectOf(owner.Get("settings"));
  const auto size = [&](const char* name) { return sizeOf(settings.Get(name)); };
  return {static_cast<bilstm::Decoder>(choiceOf(owner.Get("kind"), {"biaffine", "labelling", "pointer"})),
          size("layers"),
          size("nodes"),
          size("wordSize"),
          size("characterSize"),
          size("spellingSize"),
          size("arcSize"),
          size("labelSize"),
          size("tagSize")};
}

bilstm::Recipe recipeOf(const Napi::Object& recipe) {
  const auto size = [&](const char* name) { return sizeOf(recipe.Get(name)); };
  const auto number = [&](const char* name) { return floatOf(recipe.Get(name)); };
  return {size("seed"),
          size("batchSize"),
          size("leastCount"),
          number("formDropout"),
          number("singletonDropout"),
          number("inputDropout"),
          number("dropout"),
          {number("beta1"), number("beta2"), number("epsilon"), number("clip"), number("weightDecay"),
           number("embeddingRate")}};
}

class BilstmParserObject : public StageHolder<BilstmParserObject, bilstm::Parser> {
 public:
  static Napi::Function define(Napi::Env env) {
    return defineStage(env, "BilstmParser", {InstanceMethod<&BilstmParserObject::parse>("parse")});
  }

  explicit BilstmParserObject(const Napi::CallbackInfo& info) : StageHolder(info) {
    if (claimsShared(info)) return;
    load(info.Env(), settingsOf(objectOf(info[0])), weightsOf(info[0]), inferenceOf(info[1]));
  }

 private:
  Napi::Value parse(const Napi::CallbackInfo& info) {
    const auto tagging =
        static_cast<bilstm::Tagging>(info[2].IsUndefined() ? 0 : choiceOf(info[2], {"none", "gaps", "all"}));
    const Batch batch = BatchValues(info[0]).view();
    ArcsResult result(info.Env(), batch.wordCount(), info[1].IsBoolean() && booleanOf(info[1]));
    const tagger::TagColumns* const columns = state().stage->parse(result.arcs, batch, tagging, state().space);
    if (columns) result.object.Set("tags", toObject(info.Env(), *columns));
    return result.object;
  }
};

class BilstmTrainerObject : public Holder<BilstmTrainerObject, bilstm::Trainer> {
 public:
  static Napi::Function define(Napi::Env env) {
    using Self = BilstmTrainerObject;
    return DefineClass(env, "BilstmTrainer",
                       {InstanceMethod<&Self::batchCount>("batchCount"), InstanceMethod<&Self::learn>("learn"),
                        InstanceMethod<&Self::snapshot>("snapshot"), InstanceMethod<&Self::save>("save"),
                        InstanceMethod<&Self::restore>("restore"), InstanceMethod("close", &Self::close)});
  }

  explicit BilstmTrainerObject(const Napi::CallbackInfo& info) : Holder(info) {
    const Napi::Object job = objectOf(info[0]);
    const bilstm::Settings settings = settingsOf(job);
    const bilstm::Recipe recipe = recipeOf(objectOf(job.Get("recipe")));
    const size_t threads = sizeOf(job.Get("threads"));
    const Napi::Value startValue = job.Get("start"), vectorsValue = job.Get("vectors"), headsValue = job.Get("heads");
    const auto start = startValue.IsUndefined() ? std::nullopt : std::optional(weightsOf(startValue));
    const BatchValues goldValues(job.Get("gold"));
    bilstm::Vectors vectors;
    if (!vectorsValue.IsUndefined()) {
      vectors.words = listOf(objectOf(vectorsValue).Get("words"), stringOf);
      vectors.values = viewOf<float>(objectOf(vectorsValue).Get("values"));
    }
    const Batch gold = goldValues.view();
    hold(info.Env(),
         std::make_unique<bilstm::Trainer>(settings, recipe, bilstm::Treebank{gold, viewOf<int32_t>(headsValue)},
                                           vectors, start ? &*start : nullptr, threads, kernelsOf(info[1])),
         0);
  }

 private:
  Napi::Value batchCount(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), static_cast<double>(state().batchCount()));
  }
  Napi::Value learn(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(),
                             state().learn(sizeOf(info[0]), sizeOf(info[1]), floatOf(info[2]), floatOf(info[3])));
  }
  Napi::Value snapshot(const Napi::CallbackInfo& info) { return toObject(info.Env(), state().snapshot()); }
  Napi::Value save(const Napi::CallbackInfo& info) { return toTypedArray<float>(info.Env(), state().save()); }
  void restore(const Napi::CallbackInfo& info) { state().restore(viewOf<float>(info[0])); }
};

}  // namespace

void exportBilstm(Napi::Env env, Napi::Object exports) {
  exports.Set("BilstmParser", BilstmParserObject::define(env));
  exports.Set("BilstmTrainer", BilstmTrainerObject::define(env));
  exports.Set("maxBilstmWords", static_cast<double>(bilstm::kMaxWords));
}

}  // namespace featherparse::binding
