#include "bindings/node/exports.h"
#include "kernels/dispatch.h"

namespace {

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  using namespace featherparse;
  auto names = Napi::Array::New(env);
  for (const Kernels* kernels : supportedKernels()) names.Set(names.Length(), kernels->name);
  exports.Set("kernels", names);
  binding::exportBytes(env, exports);
  binding::exportConllu(env, exports);
  binding::exportSystem(env, exports);
  binding::exportSegmenter(env, exports);
  binding::exportTagger(env, exports);
  binding::exportParser(env, exports);
  binding::exportBilstm(env, exports);
  binding::exportTrainer(env, exports);
  return exports;
}

}  // namespace

NODE_API_MODULE(featherparse, initialise)
