#pragma once

#include "batch/batch.h"
#include "nn/lookup/inference.h"
#include "stages/arcs.h"
#include "stages/transition/model.h"
#include "text/memo.h"

namespace featherparse::transition {

/// Seconds spent in each part of parsing.
struct PhaseTimes {
  /// Looking words up, making moves and extracting features.
  double features = 0;
  double hidden = 0;
  double output = 0;
};

/// Greedy parsing. It never changes after construction, so threads can share one, each with its own Workspace.
class Parser {
 public:
  /// Sentences in flight. They advance in step, so that their cache misses overlap and each pass over the output
  /// weights serves many.
  static constexpr size_t kLanes = 32;

  struct Lane {
    Configuration state;
    size_t firstWord = 0;
    size_t swapsLeft = 0;
  };
  struct Workspace {
    std::array<Lane, kLanes> lanes;
    Buffer<int32_t> symbols;
    AnyWorkspace network;
    Memo<int32_t> forms;
    Memo<WordSymbols> tags;
    std::vector<uint64_t> hashes;
    std::vector<WordSymbols> words;
  };

  Parser(Model model, const Tensors& tensors, const Inference& inference);

  /// With `times`, it also adds up where the time goes.
  void parse(const Arcs& arcs, const Batch& batch, Workspace& space, PhaseTimes* times = nullptr) const;

  const Model& model() const { return model_; }
  size_t tableBytes() const { return featherparse::tableBytes(network_); }

 private:
  Model model_;
  AnyNetwork network_;
};

}  // namespace featherparse::transition
