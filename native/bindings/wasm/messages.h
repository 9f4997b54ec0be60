// Values cross between JavaScript and WebAssembly as bytes. src/core/wasm/messages.ts has the format.
#pragma once

#include <cstring>

#include "batch/appender.h"
#include "stages/value.h"

namespace featherparse::binding {

enum class Tag : uint32_t { kAbsent, kFlag, kNumber, kText, kList, kFields, kBytes, kIntegers, kFloats, kError };

class MessageReader {
 public:
  explicit MessageReader(std::string_view message) : rest_(message) {}

  Value value();
  /// Of a text or a typed array, where they lie in the message.
  std::string_view bytes() { return take(head().size); }
  /// Replaces all of `batch`, and checks it.
  void readInto(Batch& batch);

 private:
  struct Head {
    Tag tag;
    uint32_t size;
  };

  Head head() { return plain<Head>(sizeof(Head)); }
  std::string_view take(size_t size);
  template <class T>
  T plain(size_t size) {
    T result{};
    std::memcpy(&result, take(size).data(), std::min(size, sizeof result));
    return result;
  }

  std::string_view rest_;
};

class MessageWriter {
 public:
  explicit MessageWriter(std::vector<char>& room) : out_(room) {}

  /// That many values follow; for fields, each after its name.
  MessageWriter& open(Tag tag, size_t size) {
    const uint32_t head[] = {static_cast<uint32_t>(tag), static_cast<uint32_t>(size)};
    out_.append({reinterpret_cast<const char*>(head), sizeof head});
    return *this;
  }
  template <class Items>
  MessageWriter& add(Tag tag, const Items& items) {
    const auto bytes = std::as_bytes(std::span(items));
    open(tag, bytes.size()).out_.append({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    return *this;
  }
  MessageWriter& text(std::string_view text) { return add(Tag::kText, text); }
  MessageWriter& number(double number) { return add(Tag::kNumber, std::span(&number, 1)); }
  /// As fields: the bytes and the layers that are not empty, and then `more` fields for the caller to add.
  MessageWriter& layers(Batch& batch, size_t more = 0);

 private:
  Appender out_;
};

}  // namespace featherparse::binding
