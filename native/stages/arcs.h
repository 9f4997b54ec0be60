#pragma once

#include "stages/stage.h"

namespace featherparse {

/// Where a parser writes, for each word of a batch: straight into the layers, but for the numbers of its labels.
struct Arcs {
  Arcs(Batch& batch, const Request& request) : labels(batch.wordCount()) {
    batch.heads.resize(batch.wordCount());
    batch.confidences.resize(request.layers & kConfidences ? batch.wordCount() : 0);
    heads = batch.heads;
    confidences = batch.confidences;
  }

  void addLabels(Batch& batch, const Names& names) const {
    NameSpans spans(batch, names);
    batch.labels.resize(labels.size());
    for (size_t word = 0; word < labels.size(); word++) batch.labels[word] = spans[static_cast<size_t>(labels[word])];
  }

  std::span<int32_t> heads;
  std::vector<int32_t> labels;
  /// May be empty, and then costs nothing.
  std::span<float> confidences;
};

}  // namespace featherparse
