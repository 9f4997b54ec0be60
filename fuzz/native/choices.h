#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string_view>

#include "kernels/dispatch.h"
#include "nn/lookup/inference.h"

namespace featherparse::fuzz {

/// Reads a fuzzer's input as a series of choices, a byte each. Past its end, every choice is the first.
class Choices {
 public:
  Choices(const uint8_t* bytes, size_t size) : rest_(reinterpret_cast<const char*>(bytes), size) {}

  size_t below(size_t limit) {
    if (rest_.empty()) return 0;
    const auto byte = static_cast<uint8_t>(rest_[0]);
    rest_.remove_prefix(1);
    return limit ? byte % limit : 0;
  }
  bool flag() { return below(2); }
  template <class T>
  T oneOf(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }
  /// The end, if the container is empty.
  auto placeIn(auto& container) {
    return std::next(container.begin(), static_cast<ptrdiff_t>(below(container.size())));
  }

  Inference inference() { return {*placeIn(supportedKernels()), flag(), flag(), oneOf<size_t>({kAllSymbols, 0, 2})}; }

  std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

}  // namespace featherparse::fuzz
