// Layers that make one vector of each sequence, such as a word's characters.
#pragma once

#include "nn/sequence/lstm.h"
#include "nn/sequence/mlp.h"

namespace featherparse {

/// The last states of a BiLSTM's two directions.
class LstmSummary {
 public:
  struct Tape {
    BiLstm::Tape lstm;
    Matrix states;
  };

  LstmSummary(Parameters& parameters, const std::string& name, size_t inputs, size_t outputs)
      : lstm_(parameters, name, inputs, outputs, Init::kGlorot) {}

  /// y has a row for each sequence.
  void forward(Matrix& y, const Matrix& x, const Sequences& sequences, bool training, Tape& tape,
               Compute& compute) const;
  void backward(Matrix& dx, const Matrix& x, const Matrix& dy, const Sequences& sequences, Tape& tape,
                Compute& compute);

 private:
  BiLstm lstm_;
};

/// Two padded convolutions of width three with ELUs, the first four times as wide, and then each column's maximum.
class CnnSummary {
 public:
  struct Tape {
    Matrix windows[2];
    Mlp::Tape layers[2];
    Matrix dWindows[2];
  };

  CnnSummary(Parameters& parameters, const std::string& name, size_t inputs, size_t outputs);

  void forward(Matrix& y, const Matrix& x, const Sequences& sequences, bool training, Tape& tape,
               Compute& compute) const;
  void backward(Matrix& dx, const Matrix& x, const Matrix& dy, const Sequences& sequences, Tape& tape,
                Compute& compute);

 private:
  Mlp layers_[2];
};

}  // namespace featherparse
