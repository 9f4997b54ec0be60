#include "models/tagger/tagger.h"

#include "binding/exports.h"
#include "binding/holder.h"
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
    const tagger::TagColumns& columns = state().stage->tag(batch, booleanOf(info[1]), state().space);
    const auto bytes = toBuffer(info.Env(), columns.bytes);
    const auto ends = toTypedArray<int32_t>(info.Env(), columns.ends);
    auto result = Napi::Object::New(info.Env());
    result.Set("bytes", bytes);
    result.Set("ends", ends);
    return result;
  }
};

}  // namespace

void exportTagger(Napi::Env env, Napi::Object exports) { exports.Set("Tagger", TaggerObject::define(env)); }

}  // namespace featherparse::binding
