// What parsers and taggers give back.
#pragma once

#include "binding/values.h"
#include "models/arcs.h"
#include "models/tagger/columns.h"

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
    // Unlike setting a property, defining one runs no JavaScript.
    object.DefineProperty(Napi::PropertyDescriptor::Value(name, array, napi_default_jsproperty));
    return {array.Data(), size};
  }
};

inline Napi::Object toObject(Napi::Env env, const tagger::TagColumns& columns) {
  const auto bytes = toBuffer(env, columns.bytes);
  const auto ends = toTypedArray<int32_t>(env, columns.ends);
  auto result = Napi::Object::New(env);
  result.Set("bytes", bytes);
  result.Set("ends", ends);
  return result;
}

}  // namespace featherparse::binding
