#include "models/tagger/tagger.h"

#include "binding/exports.h"
#include "binding/holder.h"
#include "binding/results.h"
#include "binding/stage.h"

namespace featherparse::binding {
namespace {

class TaggerObject : public StageHolder<TaggerObject, tagger::Tagger> {
 public:
  static Napi::Function define(Napi::Env env) {
    return defineStage(env, "Tagger", {InstanceMethod<&TaggerObject::tag>("tag")});
  }

  explicit TaggerObject(const Napi::CallbackInfo& info) : StageHolder(info) {
    if (claimsShared(info)) return;
    const Weights weights = weightsOf(info[0]);
    load(info.Env(), layoutOf(objectOf(info[0]).Get("settings")), weights.names, weights.tensors, inferenceOf(info[1]));
  }

 private:
  Napi::Value tag(const Napi::CallbackInfo& info) {
    const Batch batch = BatchValues(info[0]).view();
    return toObject(info.Env(), state().stage->tag(batch, booleanOf(info[1]), state().space));
  }
};

}  // namespace

void exportTagger(Napi::Env env, Napi::Object exports) { exports.Set("Tagger", TaggerObject::define(env)); }

}  // namespace featherparse::binding
