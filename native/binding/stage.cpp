#include "binding/stage.h"

namespace featherparse::binding {
namespace {

template <class Convert>
auto mapOf(const Napi::Value& value, Convert convert) {
  const Napi::Object object = objectOf(value);
  std::map<std::string, std::invoke_result_t<Convert, Napi::Value>> map;
  for (const std::string& key : listOf(object.GetPropertyNames(), stringOf)) map[key] = convert(object.Get(key));
  return map;
}

template <class T, class Convert>
Napi::Array toArray(Napi::Env env, const std::vector<T>& items, Convert convert) {
  auto array = Napi::Array::New(env, items.size());
  for (uint32_t i = 0; i < items.size(); i++) array.Set(i, convert(items[i]));
  return array;
}

size_t limitOf(const Napi::Value& value) { return value.IsUndefined() ? kAllSymbols : sizeOf(value); }

}  // namespace

BatchValues::BatchValues(const Napi::Value& batch)
    : bytes_(objectOf(batch).Get("bytes")),
      bounds_(objectOf(batch).Get("bounds")),
      words_(objectOf(batch).Get("words")),
      sentenceStarts_(objectOf(batch).Get("sentenceStarts")) {}

Batch BatchValues::view() const {
  return {viewOf<uint8_t>(bytes_), viewOf<int32_t>(bounds_), viewOf<int32_t>(words_), viewOf<int32_t>(sentenceStarts_)};
}

size_t choiceOf(const Napi::Value& value, std::initializer_list<std::string_view> names) {
  const std::string name = stringOf(value);
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::invalid_argument("unknown setting " + name);
  return static_cast<size_t>(found - names.begin());
}

Inference inferenceOf(const Napi::Value& value) {
  const Napi::Object object = objectOf(value);
  return {&kernelsOf(object.Get("kernel")), booleanOf(object.Get("float")), booleanOf(object.Get("tables")),
          limitOf(object.Get("tabledForms")), limitOf(object.Get("maxTableBytes"))};
}

Layout layoutOf(const Napi::Value& settings) {
  const Napi::Object object = objectOf(settings);
  return {listOf(object.Get("features"), stringOf), mapOf(object.Get("dimensions"), sizeOf),
          listOf(object.Get("hidden"), sizeOf)};
}

transition::Settings transitionSettingsOf(const Napi::Value& settings) {
  const Napi::Object object = objectOf(settings);
  return {layoutOf(object), static_cast<System>(choiceOf(object.Get("system"), {"arc-standard", "swap"})),
          static_cast<Spelling>(choiceOf(object.Get("spelling"), {"exact", "folded"})),
          static_cast<transition::Output>(choiceOf(object.Get("output"), {"joint", "factored"}))};
}

Weights weightsOf(const Napi::Value& value) {
  const auto namesOf = [](const Napi::Value& names) { return listOf(names, stringOf); };
  const auto tensorOf = [](const Napi::Value& tensor) {
    std::vector<size_t> shape = listOf(objectOf(tensor).Get("shape"), sizeOf);
    const auto values = viewOf<float>(objectOf(tensor).Get("values"));
    return Tensor{std::move(shape), {values.begin(), values.end()}};
  };
  return {mapOf(objectOf(value).Get("vocabularies"), namesOf), mapOf(objectOf(value).Get("tensors"), tensorOf)};
}

Napi::Object toObject(Napi::Env env, const Weights& learned) {
  const auto& [vocabularies, tensors] = learned;
  auto weights = Napi::Object::New(env), lists = Napi::Object::New(env), arrays = Napi::Object::New(env);
  for (const auto& [list, names] : vocabularies) {
    lists.Set(list, toArray(env, names, [&](const std::string& name) { return Napi::String::New(env, name); }));
  }
  for (const auto& [name, tensor] : tensors) {
    auto object = Napi::Object::New(env);
    object.Set("shape", toArray(env, tensor.shape, [](size_t size) { return static_cast<double>(size); }));
    object.Set("values", toTypedArray<float>(env, tensor.values));
    arrays.Set(name, object);
  }
  weights.Set("vocabularies", lists);
  weights.Set("tensors", arrays);
  return weights;
}

}  // namespace featherparse::binding
