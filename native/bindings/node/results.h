// What parsers and taggers give back.
#pragma once

#include "bindings/node/values.h"
#include "stages/arcs.h"
#include "stages/tagger/columns.h"

namespace featherparse::binding {

/// New arrays for a parser to fill, and the object that holds them.
struct ArcsResult {
  Napi::Object object;
  Arcs arcs;

  ArcsResult(Napi::Env env, size_t words, bool withConfidences) : object(Napi::Object::New(env)) {
    arcs.heads = add<int32_t>("heads", words);
    arcs.labels = add<int32_t>("labels", words);
    if (withConfidences && words > 0) arcs.confidences = add<float>("confidences", words);
  }

 private:
  template <class T>
  std::span<T> add(const char* name, size_t size) {
    auto array = newTypedArray<T>(object.Env(), size);
    put(object, name, array);
    return {array.Data(), size};
  }
};

inline Napi::Object toObject(Napi::Env env, const tagger::TagColumns& columns) {
  auto result = Napi::Object::New(env);
  put(result, "bytes", toBuffer(env, columns.bytes));
  put(result, "ends", toTypedArray<int32_t>(env, columns.ends));
  return result;
}

}  // namespace featherparse::binding
