#include "batch/rows.h"
#include "bindings/byte_loops.h"
#include "bindings/node/exports.h"
#include "bindings/node/values.h"
#include "kernels/dispatch.h"

namespace featherparse::binding {
namespace {

std::string_view charsOf(const Napi::Value& array) {
  const auto bytes = bytesOf(array);
  return {bytes.data(), bytes.size()};
}

Napi::Value findRowsIn(const Napi::CallbackInfo& info) {
  const Kernels& kernels = kernelsNamed(valueOf(info[1]).text());
  Batch words;
  const std::vector<Line> lines = findRows(words, charsOf(info[0]), kernels);
  const Napi::Object result = toObject(info.Env(), words);
  const auto memory = toBuffer(info.Env(), {reinterpret_cast<const char*>(lines.data()), lines.size() * sizeof(Line)});
  put(result, "rows", Napi::Int32Array::New(info.Env(), 2 * lines.size(), memory.ArrayBuffer(), memory.ByteOffset()));
  return result;
}

Napi::Value countLineEnds(const Napi::CallbackInfo& info) {
  return Napi::Number::New(info.Env(), static_cast<double>(lineEndsIn(charsOf(info[0]))));
}

Napi::Value widenHalves(const Napi::CallbackInfo& info) {
  const std::string_view bytes = charsOf(info[0]);
  const auto memory = newBuffer(info.Env(), bytes.size() / 2 * sizeof(float));
  auto floats = Napi::Float32Array::New(info.Env(), bytes.size() / 2, memory.ArrayBuffer(), memory.ByteOffset());
  widenEach(floats.Data(), bytes);
  return floats;
}

}  // namespace

void exportBytes(Napi::Env env, Napi::Object exports) {
  exports.Set("findRows", Napi::Function::New<findRowsIn>(env));
  exports.Set("countLineEnds", Napi::Function::New<countLineEnds>(env));
  exports.Set("widenHalves", Napi::Function::New<widenHalves>(env));
}

}  // namespace featherparse::binding
