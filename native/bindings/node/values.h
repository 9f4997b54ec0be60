// Checked conversions between JavaScript values and C++ ones. What native code keeps or trusts, it copies first.
#pragma once

#include <napi.h>

#include "stages/stage.h"

namespace featherparse::binding {

/// An object to read from. Every read may run a getter or a proxy's trap.
class Fields {
 public:
  explicit Fields(const Napi::Value& value) {
    if (!value.IsObject()) throw std::invalid_argument("expected an object");
    object_ = value.As<Napi::Object>();
  }

  template <class Key>
  Napi::Value operator[](const Key& key) const {
    return guarded([&] { return object_.Get(key); });
  }

  Napi::Value names() const {
    return guarded([&] { return object_.GetPropertyNames(); });
  }

 private:
  /// node-addon-api reads properties of whatever was thrown, and ends the process if that throws too.
  template <class Read>
  static Napi::Value guarded(Read read) {
    try {
      return read();
    } catch (const Napi::Error&) {
      throw std::invalid_argument("an argument cannot be read");
    }
  }

  Napi::Object object_;
};

/// The memory of a typed array of this type. It holds only until JavaScript runs again.
std::span<char> bytesOf(const Napi::Value& array, napi_typedarray_type type = napi_uint8_array);

/// Its bytes are not initialised: a Buffer, unlike an ArrayBuffer, is not filled with zeros first.
Napi::Buffer<char> newBuffer(Napi::Env env, size_t size);
Napi::Buffer<char> toBuffer(Napi::Env env, std::string_view bytes);
Napi::Float32Array toFloats(Napi::Env env, std::span<const float> values);
Napi::Array toArray(Napi::Env env, const Names& names);

/// Unlike setting a property, defining one runs no JavaScript.
void put(const Napi::Object& object, const std::string& name, const Napi::Value& value);
void put(const Napi::Object& object, const std::string& name, double number);

/// An object whose `bytes` are a typed array counts as a batch.
Value valueOf(const Napi::Value& value);

/// Replaces all of `batch`, and checks it.
void readBatch(Batch& batch, const Napi::Value& value);
/// The bytes and the layers that are not empty, all in one ArrayBuffer.
Napi::Object toObject(Napi::Env env, Batch& batch);
Napi::Object toObject(Napi::Env env, const Weights& weights);

}  // namespace featherparse::binding
