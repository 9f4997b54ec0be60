// Checked conversions between JavaScript values and C++ ones.
#pragma once

#include <napi.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <vector>

#include "kernels/dispatch.h"

namespace featherparse::binding {

template <class T>
constexpr napi_typedarray_type arrayType() {
  if constexpr (std::is_same_v<T, uint8_t>) return napi_uint8_array;
  if constexpr (std::is_same_v<T, int32_t>) return napi_int32_array;
  if constexpr (std::is_same_v<T, float>) return napi_float32_array;
}

/// A view of a typed array. It holds only until JavaScript runs again, and reading a property may run a getter:
/// so fetch every value first and take views last.
template <class T>
std::span<const T> viewOf(const Napi::Value& value) {
  if (!value.IsTypedArray() || value.As<Napi::TypedArray>().TypedArrayType() != arrayType<T>()) {
    throw std::invalid_argument("expected a typed array of another kind");
  }
  const auto array = value.As<Napi::TypedArrayOf<T>>();
  return {array.Data(), array.ElementLength()};
}

/// Its values are not initialised: a Buffer, unlike an ArrayBuffer, is not filled with zeros first.
template <class T>
Napi::TypedArrayOf<T> newTypedArray(Napi::Env env, size_t size) {
  const auto bytes = Napi::Buffer<uint8_t>::New(env, size * sizeof(T));
  return Napi::TypedArrayOf<T>::New(env, size, bytes.ArrayBuffer(), bytes.ByteOffset(), arrayType<T>());
}

template <class T>
Napi::TypedArrayOf<T> toTypedArray(Napi::Env env, std::span<const T> values) {
  auto array = newTypedArray<T>(env, values.size());
  std::copy(values.begin(), values.end(), array.Data());
  return array;
}

inline Napi::Buffer<uint8_t> toBuffer(Napi::Env env, std::string_view bytes) {
  return Napi::Buffer<uint8_t>::Copy(env, reinterpret_cast<const uint8_t*>(bytes.data()), bytes.size());
}

/// Tells the garbage collector of native memory while it lives, so that unused objects are collected in time.
class MemoryCharge {
 public:
  MemoryCharge() = default;
  MemoryCharge(napi_env env, size_t bytes) : env_(env), bytes_(static_cast<int64_t>(bytes)) { adjust(bytes_); }
  MemoryCharge& operator=(MemoryCharge&& other) noexcept {
    std::swap(env_, other.env_);
    std::swap(bytes_, other.bytes_);
    return *this;
  }
  ~MemoryCharge() { adjust(-bytes_); }

 private:
  void adjust(int64_t change) const {
    int64_t total = 0;
    if (env_) napi_adjust_external_memory(env_, change, &total);
  }

  napi_env env_ = nullptr;
  int64_t bytes_ = 0;
};

inline Napi::Object objectOf(const Napi::Value& value) {
  if (!value.IsObject()) throw std::invalid_argument("expected an object");
  return value.As<Napi::Object>();
}

inline std::string stringOf(const Napi::Value& value) {
  if (!value.IsString()) throw std::invalid_argument("expected a string");
  return value.As<Napi::String>().Utf8Value();
}

inline bool booleanOf(const Napi::Value& value) {
  if (!value.IsBoolean()) throw std::invalid_argument("expected a boolean");
  return value.As<Napi::Boolean>().Value();
}

inline double numberOf(const Napi::Value& value) {
  if (!value.IsNumber() || !std::isfinite(value.As<Napi::Number>().DoubleValue())) {
    throw std::invalid_argument("expected a finite number");
  }
  return value.As<Napi::Number>().DoubleValue();
}

inline float floatOf(const Napi::Value& value) { return static_cast<float>(std::clamp(numberOf(value), -1e30, 1e30)); }

inline size_t sizeOf(const Napi::Value& value) {
  const double number = numberOf(value);
  if (number < 0 || number > 0xffffffff || number != std::floor(number)) {
    throw std::invalid_argument("expected a whole number from 0 to 2^32 - 1");
  }
  return static_cast<size_t>(number);
}

template <class Convert>
auto listOf(const Napi::Value& value, Convert convert) {
  if (!value.IsArray()) throw std::invalid_argument("expected an array");
  const auto array = value.As<Napi::Array>();
  std::vector<std::invoke_result_t<Convert, Napi::Value>> list;
  for (uint32_t i = 0, size = array.Length(); i < size; i++) list.push_back(convert(array.Get(i)));
  return list;
}

inline const Kernels& kernelsOf(const Napi::Value& name) { return kernelsNamed(stringOf(name)); }

}  // namespace featherparse::binding
