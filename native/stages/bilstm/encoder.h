#pragma once

#include <variant>

#include "nn/sequence/summaries.h"
#include "stages/bilstm/input.h"
#include "stages/bilstm/model.h"

namespace featherparse::bilstm {

/// What the encoder gives a decoder, or the gradient of that.
struct Encoding {
  /// [rows × nodes]
  Matrix states;
  /// [sentences × nodes]: the last cells of the top layer's two directions.
  Matrix lastCells;
};

/// Word vectors beside vectors of their spelling, through layers of BiLSTM.
class Encoder {
 public:
  struct Tape {
    Matrix characters, spellings, dCharacters, dSpellings;
    std::tuple<LstmSummary::Tape, CnnSummary::Tape> summaries;
    /// For each row, the factors of input dropout on its word and on its spelling.
    std::vector<std::pair<float, float>> kept;
    /// Each layer's masked input.
    std::vector<Matrix> inputs;
    /// Of each layer's input, and of the last one's output.
    std::vector<SequenceMasks> masks;
    std::vector<BiLstm::Tape> layers;
    Matrix dInputs[2];
  };

  Encoder(const Model& model, Parameters& parameters);

  Table& words() { return words_; }

  void forward(Encoding& out, const Input& input, Noise* noise, Tape& tape, Compute& compute) const;
  /// It spoils the gradient.
  void backward(Encoding& gradient, const Input& input, Tape& tape, Compute& compute);

 private:
  void embed(const Input& input, Noise* noise, Tape& tape, Compute& compute) const;
  void unembed(const Matrix& dInput, const Input& input, Tape& tape, Compute& compute);

  Table& words_;
  Table& characters_;
  std::variant<LstmSummary, CnnSummary> summary_;
  std::vector<BiLstm> layers_;
};

/// The pointer network starts from Glorot's weights, and the other two from orthogonal ones.
inline Init initOf(const Settings& settings) {
  return settings.decoder == Decoder::kPointer ? Init::kGlorot : Init::kOrthogonal;
}

}  // namespace featherparse::bilstm
