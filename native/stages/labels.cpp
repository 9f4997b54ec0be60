#include "stages/labels.h"

#include "batch/column.h"
#include "syntax/configuration.h"

namespace featherparse {
namespace {

/// The relation of a word whose own cannot be learned, such as the root's label on a word that is not the root.
constexpr char kUnspecifiedLabel[] = "dep";

}  // namespace

Names chooseLabels(const Batch& batch, std::span<const int32_t> heads) {
  Counts ofRoots, ofOthers;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    (heads[word] == kRootNode ? ofRoots : ofOthers)[std::string(batch.column(word, Column::kDeprel))]++;
  }
  if (ofOthers.erase("root") > 0 || ofOthers.empty()) ofOthers[kUnspecifiedLabel]++;
  Names labels = commonest(ofOthers);
  labels.insert(labels.begin(), ofRoots.empty() ? "root" : commonest(ofRoots)[0]);
  return labels;
}

void checkLabels(const Names& labels) {
  if (labels.size() < 2) throw std::invalid_argument("a parser needs a label for the root and at least one other");
  for (const std::string& label : labels) checkColumn(label, "a label");
  if (std::find(labels.begin() + 1, labels.end(), "root") != labels.end()) {
    throw std::invalid_argument("the label root is listed for words that are not the root");
  }
}

int32_t GoldLabels::find(std::string_view relation, int32_t head) const {
  return head == kRootNode ? kRootLabel : others_.find(relation, others_.find(kUnspecifiedLabel, 1));
}

}  // namespace featherparse
