#pragma once

#include <any>

#include "stages/bilstm/encoder.h"

namespace featherparse::bilstm {

/// The part of a parser that follows the encoder. The folders biaffine, labelling and pointer have one each.
class Head {
 public:
  virtual ~Head() = default;

  /// Sets heads, labels, their scores and perhaps confidences, which are sized already. `tape` is the head's own
  /// scratch.
  virtual void predict(Prediction& out, const Encoding& encoding, const Sequences& sentences, std::any& tape,
                       Compute& compute) const = 0;
  /// Both passes. It adds to the gradient, and returns the loss.
  virtual double learn(Encoding& gradient, const Encoding& encoding, const Sequences& sentences, const Gold& gold,
                       Noise& noise, std::any& tape, Compute& compute) = 0;

 protected:
  template <class Tape>
  static Tape& tapeIn(std::any& tape) {
    return tape.has_value() ? std::any_cast<Tape&>(tape) : tape.emplace<Tape>();
  }
};

std::unique_ptr<Head> biaffineHead(const Model& model, Parameters& parameters);
std::unique_ptr<Head> labellingHead(const Model& model, Parameters& parameters);
std::unique_ptr<Head> pointerHead(const Model& model, Parameters& parameters);

}  // namespace featherparse::bilstm
