#include "bindings/wasm/messages.h"

namespace featherparse::binding {
namespace {

template <class Item>
void copyInto(std::vector<Item>& items, std::string_view bytes) {
  items.resize(bytes.size() / sizeof(Item));
  if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(Item));
}

}  // namespace

std::string_view MessageReader::take(size_t size) {
  if (size > rest_.size()) throw std::invalid_argument("the message is cut short");
  rest_.remove_prefix(size);
  return {rest_.data() - size, size};
}

Value MessageReader::value() {
  const auto [tag, size] = head();
  switch (tag) {
    case Tag::kAbsent:
      return Value();
    case Tag::kFlag:
      return Value(size != 0);
    case Tag::kNumber:
      return Value(plain<double>(size));
    case Tag::kText:
      return Value(std::string(take(size)));
    case Tag::kFloats: {
      std::vector<float> floats;
      copyInto(floats, take(size));
      return Value(std::move(floats));
    }
    case Tag::kList: {
      Value::List list(size);
      for (Value& item : list) item = value();
      return Value(std::move(list));
    }
    case Tag::kFields: {
      Value::Fields fields(size);
      for (auto& [name, field] : fields) name = bytes(), field = value();
      return Value(std::move(fields));
    }
    default:
      throw std::invalid_argument("expected a typed array of another kind");
  }
}

void MessageReader::readInto(Batch& batch) {
  batch.bytes.clear();
  batch.forEachLayer([](const char*, auto& layer) { layer.clear(); });
  for (size_t left = head().size; left > 0; left--) {
    const std::string_view name = bytes(), content = bytes();
    if (name == "bytes") batch.bytes = content;
    batch.forEachLayer([&](const char* own, auto& layer) {
      if (name == own) copyInto(layer, content);
    });
  }
  batch.check();
}

MessageWriter& MessageWriter::layers(Batch& batch, size_t more) {
  size_t count = more + !batch.bytes.empty();
  batch.forEachLayer([&](const char*, const auto& layer) { count += !layer.empty(); });
  open(Tag::kFields, count);
  if (!batch.bytes.empty()) text("bytes").add(Tag::kBytes, batch.bytes);
  batch.forEachLayer([&]<class Item>(const char* name, const std::vector<Item>& layer) {
    if (!layer.empty()) text(name).add(std::is_same_v<Item, float> ? Tag::kFloats : Tag::kIntegers, layer);
  });
  return *this;
}

}  // namespace featherparse::binding
