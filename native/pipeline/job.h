// What every binding does for its host. src/core/native.ts has the options and the outcome.
#pragma once

#include <optional>

#include "pipeline/pipeline.h"

namespace featherparse {

/// A thread's memory for its batches. Each then finds it in the cache.
struct Room {
  Batch batch;
  std::vector<char> output;

  bool isWorthKeeping() const { return batch.bytes.size() < 4 << 20; }
};

struct Outcome {
  /// What a writer made, in the room's output. Without it, the batch is the result.
  std::optional<std::string_view> written;
  /// In each stage, and then in the three phases.
  std::vector<float> seconds;
};

/// Runs the stages over the room's batch, and then the writer that the options name.
Outcome runJob(
    Room& room, std::span<Running* const> stages, const Value& options, std::function<void()> checkWanted = [] {});

}  // namespace featherparse
