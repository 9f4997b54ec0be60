#pragma once

#include <optional>

#include "stages/bilstm/heads/head.h"

namespace featherparse::bilstm {

/// An encoder, a parser's head, and perhaps a tagger on the same states. Its weights stay in the Parameters, which
/// must outlive it and be prepared before each use after they change.
class Network {
 public:
  struct Tape {
    Encoder::Tape encoder;
    Encoding encoding, gradient;
    std::any head;
    Classifier::Tape tags;
  };

  Network(const Model& model, Parameters& parameters);

  Table& words() { return encoder_.words(); }

  void predict(Prediction& out, const Input& input, Tape& tape, Compute& compute) const;
  /// Leaves the gradient in the parameters, and returns the loss.
  double learn(const Input& input, const Gold& gold, Noise& noise, Tape& tape, Compute& compute);

 private:
  Encoder encoder_;
  std::unique_ptr<Head> head_;
  std::optional<Classifier> tags_;
};

}  // namespace featherparse::bilstm
