#include "batch/batch.h"

#include <algorithm>

namespace featherparse {

void Batch::check() const {
  const auto require = [](bool holds, const char* what) {
    if (!holds) throw std::invalid_argument(std::string("the batch's ") + what + " are out of bounds or out of order");
  };
  require(bytes.size() <= 0x7fffffff, "bytes");
  const auto size = static_cast<uint32_t>(bytes.size());
  const auto fits = [&](Span span) { return (span.start <= span.end) & (span.end <= size); };
  // Without an early exit, the compiler uses whole vectors.
  const auto all = [](const auto& layer, auto test) {
    unsigned holds = 1;
    for (const auto& item : layer) holds &= test(item);
    return holds == 1;
  };

  const auto& starts = sentenceStarts;
  require(!starts.empty() && starts[0] == 0 && starts.back() == wordCount() &&
              std::adjacent_find(starts.begin(), starts.end(), std::greater_equal()) == starts.end(),
          "sentences");
  const size_t words = wordCount(), sentences = sentenceCount();
  const auto isWholeOrMissing = [](const auto& layer, size_t count) { return layer.empty() || layer.size() == count; };
  require(lemmas.size() == words && tags.size() == words && all(forms, fits) && all(lemmas, fits) && all(tags, fits),
          "words");
  require(isWholeOrMissing(heads, words) && labels.size() == heads.size() && all(labels, fits) &&
              isWholeOrMissing(confidences, words) && isWholeOrMissing(deps, heads.size()) && all(deps, fits),
          "trees");

  uint32_t last = 0;
  for (const auto& [first, end, form] : multiwords) {
    require(last <= first && first < end && end <= words && fits(form), "multiword tokens");
    last = end;
  }
  last = 0;
  for (const Passage& passage : passages) {
    require(last <= passage.text.start && fits(passage.text), "passages");
    last = passage.text.end;
  }
  require(headings.size() == (passages.empty() ? 0 : sentences) && all(documents, fits), "documents");
  require(isWholeOrMissing(names, passages.size()) && all(names, fits) && all(wholes, fits), "names and whole tokens");

  const auto isSound = [&](const GivenLine& line) {
    return (0 < line.head) & (line.head < line.deps) & (line.deps < line.misc) & fits({line.misc, line.end});
  };
  const bool isGiven = passages.empty() && !blocks.empty();
  require(blocks.size() == (isGiven ? sentences : 0) && lines.size() == (isGiven ? words : 0) && all(blocks, fits) &&
              all(lines, isSound) &&
              all(emptyNodes, [&](const EmptyNode& node) { return node.start <= size && fits(node.deps); }) &&
              isWholeOrMissing(staleGraphs, sentences),
          "lines");
}

std::string_view Batch::column(size_t word, Column column) const {
  if (column == Column::kForm) return (*this)[forms[word]];
  if (column == Column::kLemma) return (*this)[lemmas[word]];
  if (column == Column::kDeprel) return labels.empty() ? kNoValue : (*this)[labels[word]];
  std::string_view rest = (*this)[tags[word]];
  for (auto at = static_cast<int>(Column::kUpos); at < static_cast<int>(column); at++) {
    rest.remove_prefix(rest.find('\t') + 1);
  }
  return rest.substr(0, rest.find('\t'));
}

}  // namespace featherparse
