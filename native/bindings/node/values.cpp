#include "bindings/node/values.h"

#include <algorithm>

namespace featherparse::binding {
namespace {

/// No model or job is nested nearly so deep.
constexpr size_t kMaxDepth = 16;

template <class Item>
constexpr napi_typedarray_type kTypeOfLayer = std::is_same_v<Item, float> ? napi_float32_array : napi_int32_array;

template <class Item>
void copyInto(std::vector<Item>& layer, const Napi::Value& array) {
  const auto bytes = bytesOf(array, kTypeOfLayer<Item>);
  const auto* const items = reinterpret_cast<const Item*>(bytes.data());
  layer.assign(items, items + bytes.size() / sizeof(Item));
}

/// Calls `visit` with each index, and lets go of the handles that it makes, which would pile up over a long list.
template <class Visit>
void forEachIndex(Napi::Env env, size_t size, Visit visit) {
  for (uint32_t i = 0; i < size;) {
    const Napi::HandleScope scope(env);
    for (int left = 1024; left > 0 && i < size; left--) visit(i++);
  }
}

Value convert(const Napi::Value& value, size_t depth) {
  if (value.IsString()) return Value(value.As<Napi::String>().Utf8Value());
  if (value.IsNumber()) return Value(value.As<Napi::Number>().DoubleValue());
  if (value.IsBoolean()) return Value(value.As<Napi::Boolean>().Value());
  if (value.IsUndefined() || value.IsNull()) return Value();
  if (depth > kMaxDepth) throw std::invalid_argument("a value is nested too deep");
  if (value.IsTypedArray()) {
    std::vector<float> floats;
    copyInto(floats, value);
    return Value(std::move(floats));
  }
  const Fields object(value);
  if (value.IsArray()) {
    Value::List list;
    forEachIndex(value.Env(), value.As<Napi::Array>().Length(), [&](uint32_t i) {
      if (list.emplace_back(convert(object[i], depth + 1)).isAbsent())
        throw std::invalid_argument("an array has a gap");
    });
    return Value(std::move(list));
  }
  if (object["bytes"].IsTypedArray()) {
    const auto batch = std::make_shared<Batch>();
    readBatch(*batch, value);
    return Value(batch);
  }
  Value::Fields fields;
  for (const std::string& name : convert(object.names(), 0).texts()) {
    fields.emplace_back(name, convert(object[name], depth + 1));
  }
  return Value(std::move(fields));
}

}  // namespace

std::span<char> bytesOf(const Napi::Value& array, napi_typedarray_type type) {
  napi_typedarray_type found{};
  size_t length = 0;
  void* data = nullptr;
  if (napi_get_typedarray_info(array.Env(), array, &found, &length, &data, nullptr, nullptr) != napi_ok ||
      found != type) {
    throw std::invalid_argument("expected a typed array of another kind");
  }
  return {static_cast<char*>(data), length * (type == napi_uint8_array ? 1 : 4)};
}

Napi::Buffer<char> newBuffer(Napi::Env env, size_t size) {
  if (size > 0xffffff00) throw std::invalid_argument("too many bytes at once");
  // V8 ends the process if it cannot have the memory, where C++ throws: so C++ asks first.
  constexpr size_t kLarge = 16 << 20;
  if (size >= kLarge) ::operator delete(::operator new(size));
  return Napi::Buffer<char>::New(env, size);
}

Napi::Buffer<char> toBuffer(Napi::Env env, std::string_view bytes) {
  const auto buffer = newBuffer(env, bytes.size());
  std::ranges::copy(bytes, buffer.Data());
  return buffer;
}

Napi::Float32Array toFloats(Napi::Env env, std::span<const float> values) {
  const auto bytes = toBuffer(env, {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
  return Napi::Float32Array::New(env, values.size(), bytes.ArrayBuffer(), bytes.ByteOffset());
}

Napi::Array toArray(Napi::Env env, const Names& names) {
  auto array = Napi::Array::New(env, names.size());
  forEachIndex(env, names.size(), [&](uint32_t i) { array.Set(i, names[i]); });
  return array;
}

void put(const Napi::Object& object, const std::string& name, const Napi::Value& value) {
  object.DefineProperty(Napi::PropertyDescriptor::Value(name, value, napi_default_jsproperty));
}

void put(const Napi::Object& object, const std::string& name, double number) {
  put(object, name, Napi::Number::New(object.Env(), number));
}

Value valueOf(const Napi::Value& value) { return convert(value, 0); }

void readBatch(Batch& batch, const Napi::Value& value) {
  const Fields object(value);
  const auto bytes = bytesOf(object["bytes"]);
  batch.bytes.assign(bytes.data(), bytes.size());
  batch.forEachLayer([&](const char* name, auto& layer) { copyInto(layer, object[name]); });
  batch.check();
}

Napi::Object toObject(Napi::Env env, Batch& batch) {
  size_t size = batch.bytes.size(), at = 0;
  batch.forEachLayer([&](const char*, const auto& layer) { size += std::span(layer).size_bytes(); });
  const auto memory = newBuffer(env, size);
  const Napi::ArrayBuffer buffer = memory.ArrayBuffer();
  const auto result = Napi::Object::New(env);
  const auto add = [&](const char* name, auto items, napi_typedarray_type type, size_t width) {
    if (items.empty()) return;
    std::memcpy(memory.Data() + at, items.data(), items.size_bytes());
    napi_value array = nullptr;
    if (napi_create_typedarray(env, type, items.size_bytes() / width, buffer, memory.ByteOffset() + at, &array) !=
        napi_ok) {
      throw Napi::Error::New(env);
    }
    put(result, name, Napi::Value(env, array));
    at += items.size_bytes();
  };
  batch.forEachLayer([&]<class Item>(const char* name, const std::vector<Item>& layer) {
    add(name, std::span(layer), kTypeOfLayer<Item>, 4);
  });
  add("bytes", std::span(batch.bytes), napi_uint8_array, 1);
  return result;
}

Napi::Object toObject(Napi::Env env, const Weights& weights) {
  const auto result = Napi::Object::New(env), lists = Napi::Object::New(env), tensors = Napi::Object::New(env);
  for (const auto& [list, names] : weights.names) put(lists, list, toArray(env, names));
  for (const auto& [name, tensor] : weights.tensors) {
    const auto object = Napi::Object::New(env);
    const auto shape = Napi::Array::New(env);
    for (const size_t size : tensor.shape) shape.Set(shape.Length(), static_cast<double>(size));
    put(object, "shape", shape);
    put(object, "values", toFloats(env, tensor.values));
    put(tensors, name, object);
  }
  put(result, "vocabularies", lists);
  put(result, "tensors", tensors);
  return result;
}

}  // namespace featherparse::binding
