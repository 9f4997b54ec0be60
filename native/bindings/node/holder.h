#pragma once

#include <memory>

#include "bindings/node/values.h"

namespace featherparse::binding {

/// A JavaScript object that owns native state until it is closed or collected. The garbage collector is told of the
/// state's memory, so that unused objects are collected in time.
template <class Object, class State>
class Holder : public Napi::ObjectWrap<Object> {
 public:
  explicit Holder(const Napi::CallbackInfo& info) : Napi::ObjectWrap<Object>(info), env_(info.Env()) {}
  ~Holder() override { hold(nullptr, 0); }

  void close(const Napi::CallbackInfo&) { hold(nullptr, 0); }

  /// Call this after reading the arguments, whose getters could close the object.
  State& state() const {
    if (!state_) throw std::logic_error("the object is closed");
    return *state_;
  }

 protected:
  void hold(std::unique_ptr<State> state, size_t bytes) {
    int64_t total = 0;
    state_ = std::move(state);
    napi_adjust_external_memory(env_, static_cast<int64_t>(bytes) - bytes_, &total);
    bytes_ = static_cast<int64_t>(bytes);
  }

 private:
  napi_env env_;
  std::unique_ptr<State> state_;
  int64_t bytes_ = 0;
};

}  // namespace featherparse::binding
