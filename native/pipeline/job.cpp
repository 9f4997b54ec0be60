#include "pipeline/job.h"

#include "batch/conllu_writer.h"
#include "batch/json_writer.h"
#include "batch/offsets.h"

namespace featherparse {
namespace {

enum class Wanted { kLayers, kLayersWithOffsets, kConllu, kJson, kSentencesJson };

std::optional<std::string_view> writeWanted(Room& room, Wanted wanted, size_t firstId) {
  Appender out(room.output);
  if (wanted == Wanted::kConllu) {
    writeConllu(out, room.batch, firstId);
    return out.text();
  }
  if (wanted != Wanted::kLayers) addOffsets(room.batch);
  if (wanted >= Wanted::kJson && writeJson(out, room.batch, wanted == Wanted::kSentencesJson)) return out.text();
  return std::nullopt;
}

}  // namespace

Outcome runJob(Room& room, std::span<Running* const> stages, const Value& options, std::function<void()> checkWanted) {
  PhaseTimes phases;
  Request request{static_cast<Layers>(options["layers"].size()), options["retag"].flag(),
                  options["profiles"].flag() ? &phases : nullptr, std::move(checkWanted)};
  if (!options["language"].isAbsent()) request.language = options["language"].text();
  runPipeline(stages, room.batch, request);

  const size_t wanted = options["result"].choice({"layers", "offsets", "conllu", "jsonl", "sentences"});
  Outcome outcome{writeWanted(room, static_cast<Wanted>(wanted), options["firstId"].size()), {}};
  for (const Running* stage : stages) outcome.seconds.push_back(static_cast<float>(stage->seconds));
  for (const double phase : {phases.features, phases.hidden, phases.output})
    outcome.seconds.push_back(static_cast<float>(phase));
  return outcome;
}

}  // namespace featherparse
