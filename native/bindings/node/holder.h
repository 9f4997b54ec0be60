#pragma once

#include <memory>

#include "bindings/node/shared_stages.h"
#include "bindings/node/values.h"

namespace featherparse::binding {

/// A JavaScript object that owns native state until it is closed or collected.
template <class Object, class State>
class Holder : public Napi::ObjectWrap<Object> {
 public:
  using Napi::ObjectWrap<Object>::ObjectWrap;

  void close(const Napi::CallbackInfo&) {
    state_.reset();
    charge_ = MemoryCharge();
  }

 protected:
  void hold(Napi::Env env, std::unique_ptr<State> state, size_t bytes) {
    state_ = std::move(state);
    charge_ = MemoryCharge(env, bytes);
  }

  /// Call this after reading the arguments, whose getters could close the object.
  State& state() const {
    if (!state_) throw std::logic_error("the object is closed");
    return *state_;
  }

 private:
  std::unique_ptr<State> state_;
  MemoryCharge charge_;
};

/// A stage that is ready to run, with this thread's scratch space.
template <class Stage>
struct Running {
  std::shared_ptr<const Stage> stage;
  std::unique_ptr<typename Stage::Workspace> space;
};

/// The object of a stage. Its class defines a constructor, and the methods that run it.
template <class Object, class Stage>
class StageHolder : public Holder<Object, Running<Stage>> {
 public:
  using Holder<Object, Running<Stage>>::Holder;

  Napi::Value tableBytes(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), static_cast<double>(this->state().stage->tableBytes()));
  }

  Napi::Value share(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), SharedStages<Stage>::ofProcess().offer(this->state().stage));
  }

 protected:
  template <class... Arguments>
  void load(Napi::Env env, size_t weightBytes, Arguments&&... arguments) {
    const auto stage = std::make_shared<const Stage>(std::forward<Arguments>(arguments)...);
    start(env, stage, weightBytes + stage->tableBytes());
  }

  /// Calls `work`, which must run no JavaScript, with the stage and its scratch space. Scratch space never shrinks,
  /// so it is dropped after a very large call, and after a failure, which may have left it half grown.
  template <class Work>
  Napi::Value use(size_t words, Work work) {
    constexpr size_t kManyWords = 1 << 19;
    Running<Stage>& running = this->state();
    auto space = running.space ? std::move(running.space) : std::make_unique<typename Stage::Workspace>();
    const Napi::Value result = work(*running.stage, *space);
    if (words < kManyWords) running.space = std::move(space);
    return result;
  }

  /// If the constructor was given a ticket from `share`, uses that stage and returns true.
  bool claimsShared(const Napi::CallbackInfo& info) {
    if (!info[0].IsNumber()) return false;
    start(info.Env(), SharedStages<Stage>::ofProcess().claim(static_cast<uint32_t>(sizeOf(info[0]))), 0);
    return true;
  }

  static Napi::Function defineStage(Napi::Env env, const char* name,
                                    std::vector<Napi::ClassPropertyDescriptor<Object>> methods) {
    methods.push_back(Object::InstanceMethod("tableBytes", &Object::tableBytes));
    methods.push_back(Object::InstanceMethod("share", &Object::share));
    methods.push_back(Object::InstanceMethod("close", &Object::close));
    return Object::DefineClass(env, name, methods);
  }

 private:
  void start(Napi::Env env, std::shared_ptr<const Stage> stage, size_t ownBytes) {
    constexpr size_t kWorkspaceBytes = 6 << 20;
    auto running = std::make_unique<Running<Stage>>();
    running->stage = std::move(stage);
    this->hold(env, std::move(running), ownBytes + kWorkspaceBytes);
  }
};

}  // namespace featherparse::binding
