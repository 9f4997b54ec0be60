#pragma once

#include "nn/sequence/noise.h"
#include "nn/sequence/parameters.h"

namespace featherparse {

/// One direction of one LSTM layer, over many sequences at once.
class Lstm {
 public:
  enum class Direction { kForward, kBackward };

  struct Tape {
    /// [sequences × units] or no rows. Set it before `forward`; the first state is its tanh.
    Matrix firstCells;
    /// [sequences × units], from the forward pass.
    Matrix lastCells;
    /// [sequences × units] or no rows. Set it before `backward`.
    Matrix dLastCells;
    /// What `backward` gives where there were first cells.
    Matrix dFirstCells;
    /// Of the recurrent state. Draw them before `forward`.
    SequenceMasks masks;

    /// The input's share of the gates' sums; in the backward pass, their gradient.
    Matrix sums;
    Matrix gates, cells;
    /// For each row, the masked state that its step read.
    Matrix states;
    Matrix stepIn, stepOut, stepCells[2], zeros;
    std::vector<size_t> order, nextRows;
  };

  Lstm(Parameters& parameters, const std::string& name, size_t inputs, size_t units, Direction direction, Init init);

  size_t units() const { return units_; }
  size_t lastRow(const Sequences& sequences, size_t sequence) const {
    return rowAt(sequences, sequence, sequences.length(sequence) - 1);
  }

  /// Gives the y and `lastCells` of `project` and `recur` without dropout, but keeps nothing for a backward pass.
  void predict(Matrix& y, size_t column, Linear::Source& x, const Sequences& sequences, Tape& tape,
               Compute& compute) const;
  void open(Linear::Source& source, const Matrix& x, const Compute& compute) const { input_.open(source, x, compute); }

  /// The two halves of training's forward pass. `recur` uses one thread, and writes `units` columns of y from `column`
  /// on.
  void project(const Matrix& x, Tape& tape, Compute& compute) const;
  void recur(Matrix& y, size_t column, const Sequences& sequences, Tape& tape, Compute& compute) const;

  /// The two halves of the backward pass. `unproject` adds to dx.
  void unrecur(const Matrix& dy, size_t column, const Sequences& sequences, Tape& tape, Compute& compute) const;
  void unproject(Matrix& dx, const Matrix& x, Tape& tape, Compute& compute);

 private:
  size_t rowAt(const Sequences& sequences, size_t sequence, size_t step) const {
    return direction_ == Direction::kForward ? sequences.first(sequence) + step : sequences.end(sequence) - 1 - step;
  }
  /// Sets the first `active` rows of `stepIn` to the states before a step, and `stepOut` to their share of the sums.
  void readStates(const Matrix& y, size_t column, const Sequences& sequences, size_t step, size_t active, Tape& tape,
                  Compute& compute) const;
  /// Sets `sums` for the rows of a step and of some that follow it, step after step.
  void projectAhead(Linear::Source& x, const Sequences& sequences, size_t step, Tape& tape, Compute& compute) const;
  const float* cellsBefore(const Sequences& sequences, size_t sequence, size_t step, const Tape& tape) const;
  void finishFirstCells(const Matrix& dCells, Tape& tape, Compute& compute) const;

  Linear& input_;
  Linear& state_;
  size_t units_;
  Direction direction_;
};

/// Two directions side by side, the forward one in the first columns.
class BiLstm {
 public:
  struct Tape {
    Lstm::Tape sides[2];
    Linear::Source source;
  };

  /// `units` counts both directions.
  BiLstm(Parameters& parameters, const std::string& name, size_t inputs, size_t units, Init init);

  const Lstm& side(size_t which) const { return sides_[which]; }

  /// `forward` without dropout or a backward pass.
  void predict(Matrix& y, const Matrix& x, const Sequences& sequences, Tape& tape, Compute& compute) const;
  /// `noise` drops out the recurrent state.
  void forward(Matrix& y, const Matrix& x, const Sequences& sequences, Noise* noise, Tape& tape,
               Compute& compute) const;
  void backward(Matrix& dx, const Matrix& x, const Matrix& dy, const Sequences& sequences, Tape& tape,
                Compute& compute);

 private:
  Lstm sides_[2];
};

}  // namespace featherparse
