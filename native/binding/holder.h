#pragma once

#include <memory>

#include "binding/values.h"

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
  typename Stage::Workspace space;
};

/// The object of a stage. Its class defines a constructor, and the methods that run it.
template <class Object, class Stage>
class StageHolder : public Holder<Object, Running<Stage>> {
 public:
  using Holder<Object, Running<Stage>>::Holder;

  Napi::Value tableBytes(const Napi::CallbackInfo& info) {
    return Napi::Number::New(info.Env(), static_cast<double>(this->state().stage->tableBytes()));
  }

 protected:
  template <class... Arguments>
  void load(Napi::Env env, Arguments&&... arguments) {
    constexpr size_t kWorkspaceBytes = 2 << 20;
    auto running = std::make_unique<Running<Stage>>();
    running->stage = std::make_shared<const Stage>(std::forward<Arguments>(arguments)...);
    const size_t bytes = running->stage->tableBytes() + kWorkspaceBytes;
    this->hold(env, std::move(running), bytes);
  }

  static Napi::Function defineStage(Napi::Env env, const char* name,
                                    std::vector<Napi::ClassPropertyDescriptor<Object>> methods) {
    methods.push_back(Object::InstanceMethod("tableBytes", &Object::tableBytes));
    methods.push_back(Object::InstanceMethod("close", &Object::close));
    return Object::DefineClass(env, name, methods);
  }
};

}  // namespace featherparse::binding
