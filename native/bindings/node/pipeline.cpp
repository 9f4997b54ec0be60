#include "bindings/node/exports.h"
#include "bindings/node/holder.h"
#include "bindings/node/stage_tickets.h"
#include "pipeline/job.h"
#include "pipeline/registry.h"

namespace featherparse::binding {
namespace {

constexpr napi_type_tag kStageTag = {0x6665617468657270, 0x6172736573746167};

class StageObject : public Holder<StageObject, Running> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "Stage",
                       {InstanceMethod<&StageObject::tableBytes>("tableBytes"),
                        InstanceMethod<&StageObject::share>("share"), InstanceMethod("close", &StageObject::close)});
  }

  explicit StageObject(const Napi::CallbackInfo& info) : Holder(info) {
    constexpr size_t kScratchBytes = 6 << 20;
    const auto stored = valueOf(info[0]);
    Running running = stored.isNumber() ? StageTickets::ofProcess().claim(static_cast<uint32_t>(stored.size()))
                                        : Running::load(kindNamed(stored["kind"].text()), stored, valueOf(info[1]));
    const size_t bytes = running.bytes + kScratchBytes;
    hold(std::make_unique<Running>(std::move(running)), bytes);
    info.This().As<Napi::Object>().TypeTag(&kStageTag);
  }

  static StageObject& of(const Napi::Value& value) {
    if (!value.IsObject() || !value.As<Napi::Object>().CheckTypeTag(&kStageTag)) {
      throw std::invalid_argument("expected a stage");
    }
    return *Unwrap(value.As<Napi::Object>());
  }

 private:
  Napi::Value tableBytes(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), static_cast<double>(state().stage->tableBytes()));
  }

  Napi::Value share(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), StageTickets::ofProcess().offer(state()));
  }
};

Napi::Value describe(const Napi::CallbackInfo& info) {
  const Fields stored(info[0]);
  const auto list = [&](const std::string& name) { return valueOf(Fields(stored["vocabularies"])[name]).texts(); };
  const Traits traits = kindNamed(valueOf(stored["kind"]).text()).describe(valueOf(stored["settings"]), list);
  const auto result = Napi::Object::New(info.Env());
  put(result, "needs", traits.needs);
  put(result, "adds", traits.adds);
  put(result, "maxWords", static_cast<double>(traits.maxWords));
  put(result, "uposRead", toArray(info.Env(), traits.uposRead));
  put(result, "summary", Napi::String::New(info.Env(), traits.summary));
  return result;
}

/// Runs the stages, which are the arguments from the third on.
Napi::Value run(const Napi::CallbackInfo& info) {
  const Napi::Env env = info.Env();
  // Taken away while it is in use, since a getter could call this again.
  Room room = std::move(*env.GetInstanceData<Room>());
  readBatch(room.batch, info[0]);
  const Value options = valueOf(info[1]);
  std::vector<Running*> stages;
  for (size_t i = 2; i < info.Length(); i++) stages.push_back(&StageObject::of(info[i]).state());
  // Node cannot end a thread inside native code, but its calls fail once it wants to.
  const auto [written, seconds] = runJob(room, stages, options, [&] {
    bool isSame = false;
    if (napi_strict_equals(env, info[0], info[0], &isSame) != napi_ok) throw std::runtime_error("the thread is ending");
  });

  const auto result = Napi::Object::New(env);
  if (written) {
    put(result, "bytes", toBuffer(env, *written));
  } else {
    put(result, "layers", toObject(env, room.batch));
  }
  put(result, "seconds", toFloats(env, seconds));
  put(result, "sentences", static_cast<double>(room.batch.sentenceCount()));
  put(result, "words", static_cast<double>(room.batch.wordCount()));
  if (room.isWorthKeeping()) *env.GetInstanceData<Room>() = std::move(room);
  return result;
}

Napi::Value mayHaveLemmas(const Napi::CallbackInfo& info) {
  Batch batch;
  readBatch(batch, info[0]);
  const Names lemmas = valueOf(info[1]).texts();
  Running& running = StageObject::of(info[2]).state();
  return toBuffer(info.Env(), running.stage->mayHaveLemmas(batch, lemmas, running.sieveScratch));
}

}  // namespace

void exportPipeline(Napi::Env env, Napi::Object exports) {
  env.SetInstanceData(new Room);
  const auto roles = Napi::Object::New(env);
  for (const StageKind& kind : knownKinds()) put(roles, kind.name, Napi::String::New(env, kind.role));
  exports.Set("roles", roles);
  exports.Set("describe", Napi::Function::New<describe>(env));
  exports.Set("Stage", StageObject::define(env));
  exports.Set("run", Napi::Function::New<run>(env));
  exports.Set("mayHaveLemmas", Napi::Function::New<mayHaveLemmas>(env));
}

}  // namespace featherparse::binding
