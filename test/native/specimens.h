// A tiny trained model of each kind, and what must hold of any model's output. The fuzzers use them too.
#pragma once

#include <functional>

#include "fixtures.h"
#include "stages/bilstm/model.h"
#include "stages/segmenter/segmenter.h"
#include "stages/tagger/columns.h"
#include "stages/transition/model.h"
#include "stages/weights.h"

namespace featherparse::test {

enum class ModelKind { kSegmenter, kTagger, kTransition, kBiaffine, kLabelling, kPointer };
inline constexpr std::array kModelKinds = {ModelKind::kSegmenter, ModelKind::kTagger,    ModelKind::kTransition,
                                           ModelKind::kBiaffine,  ModelKind::kLabelling, ModelKind::kPointer};

/// A stage as a model file holds it.
struct Specimen {
  bool isBilstm() const { return kind >= ModelKind::kBiaffine; }

  ModelKind kind;
  /// The segmenter and the tagger read only its layout.
  transition::Settings settings;
  bilstm::Settings sizes;
  Weights weights;
};

const Specimen& specimenOf(ModelKind kind);
/// Replaces the tensors that no longer fit its settings and names with random ones.
void refit(Specimen& specimen);

/// Runs a loaded model on the sample sentences, checks its output and returns it. Threads may call it at once.
using Trial = std::function<std::string()>;

/// Throws std::invalid_argument if the model is refused.
Trial load(const Specimen& specimen, const Inference& inference);
/// Trains on from the specimen's weights for a moment, with sentences that it has not all seen. It may refuse too.
Specimen adapted(Specimen specimen, size_t threads = 1);

bool isUtf8(std::string_view text);
/// Tokens are in order, in bounds and leave out nothing visible, and are written as sound CoNLL-U. Returns their words.
BatchBuilder checkSegmentation(std::string_view text, const Segmentation& segmentation);
void checkColumns(const tagger::TagColumns& columns, size_t words);

/// Owns the arrays that a parser writes.
struct Trees {
  explicit Trees(size_t words) : heads(words, -1), labels(words, -1), confidences(words, -1) {}

  /// Each sentence is a tree, in which only the root has the first label.
  void check(const Batch& batch, const Names& labelNames) const;

  std::vector<int32_t> heads, labels;
  std::vector<float> confidences;
};

}  // namespace featherparse::test
