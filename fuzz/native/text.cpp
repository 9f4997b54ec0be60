// Any bytes through the segmenter, the tagger and a parser. After a few bytes of choices, an input is the user's words
// and abbreviations, each ended by a byte 1, and then the text.
#include "check.h"
#include "choices.h"
#include "specimens.h"
#include "stages/bilstm/parser.h"
#include "stages/tagger/tagger.h"
#include "stages/transition/parser.h"

namespace featherparse::fuzz {
namespace {

using test::ModelKind;
using test::specimenOf;

Segmentation segment(std::string_view text, Choices& choices, segmenter::UserWords userWords) {
  static segmenter::Segmenter::Workspace space;
  const test::Specimen& specimen = specimenOf(ModelKind::kSegmenter);
  Segmentation result;
  const size_t mode = choices.below(4);
  if (mode == 3) {
    splitAtSpaces(result, text);
    return result;
  }
  const bool oneSentence = mode == 2;
  segmenter::Segmenter(specimen.settings.layout, specimen.weights.names, specimen.weights.tensors, choices.inference(),
                       std::move(userWords))
      .segment(result, text, oneSentence, space);
  for (size_t i = 0; oneSentence && i + 1 < result.tokens.size(); i++) CHECK(result.tokens[i].ending == Ending::kToken);
  return result;
}

void tag(const Batch& batch, bool isText) {
  static const test::Specimen& specimen = specimenOf(ModelKind::kTagger);
  static const tagger::Tagger stage(specimen.settings.layout, specimen.weights.names, specimen.weights.tensors,
                                    {supportedKernels()[0]});
  static tagger::Tagger::Workspace space;
  const tagger::TagColumns& columns = stage.tag(batch, false, space);
  if (isText) test::checkColumns(columns, batch.wordCount());
}

void parse(const Batch& batch) {
  static const test::Specimen& specimen = specimenOf(ModelKind::kTransition);
  static const transition::Parser stage({specimen.settings, specimen.weights.names}, specimen.weights.tensors,
                                        {supportedKernels()[0]});
  static transition::Parser::Workspace space;
  test::Trees trees(batch.wordCount());
  stage.parse({trees.heads, trees.labels, trees.confidences}, batch, space);
  trees.check(batch, specimen.weights.names.at("label"));
}

template <ModelKind Kind>
void parseByBilstm(const Batch& batch) {
  static const test::Specimen& specimen = specimenOf(Kind);
  static const bilstm::Parser stage(specimen.sizes, specimen.weights, {supportedKernels()[0]});
  static bilstm::Parser::Workspace space;
  test::Trees trees(batch.wordCount());
  stage.parse({trees.heads, trees.labels, trees.confidences}, batch, bilstm::Tagging::kGaps, space);
  trees.check(batch, specimen.weights.names.at("label"));
}

void tryText(const uint8_t* bytes, size_t size) {
  constexpr size_t kChoices = 7;
  if (size < kChoices) return;
  Choices choices(bytes, kChoices);
  const auto parts = split({reinterpret_cast<const char*>(bytes) + kChoices, size - kChoices}, '\1');
  std::array<Names, 2> userWords;
  for (size_t i = 0; i + 1 < parts.size(); i++) userWords[i % 2].emplace_back(parts[i]);
  const std::string_view text = parts.back();

  const auto parser = choices.oneOf({parse, parse, parse, parseByBilstm<ModelKind::kBiaffine>,
                                     parseByBilstm<ModelKind::kLabelling>, parseByBilstm<ModelKind::kPointer>});
  const test::BatchBuilder words = test::checkSegmentation(text, segment(text, choices, {userWords[0], userWords[1]}));
  tag(words.view(), test::isUtf8(text));
  parser(words.view());
}

}  // namespace
}  // namespace featherparse::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  featherparse::fuzz::tryText(bytes, size);
  return 0;
}
