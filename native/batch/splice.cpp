#include "batch/splice.h"

#include "batch/appender.h"

namespace featherparse {
namespace {

constexpr size_t kMostHeadDigits = 10;

/// Copies a source from start to end, but for what it is told to skip.
class Splicer {
 public:
  Splicer(std::span<char> out, std::string_view source, std::span<const int32_t> clutter = {})
      : out_(out), source_(source), clutter_(clutter) {}

  /// Copies up to the stretch, which lies in the source, and passes over it.
  void skip(std::string_view stretch) {
    const auto start = static_cast<size_t>(stretch.data() - source_.data());
    for (; clutter_.size() >= 2 && static_cast<uint32_t>(clutter_[0]) < start; clutter_ = clutter_.subspan(2)) {
      copyUpTo(static_cast<uint32_t>(clutter_[0]));
      copied_ = static_cast<uint32_t>(clutter_[1]);
    }
    copyUpTo(start);
    copied_ = start + stretch.size();
  }

  Appender& out() { return out_; }

  size_t finish() {
    skip(source_.substr(source_.size()));
    return out_.size();
  }

 private:
  void copyUpTo(size_t end) {
    if (end < copied_) throw std::invalid_argument("the batch's ranges are out of order");
    out_.append<128>({source_.data() + copied_, end - copied_}, source_);
  }

  Appender out_;
  std::string_view source_;
  std::span<const int32_t> clutter_;
  size_t copied_ = 0;
};

}  // namespace

size_t roomForArcs(const Batch& batch, const ArcColumns& arcs) {
  if (arcs.heads.size() != batch.wordCount() || arcs.labels.size() != batch.wordCount()) {
    throw std::invalid_argument("the arcs are not those of the batch");
  }
  size_t room = batch.bytes().size();
  for (size_t word = 0; word < batch.wordCount(); word++) {
    room += (static_cast<uint32_t>(arcs.heads[word]) < 100 ? 2 : kMostHeadDigits) +
            arcs.labelNames[static_cast<uint32_t>(arcs.labels[word])].size();
  }
  return room;
}

size_t spliceArcs(std::span<char> out, const Batch& batch, const ArcColumns& arcs, std::span<const int32_t> clutter) {
  Splicer splicer(out, batch.bytes(), clutter);
  for (size_t word = 0; word < batch.wordCount(); word++) {
    splicer.skip(batch.columns(word, Column::kHead, Column::kDeprel));
    splicer.out().appendNumber(static_cast<uint32_t>(arcs.heads[word]));
    splicer.out().append('\t');
    splicer.out().append<16>(arcs.labelNames[static_cast<uint32_t>(arcs.labels[word])], arcs.labelNames.bytes);
  }
  return splicer.finish();
}

size_t roomForTags(const Batch& batch, const Texts& columns) { return batch.bytes().size() + columns.bytes.size(); }

size_t spliceTags(std::span<char> out, const Batch& batch, const Texts& columns) {
  Splicer splicer(out, batch.bytes());
  for (size_t word = 0; word < batch.wordCount(); word++) {
    const std::string_view own = columns[word];
    if (own.empty()) continue;
    splicer.skip(batch.columns(word, Column::kLemma, Column::kFeats));
    splicer.out().append<96>(own, columns.bytes);
  }
  return splicer.finish();
}

}  // namespace featherparse
