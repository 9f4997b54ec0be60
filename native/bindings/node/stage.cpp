#include "bindings/node/stage.h"

#include <map>

namespace featherparse::binding {
namespace {

template <class Convert>
auto mapOf(const Napi::Value& value, Convert convert) {
  const Fields object(value);
  std::map<std::string, std::invoke_result_t<Convert, Napi::Value>> map;
  for (const std::string& key : listOf(object.names(), stringOf)) map[key] = convert(object[key]);
  return map;
}

template <class T, class Convert>
Napi::Array toArray(Napi::Env env, const std::vector<T>& items, Convert convert) {
  auto array = Napi::Array::New(env, items.size());
  forEachIndex(env, static_cast<uint32_t>(items.size()), [&](uint32_t i) { array.Set(i, convert(items[i])); });
  return array;
}

size_t limitOf(const Napi::Value& value) { return value.IsUndefined() ? kAllSymbols : sizeOf(value); }

}  // namespace

size_t choiceOf(const Napi::Value& value, std::initializer_list<std::string_view> names) {
  const std::string name = stringOf(value);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::invalid_argument("unknown setting " + name);
  return static_cast<size_t>(found - names.begin());
}

Inference inferenceOf(const Napi::Value& value) {
  const Fields object(value);
  return {&kernelsOf(object["kernel"]), booleanOf(object["float"]), booleanOf(object["tables"]),
          limitOf(object["tabledForms"]), limitOf(object["maxTableBytes"])};
}

Layout layoutOf(const Napi::Value& settings) {
  const Fields object(settings);
  return {listOf(object["features"], stringOf), mapOf(object["dimensions"], sizeOf), listOf(object["hidden"], sizeOf)};
}

transition::Settings transitionSettingsOf(const Napi::Value& settings) {
  const Fields object(settings);
  return {layoutOf(settings), static_cast<System>(choiceOf(object["system"], {"arc-standard", "swap"})),
          static_cast<Spelling>(choiceOf(object["spelling"], {"exact", "folded"})),
          static_cast<transition::Output>(choiceOf(object["output"], {"joint", "factored"}))};
}

Weights weightsOf(const Napi::Value& value) {
  const auto namesOf = [](const Napi::Value& names) { return listOf(names, stringOf); };
  const auto tensorOf = [](const Napi::Value& tensor) {
    std::vector<size_t> shape = listOf(Fields(tensor)["shape"], sizeOf);
    const auto values = viewOf<float>(Fields(tensor)["values"]);
    return Tensor{std::move(shape), {values.begin(), values.end()}};
  };
  return {mapOf(Fields(value)["vocabularies"], namesOf), mapOf(Fields(value)["tensors"], tensorOf)};
}

size_t bytesOf(const Weights& weights) {
  size_t bytes = 0;
  for (const auto& [name, tensor] : weights.tensors) bytes += tensor.values.size() * sizeof(float);
  for (const auto& [list, names] : weights.names) bytes += 2 * names.size() * sizeof(std::string);
  return bytes;
}

Napi::Object toObject(Napi::Env env, const Weights& learned) {
  const auto& [vocabularies, tensors] = learned;
  auto weights = Napi::Object::New(env), lists = Napi::Object::New(env), arrays = Napi::Object::New(env);
  for (const auto& [list, names] : vocabularies) {
    put(lists, list, toArray(env, names, [&](const std::string& name) { return Napi::String::New(env, name); }));
  }
  for (const auto& [name, tensor] : tensors) {
    auto object = Napi::Object::New(env);
    put(object, "shape", toArray(env, tensor.shape, [](size_t size) { return static_cast<double>(size); }));
    put(object, "values", toTypedArray<float>(env, tensor.values));
    put(arrays, name, object);
  }
  put(weights, "vocabularies", lists);
  put(weights, "tensors", arrays);
  return weights;
}

}  // namespace featherparse::binding
