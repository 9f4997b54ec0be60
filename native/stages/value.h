#pragma once

#include <initializer_list>
#include <memory>
#include <variant>

#include "batch/batch.h"
#include "text/vocabulary.h"

namespace featherparse {

/// Plain data from the host, such as a stage's settings or a training job. So a binding knows no kind's fields.
/// Reading a value as what it is not throws std::invalid_argument.
class Value {
 public:
  using List = std::vector<Value>;
  using Fields = std::vector<std::pair<std::string, Value>>;
  using Content = std::variant<std::monostate, bool, double, std::string, List, Fields, std::vector<float>,
                               std::shared_ptr<const Batch>>;

  explicit Value(Content content = {}) : content_(std::move(content)) {}

  bool isAbsent() const { return std::holds_alternative<std::monostate>(content_); }
  bool isNumber() const { return std::holds_alternative<double>(content_); }
  /// A field that is not there is absent.
  const Value& operator[](std::string_view name) const;

  /// False if it is absent.
  bool flag() const { return !isAbsent() && as<bool>("a boolean"); }
  float number() const;
  size_t size() const;
  const std::string& text() const { return as<std::string>("a string"); }
  /// Which of `names` it is.
  size_t choice(std::initializer_list<std::string_view> names) const;
  const List& list() const { return as<List>("an array"); }
  const Fields& fields() const { return as<Fields>("an object"); }
  const std::vector<float>& floats() const { return as<std::vector<float>>("a Float32Array"); }
  const Batch& batch() const { return *as<std::shared_ptr<const Batch>>("a batch"); }
  /// Empty if it is absent.
  Names texts() const;
  std::vector<size_t> sizes() const;

 private:
  template <class T>
  const T& as(const char* expected) const {
    if (const T* content = std::get_if<T>(&content_)) return *content;
    throw std::invalid_argument(std::string("expected ") + expected);
  }

  Content content_;
};

}  // namespace featherparse
