#include "bindings/node/exports.h"
#include "bindings/node/values.h"

#if defined(__linux__)
#include <sched.h>
#elif defined(_WIN32)
#include <windows.h>
#endif

namespace featherparse::binding {
namespace {

#if defined(__linux__)

/// Keeps the calling thread on the core that it is on. Returns a function that undoes it, or undefined.
Napi::Value pinThread(const Napi::CallbackInfo& info) {
  cpu_set_t before, one;
  const int core = sched_getcpu();
  if (core < 0 || core >= CPU_SETSIZE || sched_getaffinity(0, sizeof before, &before) != 0)
    return info.Env().Undefined();
  CPU_ZERO(&one);
  CPU_SET(core, &one);
  if (sched_setaffinity(0, sizeof one, &one) != 0) return info.Env().Undefined();
  return Napi::Function::New(info.Env(),
                             [before](const Napi::CallbackInfo&) { sched_setaffinity(0, sizeof before, &before); });
}

#elif defined(_WIN32)

Napi::Value pinThread(const Napi::CallbackInfo& info) {
  const DWORD_PTR before = SetThreadAffinityMask(GetCurrentThread(), DWORD_PTR{1} << GetCurrentProcessorNumber());
  if (before == 0) return info.Env().Undefined();
  return Napi::Function::New(
      info.Env(), [before](const Napi::CallbackInfo&) { SetThreadAffinityMask(GetCurrentThread(), before); });
}

#else

Napi::Value pinThread(const Napi::CallbackInfo& info) { return info.Env().Undefined(); }

#endif

}  // namespace

void exportSystem(Napi::Env env, Napi::Object exports) {
  exports.Set("pinThread", Napi::Function::New<pinThread>(env));
}

}  // namespace featherparse::binding
