#include "stages/value.h"

#include <algorithm>
#include <cmath>

namespace featherparse {

const Value& Value::operator[](std::string_view name) const {
  static const Value absent;
  const auto found = std::ranges::find_if(fields(), [&](const auto& field) { return field.first == name; });
  return found == fields().end() ? absent : found->second;
}

float Value::number() const {
  const double number = as<double>("a finite number");
  if (!std::isfinite(number)) throw std::invalid_argument("expected a finite number");
  return static_cast<float>(std::clamp(number, -1e30, 1e30));
}

size_t Value::size() const {
  const double number = as<double>("a finite number");
  if (number >= 0 && number <= 0xffffffff && number == std::floor(number)) return static_cast<size_t>(number);
  throw std::invalid_argument("expected a whole number from 0 to 2^32 - 1");
}

size_t Value::choice(std::initializer_list<std::string_view> names) const {
  const auto found = std::find(names.begin(), names.end(), text());
  if (found == names.end()) throw std::invalid_argument("unknown setting " + text());
  return static_cast<size_t>(found - names.begin());
}

Names Value::texts() const {
  Names texts;
  if (isAbsent()) return texts;
  texts.reserve(list().size());
  for (const Value& item : list()) texts.push_back(item.text());
  return texts;
}

std::vector<size_t> Value::sizes() const {
  std::vector<size_t> sizes;
  for (const Value& item : list()) sizes.push_back(item.size());
  return sizes;
}

}  // namespace featherparse
