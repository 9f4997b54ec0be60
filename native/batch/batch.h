#pragma once

#include <span>
#include <stdexcept>
#include <vector>

#include "text/hash.h"

namespace featherparse {

enum class Column : size_t { kId, kForm, kLemma, kUpos, kXpos, kFeats, kHead, kDeprel, kDeps, kMisc };

/// A view of the Batch of src/core/batch/batch.ts. It trusts none of the arrays: each offset is checked as it is read.
class Batch {
 public:
  Batch(std::span<const uint8_t> bytes, std::span<const int32_t> bounds, std::span<const int32_t> words,
        std::span<const int32_t> sentenceStarts)
      : bytes_(reinterpret_cast<const char*>(bytes.data()), bytes.size()),
        bounds_(bounds),
        words_(words),
        starts_(sentenceStarts.begin(), sentenceStarts.end()) {
    bool sound = !starts_.empty() && starts_[0] == 0 && starts_.back() == words.size();
    for (size_t i = 1; i < starts_.size(); i++) sound = sound && starts_[i - 1] < starts_[i];
    if (!sound) throw std::invalid_argument("the batch's sentences do not divide its words");
  }

  size_t wordCount() const { return words_.size(); }
  size_t sentenceCount() const { return starts_.size() - 1; }
  size_t firstWord(size_t sentence) const { return starts_[sentence]; }
  size_t length(size_t sentence) const { return starts_[sentence + 1] - starts_[sentence]; }

  std::string_view bytes() const { return bytes_; }
  std::string_view column(size_t word, Column column) const { return columns(word, column, column); }
  /// Neighbouring columns, with the tabs between them.
  std::string_view columns(size_t word, Column first, Column last) const {
    const size_t line = static_cast<uint32_t>(words_[word]), after = line + static_cast<size_t>(last) + 1;
    if (after < line || after >= bounds_.size()) throw std::invalid_argument("a word of the batch is out of bounds");
    const size_t start = static_cast<uint32_t>(bounds_[line + static_cast<size_t>(first)]) + 1u;
    const size_t end = static_cast<uint32_t>(bounds_[after]);
    if (start > end || end > bytes_.size()) throw std::invalid_argument("a column of the batch is out of bounds");
    return {bytes_.data() + start, end - start};
  }

  /// `hashOf` for a column of this batch.
  uint64_t hash(std::string_view column, uint64_t seed = 0) const {
    return hashOf(column, static_cast<size_t>(bytes_.data() + bytes_.size() - column.data()), seed);
  }

 private:
  std::string_view bytes_;
  std::span<const int32_t> bounds_;
  std::span<const int32_t> words_;
  std::vector<size_t> starts_;
};

}  // namespace featherparse
