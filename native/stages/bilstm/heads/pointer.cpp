// The left-to-right pointer network (Fernández-González and Gómez-Rodríguez, 2019). Its decoder LSTM reads the
// encoder's states and never an earlier decision, so every step is scored before the first is taken.
#include "stages/bilstm/heads/head.h"

#include "stages/bilstm/heads/attention.h"
#include "syntax/pointing.h"

namespace featherparse::bilstm {
namespace {

class PointerHead : public Head {
 public:
  PointerHead(const Model& model, Parameters& parameters, size_t nodes)
      : start_(parameters.linear("decoder.start", nodes, nodes / 2, Init::kGlorot)),
        reader_(parameters, "decoder.reader", nodes, (nodes + 3) / 4, Activation::kElu, Init::kGlorot),
        decoder_(parameters, "decoder", (nodes + 3) / 4, nodes / 2, Lstm::Direction::kForward, Init::kGlorot),
        attention_(model, parameters, nodes / 2, Activation::kElu) {}

  void predict(Prediction& out, const Encoding& encoding, const Sequences& sentences, std::any& anyTape,
               Compute& compute) const override {
    Tape& tape = tapeIn<Tape>(anyTape);
    decode(encoding, sentences, nullptr, tape, compute);
    attention_.predict(out, tape.states, encoding.states, sentences, pointLeftToRight, tape.attention, compute);
  }

  double learn(Encoding& gradient, const Encoding& encoding, const Sequences& sentences, const Gold& gold, Noise& noise,
               std::any& anyTape, Compute& compute) override {
    Tape& tape = tapeIn<Tape>(anyTape);
    decode(encoding, sentences, &noise, tape, compute);
    tape.dStates.reset(sentences.rows(), decoder_.units());
    const double loss = attention_.learn(tape.dStates, gradient.states, tape.states, encoding.states, sentences, gold,
                                         noise, tape.attention, compute);
    tape.masks.apply(tape.dStates, sentences, compute);
    decoder_.unrecur(tape.dStates, 0, sentences, tape.decoder, compute);
    tape.reader.dy.reset(sentences.rows(), tape.reader.y.columns());
    decoder_.unproject(tape.reader.dy, tape.reader.y, tape.decoder, compute);
    reader_.backward(gradient.states, encoding.states, sentences, tape.reader, compute);
    start_.addInputGradient(gradient.lastCells, tape.decoder.dFirstCells, compute);
    start_.setWeightGradient(encoding.lastCells, tape.decoder.dFirstCells, compute);
    return loss;
  }

 private:
  struct Tape {
    Mlp::Tape reader;
    Linear::Source read;
    Lstm::Tape decoder;
    Matrix states, dStates;
    SequenceMasks masks;
    Attention::Tape attention;
  };

  void decode(const Encoding& encoding, const Sequences& sentences, Noise* noise, Tape& tape, Compute& compute) const {
    start_.forward(tape.decoder.firstCells, encoding.lastCells, compute);
    const Matrix& read = reader_.forward(encoding.states, sentences, noise, tape.reader, compute);
    tape.states.reshape(sentences.rows(), decoder_.units());
    if (!noise) {
      decoder_.open(tape.read, read, compute);
      return decoder_.predict(tape.states, 0, tape.read, sentences, tape.decoder, compute);
    }
    decoder_.project(read, tape.decoder, compute);
    tape.decoder.masks.draw(sentences, noise);
    decoder_.recur(tape.states, 0, sentences, tape.decoder, compute);
    tape.masks.draw(sentences, noise);
    tape.masks.apply(tape.states, sentences, compute);
  }

  Linear& start_;
  Mlp reader_;
  Lstm decoder_;
  Attention attention_;
};

}  // namespace

std::unique_ptr<Head> pointerHead(const Model& model, Parameters& parameters) {
  return std::make_unique<PointerHead>(model, parameters, model.settings().nodes);
}

}  // namespace featherparse::bilstm
