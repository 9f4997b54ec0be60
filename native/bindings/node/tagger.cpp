#include "stages/tagger/tagger.h"

#include "bindings/node/exports.h"
#include "bindings/node/holder.h"
#include "bindings/node/results.h"
#include "bindings/node/stage.h"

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
    load(info.Env(), bytesOf(weights), layoutOf(Fields(info[0])["settings"]), weights.names, weights.tensors,
         inferenceOf(info[1]));
  }

 private:
  Napi::Value tag(const Napi::CallbackInfo& info) {
    const Batch batch = BatchValues(info[0]).view();
    return use(batch.wordCount(), [&](const auto& tagger, auto& space) {
      return toObject(info.Env(), tagger.tag(batch, booleanOf(info[1]), space));
    });
  }
};

}  // namespace

void exportTagger(Napi::Env env, Napi::Object exports) { exports.Set("Tagger", TaggerObject::define(env)); }

}  // namespace featherparse::binding
