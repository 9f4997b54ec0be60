// A tiny trained model of each kind, and what must hold of any model's output. The fuzzers use them too.
#pragma once

#include <functional>

#include "fixtures.h"
#include "nn/lookup/inference.h"
#include "stages/bilstm/model.h"
#include "stages/transition/model.h"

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

/// What the specimens have learned from.
Batch knownTreebank();
const Specimen& specimenOf(ModelKind kind);
/// Replaces the tensors that no longer fit its settings and names with random ones.
void refit(Specimen& specimen);

/// Plain data, as a host gives it to the registry's kinds, with the fields of a stage in a model file.
Value storedOf(const std::string& kind, const Value& settings, const Weights& weights);
Value storedOf(const Specimen& specimen);
Value optionsOf(const Inference& inference);

/// Runs a loaded model on the sample sentences, checks its output and returns it. Threads may call it at once.
using Trial = std::function<std::string()>;

/// Throws std::invalid_argument if the model is refused.
Trial load(const Specimen& specimen, const Inference& inference);
/// Trains on from the specimen's weights for a moment, with sentences that it has not all seen. It may refuse too.
Specimen adapted(Specimen specimen, size_t threads = 1);

bool isUtf8(std::string_view text);
/// Of a `textBatch`: tokens are in order, in bounds and leave out nothing visible, and are written as sound CoNLL-U.
void checkWords(Batch batch);
void checkTags(const Batch& batch);
/// Each sentence is a tree, whose root has this label.
void checkTrees(const Batch& batch, std::string_view rootLabel);
/// Each word's form, lemma, tag, head and relation.
std::string predictionsIn(const Batch& batch);

}  // namespace featherparse::test
