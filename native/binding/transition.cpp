#include <memory>

#include "binding/exports.h"
#include "binding/stage.h"
#include "models/transition/parser.h"
#include "models/transition/trainer.h"

namespace featherparse::binding {
namespace {

using namespace transition;

Settings settingsOf(const Napi::Value& value) {
  const Napi::Object object = objectOf(value), dimensions = objectOf(object.Get("dimensions"));
  Settings settings{static_cast<System>(choiceOf(object.Get("system"), {"arc-standard", "swap"})),
                    static_cast<Spelling>(choiceOf(object.Get("spelling"), {"exact", "folded"})),
                    static_cast<Output>(choiceOf(object.Get("output"), {"joint", "factored"})),
                    listOf(object.Get("features"), stringOf),
                    {},
                    listOf(object.Get("hidden"), sizeOf)};
  for (size_t attribute = 0; attribute < kAttributeCount; attribute++) {
    const Napi::Value size = dimensions.Get(std::string(kAttributeNames[attribute]));
    if (!size.IsUndefined()) settings.dimensions[attribute] = sizeOf(size);
  }
  return settings;
}

Recipe recipeOf(const Napi::Value& value) {
  const Napi::Object object = objectOf(value);
  return {learningOf(object),
          sizeOf(object.Get("leastCount")),
          floatOf(object.Get("formDropout")),
          floatOf(object.Get("tagDropout")),
          floatOf(object.Get("featsDropout")),
          booleanOf(object.Get("dynamicOracle"))};
}

class ParserObject : public Napi::ObjectWrap<ParserObject> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(
        env, "TransitionParser",
        {InstanceMethod<&ParserObject::parse>("parse"), InstanceMethod<&ParserObject::profile>("profile"),
         InstanceMethod<&ParserObject::tableBytes>("tableBytes"), InstanceMethod<&ParserObject::close>("close")});
  }

  explicit ParserObject(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const Napi::Object stage = objectOf(info[0]);
    open_ = std::make_unique<Open>(Parser(Model(settingsOf(stage.Get("settings")), vocabulariesOf(stage)),
                                          tensorsOf(stage), inferenceOf(info[1])));
    open_->charge = MemoryCharge(info.Env(), open_->parser.tableBytes());
  }

 private:
  struct Open {
    explicit Open(Parser ready) : parser(std::move(ready)) {}

    Parser parser;
    Parser::Workspace space;
    MemoryCharge charge;
  };

  Open& open() const {
    if (!open_) throw std::logic_error("the parser is closed");
    return *open_;
  }

  Napi::Value run(const Napi::CallbackInfo& info, PhaseTimes* times) {
    const Batch batch = BatchValues(info[0]).view();
    const size_t count = batch.wordCount();
    auto heads = newTypedArray<int32_t>(info.Env(), count), labels = newTypedArray<int32_t>(info.Env(), count);
    open().parser.parse({heads.Data(), count}, {labels.Data(), count}, batch, open().space, times);
    auto arcs = Napi::Object::New(info.Env());
    arcs.Set("heads", heads);
    arcs.Set("labels", labels);
    return arcs;
  }

  Napi::Value parse(const Napi::CallbackInfo& info) { return run(info, nullptr); }

  Napi::Value profile(const Napi::CallbackInfo& info) {
    PhaseTimes times;
    run(info, &times);
    auto result = Napi::Object::New(info.Env());
    result.Set("features", times.features);
    result.Set("hidden", times.hidden);
    result.Set("output", times.output);
    return result;
  }

  Napi::Value tableBytes(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), static_cast<double>(open().parser.tableBytes()));
  }

  void close(const Napi::CallbackInfo&) { open_.reset(); }

  std::unique_ptr<Open> open_;
};

class TrainerObject : public Napi::ObjectWrap<TrainerObject> {
 public:
  static Napi::Function define(Napi::Env env) {
    return DefineClass(
        env, "TransitionTrainer",
        {InstanceMethod<&TrainerObject::learn>("learn"), InstanceMethod<&TrainerObject::snapshot>("snapshot"),
         InstanceMethod<&TrainerObject::close>("close")});
  }

  explicit TrainerObject(const Napi::CallbackInfo& info) : ObjectWrap(info) {
    const Settings settings = settingsOf(info[0]);
    const Recipe recipe = recipeOf(info[1]);
    const Kernels& kernels = kernelsOf(info[4]);
    const Batch batch = BatchValues(info[2]).view();
    const auto heads = viewOf<int32_t>(info[3]);
    Model model(settings, chooseNames(settings, batch, heads, recipe.leastCount));
    Network network = randomNetwork(model.shape(), recipe.learning);
    trainer_ = std::make_unique<Trainer>(std::move(model), std::move(network), recipe, batch, heads, kernels);
  }

 private:
  Trainer& trainer() const {
    if (!trainer_) throw std::logic_error("the trainer is closed");
    return *trainer_;
  }

  void learn(const Napi::CallbackInfo& info) {
    trainer().learn(sizeOf(info[0]), floatOf(info[1]), floatOf(info[3]));
    trainer().network().average(floatOf(info[2]));
  }

  Napi::Value snapshot(const Napi::CallbackInfo& info) {
    return toWeights(info.Env(), trainer().model().names(), trainer().network().snapshot().tensors());
  }

  void close(const Napi::CallbackInfo&) { trainer_.reset(); }

  std::unique_ptr<Trainer> trainer_;
};

}  // namespace

void exportTransition(Napi::Env env, Napi::Object exports) {
  exports.Set("TransitionParser", ParserObject::define(env));
  exports.Set("TransitionTrainer", TrainerObject::define(env));
}

}  // namespace featherparse::binding
