#pragma once

#include <span>

#include "nn/sequence/noise.h"
#include "nn/sequence/parameters.h"

namespace featherparse {

enum class Activation { kLeakyRelu, kElu };

/// A linear layer, an activation and dropout.
class Mlp {
 public:
  struct Tape {
    Matrix y;
    /// Set it before `backward`, which spoils it.
    Matrix dy;
    SequenceMasks masks;
  };

  Mlp(Parameters& parameters, const std::string& name, size_t inputs, size_t outputs, Activation activation, Init init)
      : linear_(parameters.linear(name, inputs, outputs, init)), activation_(activation) {}

  /// The result lives in the tape.
  const Matrix& forward(const Matrix& x, const Sequences& sequences, Noise* noise, Tape& tape, Compute& compute) const;
  /// Adds to dx.
  void backward(Matrix& dx, const Matrix& x, const Sequences& sequences, Tape& tape, Compute& compute);

 private:
  Linear& linear_;
  Activation activation_;
};

/// Turns logits into `weight` times the gradient of −log p(gold), and returns that loss, weighted too.
double learnChoice(float* scores, size_t classes, size_t gold, float weight);
/// The first of the highest scores from `first` on.
size_t bestChoice(const float* scores, size_t first, size_t classes);
/// By a softmax over the scores from `first` on.
float probabilityOf(size_t choice, const float* scores, size_t first, size_t classes);

/// An MLP and a linear layer, which choose a class for each row.
class Classifier {
 public:
  /// The gold class of a row that teaches nothing.
  static constexpr int32_t kNoClass = -1;

  struct Tape {
    Mlp::Tape hidden;
    Matrix scores;
  };

  Classifier(Parameters& parameters, const std::string& name, size_t inputs, size_t hidden, size_t classes)
      : hidden_(parameters, name + ".hidden", inputs, hidden, Activation::kLeakyRelu, Init::kOrthogonal),
        output_(parameters.linear(name + ".output", hidden, classes, Init::kZero)) {}

  /// Logits, which live in the tape.
  Matrix& score(const Matrix& x, const Sequences& sequences, Noise* noise, Tape& tape, Compute& compute) const;
  /// Both passes. It adds to dx, and returns the cross-entropy summed over rows, times `weight`.
  double learn(Matrix& dx, const Matrix& x, std::span<const int32_t> gold, float weight, const Sequences& sequences,
               Noise& noise, Tape& tape, Compute& compute);

 private:
  Mlp hidden_;
  Linear& output_;
};

}  // namespace featherparse
