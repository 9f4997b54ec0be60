#include "bindings/node/exports.h"
#include "bindings/node/holder.h"
#include "pipeline/registry.h"
#include "stages/settings.h"
#include "stages/validity/tree_rules.h"

namespace featherparse::binding {
namespace {

class TrainerObject : public Holder<TrainerObject, Learner> {
 public:
  static Napi::Function define(Napi::Env env) {
    using Self = TrainerObject;
    return DefineClass(env, "Trainer",
                       {InstanceMethod<&Self::batchCount>("batchCount"), InstanceMethod<&Self::learn>("learn"),
                        InstanceMethod<&Self::snapshot>("snapshot"), InstanceMethod<&Self::save>("save"),
                        InstanceMethod<&Self::restore>("restore"), InstanceMethod("close", &Self::close)});
  }

  explicit TrainerObject(const Napi::CallbackInfo& info) : Holder(info) {
    const auto job = valueOf(info[0]);
    hold(kindNamed(job["kind"].text()).train(job), 0);
  }

 private:
  Napi::Value batchCount(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), static_cast<double>(state().batchCount()));
  }

  Napi::Value learn(const Napi::CallbackInfo& info) {
    const auto step = valueOf(info[0]);
    return Napi::Number::New(
        info.Env(), state().learn({step["epoch"].size(), step["batch"].size(), step["sentences"].size(),
                                   step["rate"].number(), step["averaging"].number(), step["exploration"].number()}));
  }

  Napi::Value snapshot(const Napi::CallbackInfo& info) { return toObject(info.Env(), state().snapshot()); }
  Napi::Value save(const Napi::CallbackInfo& info) { return toFloats(info.Env(), state().save()); }

  void restore(const Napi::CallbackInfo& info) {
    const auto saved = valueOf(info[0]);
    state().restore(saved.floats());
  }
};

Napi::Value findRules(const Napi::CallbackInfo& info) {
  const auto gold = valueOf(info[0]);
  return toObject(info.Env(), Weights{validity::findRules(gold.batch(), weightsOf(valueOf(info[1])).names), {}});
}

}  // namespace

void exportTrainer(Napi::Env env, Napi::Object exports) {
  exports.Set("Trainer", TrainerObject::define(env));
  exports.Set("findRules", Napi::Function::New<findRules>(env));
}

}  // namespace featherparse::binding
