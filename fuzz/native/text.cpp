// Any bytes through the segmenter, the tagger, a parser and the writers. After a few bytes of choices, an input is the
// user's words and abbreviations, each ended by a byte 1, and then the text.
#include "batch/conllu_writer.h"
#include "batch/json_writer.h"
#include "batch/offsets.h"
#include "check.h"
#include "choices.h"
#include "pipeline/pipeline.h"
#include "pipeline/registry.h"
#include "specimens.h"

namespace featherparse::fuzz {
namespace {

using test::ModelKind;

Running load(ModelKind kind, const Value& options) {
  const Value stored = test::storedOf(test::specimenOf(kind));
  return Running::load(kindNamed(stored["kind"].text()), stored, options);
}

/// It keeps its scratch space from one input to the next.
Running* lasting(ModelKind kind) {
  static std::map<ModelKind, Running> stages;
  if (!stages.contains(kind)) stages.emplace(kind, load(kind, test::optionsOf({supportedKernels()[0]})));
  return &stages.at(kind);
}

void tryText(const uint8_t* bytes, size_t size) {
  constexpr size_t kChoices = 7;
  if (size < kChoices) return;
  Choices choices(bytes, kChoices);
  const auto parts = split({reinterpret_cast<const char*>(bytes) + kChoices, size - kChoices}, '\1');
  std::array<Value::List, 2> userWords;
  for (size_t i = 0; i + 1 < parts.size(); i++) userWords[i % 2].emplace_back(std::string(parts[i]));
  const std::string_view text = parts.back();

  Running* const parser = lasting(choices.oneOf({ModelKind::kTransition, ModelKind::kTransition, ModelKind::kTransition,
                                                 ModelKind::kBiaffine, ModelKind::kLabelling, ModelKind::kPointer}));
  const Cutting cutting = choices.oneOf({Cutting::kText, Cutting::kText, Cutting::kLine, Cutting::kTokens});
  Value::Fields options = test::optionsOf(choices.inference()).fields();
  options.emplace_back("wholeWords", Value(userWords[0]));
  options.emplace_back("abbreviations", Value(userWords[1]));
  Running segmenter = load(ModelKind::kSegmenter, Value(options));

  Batch batch = test::textBatch(text, cutting);
  runPipeline(std::array{&segmenter}, batch, {.layers = kWords});
  test::checkWords(batch);
  CHECK(cutting == Cutting::kText || batch.sentenceCount() <= 1);
  // A BiLSTM parser that comes first tags too.
  Running* const tagger = lasting(ModelKind::kTagger);
  const bool parserTags = parser->adds & kTags && choices.flag();
  runPipeline(std::array{parserTags ? parser : tagger, parser}, batch,
              {.layers = kTags | kLemmas | kTrees | kConfidences});
  batch.check();
  if (test::isUtf8(text)) test::checkTags(batch);
  test::checkTrees(batch, "root");

  std::vector<char> room;
  Appender out(room);
  writeConllu(out, batch, 1);
  addOffsets(batch);
  CHECK(writeJson(out, batch, false));
  CHECK(!test::isUtf8(text) || test::isUtf8(out.text()));
}

}  // namespace
}  // namespace featherparse::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  featherparse::fuzz::tryText(bytes, size);
  return 0;
}
