#pragma once

#include <array>

#include "batch/batch.h"

namespace featherparse {

/// Remembers answers for the latest spans of one batch. Words with the same predicted tag or label share its span, so
/// most of them need not read its bytes.
template <class Value>
class SpanMemo {
 public:
  /// The result holds until the next call.
  template <class Compute>
  const Value& get(Span span, Compute compute) {
    const uint64_t key = ~(uint64_t{span.start} << 32 | span.end);
    Entry& entry = entries_[span.start * 0x9e3779b1u >> (32 - kBits)];
    if (entry.key != key) entry = {key, compute()};
    return entry.value;
  }

 private:
  static constexpr int kBits = 8;

  struct Entry {
    uint64_t key = 0;
    Value value{};
  };

  std::array<Entry, 1 << kBits> entries_;
};

}  // namespace featherparse
