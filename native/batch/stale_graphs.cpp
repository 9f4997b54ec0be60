#include "batch/stale_graphs.h"

#include <algorithm>

#include "text/vocabulary.h"

namespace featherparse {
namespace {

bool fitsDeps(const Batch& batch, size_t word) {
  const GivenLine& line = batch.lines[word];
  const std::string_view deps = batch[{line.deps, line.misc - 1}], given = batch[{line.head, line.deps - 1}];
  if (deps == kNoValue) return true;
  const std::string_view label = batch[batch.labels[word]];
  int32_t head = 0;
  size_t at = 0;
  for (; at < given.size() && at < 9 && given[at] >= '0' && given[at] <= '9'; at++) head = 10 * head + given[at] - '0';
  if (at > 0) {
    const bool isSame = head == batch.heads[word] && at < given.size() && given.substr(at + 1) == label;
    return isSame || deps.find('.') < deps.find(':');
  }
  const std::string edge = std::to_string(batch.heads[word]).append(1, ':').append(label.substr(0, label.find(':')));
  return std::ranges::any_of(split(deps, '|'), [&](std::string_view item) {
    return item.starts_with(edge) && (item.size() == edge.size() || item[edge.size()] == ':');
  });
}

}  // namespace

void markStaleGraphs(Batch& batch) {
  batch.staleGraphs.assign(batch.blocks.size(), 0);
  for (size_t sentence = 0; sentence < batch.blocks.size(); sentence++) {
    size_t word = batch.firstWord(sentence);
    while (word < batch.sentenceStarts[sentence + 1] && fitsDeps(batch, word)) word++;
    batch.staleGraphs[sentence] = word < batch.sentenceStarts[sentence + 1];
  }
}

}  // namespace featherparse
