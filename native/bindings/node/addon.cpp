#include "bindings/node/exports.h"
#include "kernels/dispatch.h"

namespace {

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  using namespace featherparse;
  auto names = Napi::Array::New(env);
  for (const Kernels* kernels : supportedKernels()) names.Set(names.Length(), kernels->name);
  exports.Set("kernels", names);
  binding::exportBytes(env, exports);
  binding::exportSystem(env, exports);
  binding::exportPipeline(env, exports);
  binding::exportTrainer(env, exports);
  return exports;
}

}  // namespace

NODE_API_MODULE(featherparse, initialise)
