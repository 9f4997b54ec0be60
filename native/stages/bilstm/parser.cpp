#include "stages/bilstm/parser.h"

#include <numeric>

namespace featherparse::bilstm {
namespace {

/// Enough rows to fill the tiles of a recurrent step, and few enough for the caches.
constexpr size_t kRowsTogether = 320;

}  // namespace

Parser::Parser(const Settings& settings, const Weights& weights, const Inference& inference, Dictionary overrides)
    : kernels_(*inference.kernels),
      model_(settings, weights.names),
      rules_(model_.labels().names(), weights.names),
      parameters_(weights.tensors),
      network_(model_, parameters_) {
  Compute compute(kernels_);
  parameters_.prepare(inference.useFloat ? Use::kFloats : Use::kBytes, compute);
  if (settings.tagSize > 0) writer_.emplace(weights.names, std::move(overrides));
}

void Parser::run(Batch& batch, const Request& request, Scratch& scratch) const {
  Workspace& space = scratch.as<Workspace>();
  std::vector<size_t> order(batch.sentenceCount());
  std::iota(order.begin(), order.end(), size_t{0});
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return batch.length(a) > batch.length(b); });
  if (!order.empty() && batch.length(order[0]) > kMaxWords) throw std::invalid_argument("a sentence is too long");

  Arcs arcs(batch, request);
  rules_.start(batch, true, space.rules);
  if (!space.compute) space.compute.emplace(kernels_);
  space.prediction.wantsConfidences = !arcs.confidences.empty();
  space.prediction.wantsTags = writer_ && request.layers & kTags;
  space.writer.tags.resize(batch.wordCount());
  space.writer.hashes.resize(batch.wordCount());
  for (size_t first = 0, end = 0; first < order.size(); first = end) {
    for (size_t rows = 0; end < order.size() && rows < kRowsTogether; end++) rows += batch.length(order[end]) + 1;
    request.checkWanted();
    parseTogether(arcs, batch, {&order[first], end - first}, space);
  }
  if (space.prediction.wantsTags) writer_->write(batch, request.retag, space.writer);
  rules_.readTags(batch, space.rules);
  rules_.enforce(batch, arcs, request.retag, space.rules);
  arcs.addLabels(batch, model_.labels().names());
}

void Parser::parseTogether(Arcs& arcs, const Batch& batch, std::span<const size_t> sentences, Workspace& space) const {
  Input& input = space.input;
  input.clear();
  space.words.clear();
  for (const size_t sentence : sentences) {
    input.beginSentence(batch.length(sentence));
    for (size_t word = batch.firstWord(sentence), end = word + batch.length(sentence); word < end; word++) {
      const std::string_view form = batch.column(word, Column::kForm);
      const auto [entry, isNew] = space.words.try_emplace(space.writer.hashes[word] = batch.hash(batch.forms[word]));
      if (isNew) entry->second = {model_.formSymbol(form), kAbsentSymbol, input.addSpelling(model_.spell(form))};
      input.words.push_back(entry->second);
    }
  }

  const Prediction& prediction = space.prediction;
  network_.predict(space.prediction, input, space.tape, *space.compute);
  for (size_t i = 0; i < sentences.size(); i++) {
    size_t word = batch.firstWord(sentences[i]);
    for (size_t row = input.sentences.first(i) + 1; row < input.sentences.end(i); row++, word++) {
      arcs.heads[word] = prediction.heads[row];
      arcs.labels[word] = prediction.labels[row];
      const std::span<float> scores = rules_.scoresFor(word, space.rules);
      std::copy_n((*prediction.labelScores)[row], scores.size(), scores.begin());
      if (prediction.wantsConfidences) arcs.confidences[word] = prediction.confidences[row];
      if (prediction.wantsTags) space.writer.tags[word] = kFirstNamedSymbol + prediction.tags[row];
    }
  }
}

}  // namespace featherparse::bilstm
