#include "batch/offsets.h"

#include <algorithm>

#include "batch/given_text.h"

namespace featherparse {
namespace {

/// Counts UTF-16 units up to offsets in bytes, asked for in order. Only bytes outside ASCII cost time.
class Utf16Counter {
 public:
  explicit Utf16Counter(std::string_view text) : text_(text), nextWide_(wideFrom(0)) {}

  uint32_t upTo(uint32_t offset) {
    for (; nextWide_ < offset; nextWide_ = wideFrom(nextWide_ + 1)) {
      // A continuation byte adds no unit, and a character of four bytes takes two.
      const auto byte = static_cast<uint8_t>(text_[nextWide_]);
      saved_ += uint32_t{byte < 0xc0} - uint32_t{byte >= 0xf0};
    }
    return offset - saved_;
  }

 private:
  size_t wideFrom(size_t at) const {
    for (uint64_t eight = 0; at + 8 <= text_.size(); at += 8) {
      std::memcpy(&eight, &text_[at], 8);
      if (eight & 0x8080808080808080) break;
    }
    while (at < text_.size() && !(text_[at] & 0x80)) at++;
    return at;
  }

  std::string_view text_;
  size_t nextWide_;
  uint32_t saved_ = 0;
};

}  // namespace

void addOffsets(Batch& batch) {
  if (batch.passages.empty()) return addGivenTexts(batch);
  std::vector<Span>& offsets = batch.offsets = batch.forms;
  for (const auto& [first, end, token] : batch.multiwords) {
    if (offsets[first].start >= token.end) std::fill(&offsets[first], &offsets[first] + (end - first), token);
  }
  Utf16Counter units(batch.bytes);
  const auto sentences = static_cast<uint32_t>(batch.sentenceCount());
  auto& starts = batch.documentStarts;
  starts.clear();
  Span previous{};
  for (uint32_t sentence = 0, origin = 0, word = 0; sentence < sentences; sentence++) {
    while (starts.size() < batch.documents.size() && batch.documents[starts.size()].start <= offsets[word].start) {
      origin = units.upTo(batch.documents[starts.size()].start);
      starts.push_back(sentence);
    }
    for (; word < batch.sentenceStarts[sentence + 1]; word++) {
      const Span bytes = offsets[word];
      const bool isShared = bytes.start < previous.end;
      offsets[word] =
          isShared ? offsets[word - 1] : Span{units.upTo(bytes.start) - origin, units.upTo(bytes.end) - origin};
      previous = bytes;
    }
  }
  starts.resize(batch.documents.size() + 1, sentences);
}

}  // namespace featherparse
