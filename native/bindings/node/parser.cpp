#include "stages/transition/parser.h"

#include "bindings/node/exports.h"
#include "bindings/node/holder.h"
#include "bindings/node/results.h"
#include "bindings/node/stage.h"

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
    transition::Model model(transitionSettingsOf(Fields(info[0])["settings"]), weights.names);
    load(info.Env(), bytesOf(weights), std::move(model), weights.tensors, inferenceOf(info[1]));
  }

 private:
  Napi::Value run(const Napi::CallbackInfo& info, transition::PhaseTimes* times) {
    const Batch batch = BatchValues(info[0]).view();
    const ArcsResult result(info.Env(), batch.wordCount(), info[1].IsBoolean() && booleanOf(info[1]));
    return use(batch.wordCount(), [&](const auto& parser, auto& space) {
      parser.parse(result.arcs, batch, space, times);
      return result.object;
    });
  }

  Napi::Value parse(const Napi::CallbackInfo& info) { return run(info, nullptr); }

  Napi::Value profile(const Napi::CallbackInfo& info) {
    transition::PhaseTimes times;
    run(info, &times);
    auto result = Napi::Object::New(info.Env());
    put(result, "features", Napi::Number::New(info.Env(), times.features));
    put(result, "hidden", Napi::Number::New(info.Env(), times.hidden));
    put(result, "output", Napi::Number::New(info.Env(), times.output));
    return result;
  }
};

}  // namespace

void exportParser(Napi::Env env, Napi::Object exports) { exports.Set("TransitionParser", ParserObject::define(env)); }

}  // namespace featherparse::binding
