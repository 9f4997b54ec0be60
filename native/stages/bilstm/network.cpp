#include "stages/bilstm/network.h"

#include <array>

namespace featherparse::bilstm {

Network::Network(const Model& model, Parameters& parameters) : encoder_(model, parameters) {
  constexpr std::array kHeads = {biaffineHead, labellingHead, pointerHead};
  const Settings& settings = model.settings();
  head_ = kHeads.at(static_cast<size_t>(settings.decoder))(model, parameters);
  if (settings.tagSize > 0)
    tags_.emplace(parameters, "tag", settings.nodes, settings.tagSize, model.tags().names().size());
  parameters.finish();
}

void Network::predict(Prediction& out, const Input& input, Tape& tape, Compute& compute) const {
  const size_t rows = input.sentences.rows();
  for (auto* values : {&out.heads, &out.labels, &out.tags}) values->resize(rows);
  out.confidences.resize(rows);
  encoder_.forward(tape.encoding, input, nullptr, tape.encoder, compute);
  head_->predict(out, tape.encoding, input.sentences, tape.head, compute);
  if (!tags_ || !out.wantsTags) return;
  const Matrix& scores = tags_->score(tape.encoding.states, input.sentences, nullptr, tape.tags, compute);
  for (size_t row = 0; row < rows; row++)
    out.tags[row] = static_cast<int32_t>(bestChoice(scores[row], 0, scores.columns()));
}

double Network::learn(const Input& input, const Gold& gold, Noise& noise, Tape& tape, Compute& compute) {
  const Sequences& sentences = input.sentences;
  encoder_.forward(tape.encoding, input, &noise, tape.encoder, compute);
  const Matrix& states = tape.encoding.states;
  tape.gradient.states.reset(sentences.rows(), states.columns());
  tape.gradient.lastCells.reset(sentences.count(), states.columns());
  double loss = head_->learn(tape.gradient, tape.encoding, sentences, gold, noise, tape.head, compute);
  if (tags_)
    loss += tags_->learn(tape.gradient.states, states, gold.tags, gold.weight, sentences, noise, tape.tags, compute);
  encoder_.backward(tape.gradient, input, tape.encoder, compute);
  return loss;
}

}  // namespace featherparse::bilstm
