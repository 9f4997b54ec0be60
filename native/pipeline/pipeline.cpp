#include "pipeline/pipeline.h"

#include <chrono>
#include <utility>

#include "batch/segmentation.h"
#include "batch/stale_graphs.h"
#include "stages/enhancer/enhancer.h"
#include "stages/settings.h"

namespace featherparse {

Running Running::load(const StageKind& kind, const Value& stored, const Value& options) {
  const Weights weights = weightsOf(stored);
  Running running{kind.load(stored["settings"], weights, options)};
  const auto reader = [&](const std::string& name) { return stored["vocabularies"][name].texts(); };
  running.adds = kind.describe(stored["settings"], reader).adds;
  running.bytes = running.stage->tableBytes();
  for (const auto& [name, tensor] : weights.tensors) running.bytes += tensor.values.size() * sizeof(float);
  for (const auto& [list, names] : weights.names) running.bytes += 3 * names.size() * sizeof(std::string);
  return running;
}

void runPipeline(std::span<Running* const> stages, Batch& batch, Request request) {
  constexpr size_t kManyWords = 1 << 19;
  Layers missing = request.layers;
  const bool areTreesGiven = !(missing & kTrees) && batch.passages.empty();
  if (!(missing & kWords) && !batch.passages.empty() && batch.wordCount() == 0) {
    addWords(batch, [](Segmentation& found, const Unsegmented&) { found.tokens.clear(); });
  }
  for (Running* const running : stages) {
    const auto started = std::chrono::steady_clock::now();
    request.layers = missing & running->adds;
    missing &= ~request.layers;
    // Scratch space never shrinks. So it is dropped after a very large batch, and after a failure too.
    Scratch scratch = std::exchange(running->scratch, {});
    if (request.layers) running->stage->run(batch, request, scratch);
    if (batch.wordCount() < kManyWords) running->scratch = std::move(scratch);
    if (request.layers & kTrees) markStaleGraphs(batch);
    running->seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  }
  if (missing & ~kGraphs) throw std::invalid_argument("no stage adds a layer that is wanted");
  if (missing) addGraphs(batch, request.language, areTreesGiven);
}

}  // namespace featherparse
