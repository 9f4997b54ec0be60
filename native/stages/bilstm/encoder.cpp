#include "stages/bilstm/encoder.h"

#include <cmath>

namespace featherparse::bilstm {
namespace {

std::variant<LstmSummary, CnnSummary> summaryFor(const Settings& settings, Parameters& parameters) {
  if (settings.decoder == Decoder::kPointer) {
    return CnnSummary(parameters, "spelling", settings.characterSize, settings.spellingSize);
  }
  return LstmSummary(parameters, "spelling", settings.characterSize, settings.spellingSize);
}

/// Uniform values within this have a variance of one.
const float kUnitRange = std::sqrt(3.0f);

}  // namespace

Encoder::Encoder(const Model& model, Parameters& parameters)
    : words_(parameters.table("form", model.forms().end(), model.settings().wordSize, 0)),
      characters_(parameters.table("character", model.characters().end(), model.settings().characterSize, kUnitRange)),
      summary_(summaryFor(model.settings(), parameters)) {
  const Settings& settings = model.settings();
  for (size_t i = 0; i < settings.layers; i++) {
    layers_.emplace_back(parameters, "encoder." + std::to_string(i),
                         i == 0 ? settings.wordSize + settings.spellingSize : settings.nodes, settings.nodes,
                         initOf(settings));
  }
}

void Encoder::embed(const Input& input, Noise* noise, Tape& tape, Compute& compute) const {
  tape.characters.reshape(input.characters.size(), characters_.value.columns());
  for (size_t i = 0; i < input.characters.size(); i++) {
    std::copy_n(characters_.value[static_cast<size_t>(input.characters[i])], tape.characters.columns(),
                tape.characters[i]);
  }
  std::visit(
      [&]<class Summary>(const Summary& summary) {
        summary.forward(tape.spellings, tape.characters, input.spellings, noise != nullptr,
                        std::get<typename Summary::Tape>(tape.summaries), compute);
      },
      summary_);

  const size_t wordSize = words_.value.columns(), spellingSize = tape.spellings.columns();
  tape.inputs[0].reshape(input.words.size(), wordSize + spellingSize);
  tape.kept.clear();
  for (size_t row = 0; row < input.words.size(); row++) {
    const bool keepsWord = !noise || noise->keepsInput(), keepsSpelling = !noise || noise->keepsInput();
    // A lone survivor is doubled.
    const float factor = keepsWord == keepsSpelling ? 1 : 2;
    const auto [ofWord, ofSpelling] = tape.kept.emplace_back(keepsWord ? factor : 0, keepsSpelling ? factor : 0);
    const Input::Word& word = input.words[row];
    const float* const learned = words_.value[static_cast<size_t>(word.form)];
    const float* const frozen = words_.value[static_cast<size_t>(word.frozenForm)];
    const float* const spelling = tape.spellings[word.spelling];
    float* const out = tape.inputs[0][row];
    for (size_t i = 0; i < wordSize; i++) out[i] = ofWord * (learned[i] + frozen[i]);
    for (size_t i = 0; i < spellingSize; i++) out[wordSize + i] = ofSpelling * spelling[i];
  }
}

void Encoder::forward(Encoding& out, const Input& input, Noise* noise, Tape& tape, Compute& compute) const {
  const Sequences& sentences = input.sentences;
  const size_t count = layers_.size();
  tape.inputs.resize(count);
  tape.masks.resize(count + 1);
  // Without a backward pass the layers share one tape, which then stays in the cache.
  tape.layers.resize(noise ? count : 1);
  embed(input, noise, tape, compute);
  for (size_t i = 0; i <= count; i++) {
    Matrix& values = i < count ? tape.inputs[i] : out.states;
    if (i > 0 && noise) {
      layers_[i - 1].forward(values, tape.inputs[i - 1], sentences, noise, tape.layers[i - 1], compute);
    } else if (i > 0) {
      layers_[i - 1].predict(values, tape.inputs[i - 1], sentences, tape.layers[0], compute);
    }
    tape.masks[i].draw(sentences, noise);
    tape.masks[i].apply(values, sentences, compute);
  }

  out.lastCells.reshape(sentences.count(), out.states.columns());
  for (size_t side = 0; side < 2; side++) {
    const Matrix& cells = tape.layers.back().sides[side].lastCells;
    for (size_t i = 0; i < sentences.count(); i++) {
      std::copy_n(cells[i], cells.columns(), out.lastCells[i] + side * cells.columns());
    }
  }
}

void Encoder::backward(Encoding& gradient, const Input& input, Tape& tape, Compute& compute) {
  const Sequences& sentences = input.sentences;
  const size_t units = gradient.states.columns() / 2;
  for (size_t side = 0; side < 2; side++) {
    Matrix& dLastCells = tape.layers.back().sides[side].dLastCells;
    dLastCells.reshape(sentences.count(), units);
    for (size_t i = 0; i < sentences.count(); i++)
      std::copy_n(gradient.lastCells[i] + side * units, units, dLastCells[i]);
  }
  for (size_t i = layers_.size(); i-- > 0;) {
    tape.masks[i + 1].apply(gradient.states, sentences, compute);
    // The first layer's input has a width of its own, and so a matrix of its own.
    Matrix& dInput = tape.dInputs[i > 0];
    layers_[i].backward(dInput, tape.inputs[i], gradient.states, sentences, tape.layers[i], compute);
    if (i > 0) std::swap(dInput, gradient.states);
  }
  tape.masks[0].apply(tape.dInputs[0], sentences, compute);
  unembed(tape.dInputs[0], input, tape, compute);
}

void Encoder::unembed(const Matrix& dInput, const Input& input, Tape& tape, Compute& compute) {
  const size_t wordSize = words_.value.columns(), spellingSize = tape.spellings.columns();
  tape.dSpellings.reset(input.spellings.count(), spellingSize);
  for (size_t row = 0; row < input.words.size(); row++) {
    const auto [ofWord, ofSpelling] = tape.kept[row];
    const Input::Word& word = input.words[row];
    if (ofWord > 0) words_.addGradient(static_cast<size_t>(word.form), dInput[row], ofWord, compute.kernels);
    compute.kernels.addScaled(tape.dSpellings[word.spelling], dInput[row] + wordSize, ofSpelling, spellingSize);
  }
  std::visit(
      [&]<class Summary>(Summary& summary) {
        summary.backward(tape.dCharacters, tape.characters, tape.dSpellings, input.spellings,
                         std::get<typename Summary::Tape>(tape.summaries), compute);
      },
      summary_);
  for (size_t i = 0; i < input.characters.size(); i++) {
    characters_.addGradient(static_cast<size_t>(input.characters[i]), tape.dCharacters[i], 1, compute.kernels);
  }
}

}  // namespace featherparse::bilstm
