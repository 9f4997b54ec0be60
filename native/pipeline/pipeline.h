#pragma once

#include "stages/stage.h"

namespace featherparse {

/// A stage as one thread runs it.
struct Running {
  /// Loads a stored stage, which has the fields of a stage in a model file.
  static Running load(const StageKind& kind, const Value& stored, const Value& options);

  std::shared_ptr<const Stage> stage;
  Layers adds = 0;
  /// About how much memory the stage takes.
  size_t bytes = 0;
  Scratch scratch = {};
  /// Of its last run.
  double seconds = 0;
  Scratch sieveScratch = {};
};

/// Adds the layers that the request names, each by the first stage that can. Given tokens need no stage to be words,
/// nor trees to become graphs.
void runPipeline(std::span<Running* const> stages, Batch& batch, Request request);

}  // namespace featherparse
