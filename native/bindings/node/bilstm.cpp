#include "bindings/node/exports.h"
#include "bindings/node/holder.h"
#include "bindings/node/results.h"
#include "bindings/node/stage.h"
#include "stages/bilstm/parser.h"
#include "stages/bilstm/trainer.h"

namespace featherparse::binding {
namespace {

/// Of a stage or a job.
bilstm::Settings settingsOf(const Fields& owner) {
  const Fields settings(owner["settings"]);
  const auto size = [&](const char* name) { return sizeOf(settings[name]); };
  return {static_cast<bilstm::Decoder>(choiceOf(owner["kind"], {"biaffine", "labelling", "pointer"})),
          size("layers"),
          size("nodes"),
          size("wordSize"),
          size("characterSize"),
          size("spellingSize"),
          size("arcSize"),
          size("labelSize"),
          size("tagSize")};
}

bilstm::Recipe recipeOf(const Fields& recipe) {
  const auto size = [&](const char* name) { return sizeOf(recipe[name]); };
  const auto number = [&](const char* name) { return floatOf(recipe[name]); };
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
    const Weights weights = weightsOf(info[0]);
    load(info.Env(), bytesOf(weights), settingsOf(Fields(info[0])), weights, inferenceOf(info[1]));
  }

 private:
  Napi::Value parse(const Napi::CallbackInfo& info) {
    const auto tagging =
        static_cast<bilstm::Tagging>(info[2].IsUndefined() ? 0 : choiceOf(info[2], {"none", "gaps", "all"}));
    const Batch batch = BatchValues(info[0]).view();
    const ArcsResult result(info.Env(), batch.wordCount(), info[1].IsBoolean() && booleanOf(info[1]));
    return use(batch.wordCount(), [&](const auto& parser, auto& space) {
      const tagger::TagColumns* const columns = parser.parse(result.arcs, batch, tagging, space);
      if (columns) put(result.object, "tags", toObject(info.Env(), *columns));
      return result.object;
    });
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
    const Fields job(info[0]);
    const bilstm::Settings settings = settingsOf(job);
    const bilstm::Recipe recipe = recipeOf(Fields(job["recipe"]));
    const size_t threads = sizeOf(job["threads"]);
    const Napi::Value startValue = job["start"], vectorsValue = job["vectors"], headsValue = job["heads"];
    const auto start = startValue.IsUndefined() ? std::nullopt : std::optional(weightsOf(startValue));
    const BatchValues goldValues(job["gold"]);
    bilstm::Vectors vectors;
    if (!vectorsValue.IsUndefined()) {
      vectors.words = listOf(Fields(vectorsValue)["words"], stringOf);
      vectors.values = viewOf<float>(Fields(vectorsValue)["values"]);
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
