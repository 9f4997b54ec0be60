// Checked conversions between JavaScript values and C++ ones.
#pragma once

#include <napi.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "kernels/dispatch.h"

namespace featherparse::binding {

template <class T>
constexpr napi_typedarray_type arrayType() {
  if constexpr (std::is_same_v<T, uint8_t>) return napi_uint8_array;
  if constexpr (std::is_same_v<T, int32_t>) return napi_int32_array;
  if constexpr (std::is_same_v<T, float>) return napi_float32_array;
}

/// Its bytes are not initialised: a Buffer, unlike an ArrayBuffer, is not filled with zeros first.
inline Napi::Buffer<uint8_t> newBuffer(Napi::Env env, size_t size) {
  // V8 ends the process if it cannot have the memory, where C++ throws: so C++ asks first.
  constexpr size_t kLarge = 16 << 20;
  if (size >= kLarge) ::operator delete(::operator new(size));
  return Napi::Buffer<uint8_t>::New(env, size);
}

template <class T>
Napi::TypedArrayOf<T> newTypedArray(Napi::Env env, size_t size) {
  const auto bytes = newBuffer(env, size * sizeof(T));
  return Napi::TypedArrayOf<T>::New(env, size, bytes.ArrayBuffer(), bytes.ByteOffset(), arrayType<T>());
}

template <class T>
Napi::TypedArrayOf<T> toTypedArray(Napi::Env env, std::span<const T> values) {
  auto array = newTypedArray<T>(env, values.size());
  std::copy(values.begin(), values.end(), array.Data());
  return array;
}

inline Napi::Buffer<uint8_t> toBuffer(Napi::Env env, std::string_view bytes) {
  const auto buffer = newBuffer(env, bytes.size());
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<char*>(buffer.Data()));
  return buffer;
}

/// A view of a typed array. It holds only until JavaScript runs again, and reading a property may run a getter:
/// so fetch every value first and take views last.
template <class T>
std::span<const T> viewOf(const Napi::Value& value) {
  napi_typedarray_type type{};
  size_t size = 0;
  void* data = nullptr;
  napi_value buffer = nullptr;
  if (napi_get_typedarray_info(value.Env(), value, &type, &size, &data, &buffer, nullptr) != napi_ok ||
      type != arrayType<T>()) {
    throw std::invalid_argument("expected a typed array of another kind");
  }
  const std::span<const T> view(static_cast<const T*>(data), size);
  if (Napi::Value(value.Env(), buffer).IsArrayBuffer()) return view;
  // Another thread could change shared memory between a check and a use. The copy lives as long as its handle.
  return {toTypedArray(value.Env(), view).Data(), size};
}

/// A Uint8Array, under the rules of `viewOf`.
inline std::string_view charsOf(const Napi::Value& value) {
  const auto bytes = viewOf<uint8_t>(value);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<char> roomIn(const Napi::Buffer<uint8_t>& buffer) {
  return {reinterpret_cast<char*>(buffer.Data()), buffer.Length()};
}

/// Offsets into bytes are int32s.
inline size_t checkedSize(size_t bytes) {
  if (bytes > 0x7fffff00) throw std::invalid_argument("too many bytes at once");
  return bytes;
}

/// Unlike setting a property, defining one runs no JavaScript.
inline void put(const Napi::Object& object, const std::string& name, const Napi::Value& value) {
  object.DefineProperty(Napi::PropertyDescriptor::Value(name, value, napi_default_jsproperty));
}

/// Calls `visit` with each index, and lets go of the handles that it makes, which would pile up over a long list.
template <class Visit>
void forEachIndex(Napi::Env env, uint32_t size, Visit visit) {
  for (uint32_t i = 0; i < size;) {
    const Napi::HandleScope scope(env);
    for (int left = 1024; left > 0 && i < size; left--) visit(i++);
  }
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

/// `convert` must return no handle and no view.
template <class Convert>
auto listOf(const Napi::Value& value, Convert convert) {
  if (!value.IsArray()) throw std::invalid_argument("expected an array");
  const Fields items(value);
  std::vector<std::invoke_result_t<Convert, Napi::Value>> list;
  forEachIndex(value.Env(), value.As<Napi::Array>().Length(), [&](uint32_t i) { list.push_back(convert(items[i])); });
  return list;
}

inline const Kernels& kernelsOf(const Napi::Value& name) { return kernelsNamed(stringOf(name)); }

}  // namespace featherparse::binding
