#include "models/transition/parser.h"

#include "binding/exports.h"
#include "binding/holder.h"
#include "binding/stage.h"

namespace featherparse::binding {
namespace {

class ParserObject : public StageHolder<ParserObject, transition::Parser> {
 public:
  static Napi::Function define(Napi::Env env) {
    return defineStage(
        env, "TransitionParser",
        {InstanceMethod<&ParserObject::parse>("parse"), InstanceMethod<&ParserObject::profile>("profile")});
  }

  explicit ParserObject(const Napi::CallbackInfo& info) : StageHolder(info) {
    if (claimsShared(info)) return;
    const Weights weights = weightsOf(info[0]);
    transition::Model model(transitionSettingsOf(objectOf(info[0]).Get("settings")), weights.names);
    load(info.Env(), std::move(model), weights.tensors, inferenceOf(info[1]));
  }

 private:
  Napi::Value run(const Napi::CallbackInfo& info, transition::PhaseTimes* times) {
    const Batch batch = BatchValues(info[0]).view();
    const size_t count = batch.wordCount();
    auto heads = newTypedArray<int32_t>(info.Env(), count), labels = newTypedArray<int32_t>(info.Env(), count);
    const size_t weighed = info[1].IsBoolean() && booleanOf(info[1]) ? count : 0;
    auto confidences = weighed ? newTypedArray<float>(info.Env(), count) : Napi::Float32Array();
    state().stage->parse(
        {{heads.Data(), count}, {labels.Data(), count}, {weighed ? confidences.Data() : nullptr, weighed}}, batch,
        state().space, times);
    auto arcs = Napi::Object::New(info.Env());
    arcs.Set("heads", heads);
    arcs.Set("labels", labels);
    if (weighed) arcs.Set("confidences", confidences);
    return arcs;
  }

  Napi::Value parse(const Napi::CallbackInfo& info) { return run(info, nullptr); }

  Napi::Value profile(const Napi::CallbackInfo& info) {
    transition::PhaseTimes times;
    run(info, &times);
    auto result = Napi::Object::New(info.Env());
    result.Set("features", times.features);
    result.Set("hidden", times.hidden);
    result.Set("output", times.output);
    return result;
  }
};

}  // namespace

void exportParser(Napi::Env env, Napi::Object exports) { exports.Set("TransitionParser", ParserObject::define(env)); }

}  // namespace featherparse::binding
