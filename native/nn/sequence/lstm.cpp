#include "nn/sequence/lstm.h"

namespace featherparse {

Lstm::Lstm(Parameters& parameters, const std::string& name, size_t inputs, size_t units, Direction direction, Init init)
    : input_(parameters.linear(name + ".input", inputs, 4 * units, init)),
      state_(parameters.linear(name + ".state", units, 4 * units, init, false)),
      units_(units),
      direction_(direction) {}

void Lstm::project(const Matrix& x, Tape& tape, Compute& compute) const { input_.forward(tape.sums, x, compute); }

const float* Lstm::cellsBefore(const Sequences& sequences, size_t sequence, size_t step, const Tape& tape) const {
  if (step > 0) return tape.cells[rowAt(sequences, sequence, step - 1)];
  return tape.firstCells.rows() > 0 ? tape.firstCells[sequence] : tape.zeros[0];
}

void Lstm::readStates(const Matrix& y, size_t column, const Sequences& sequences, size_t step, size_t active,
                      Tape& tape, Compute& compute) const {
  tape.stepIn.reshape(active, units_);
  if (step == 0 && tape.firstCells.rows() == 0) {
    tape.stepIn.clear();
    return tape.stepOut.reset(active, 4 * units_);
  }
  for (size_t i = 0; i < active; i++) {
    const size_t sequence = tape.order[i];
    float* const state = tape.stepIn[i];
    if (step > 0) {
      std::copy_n(y[rowAt(sequences, sequence, step - 1)] + column, units_, state);
    } else {
      compute.kernels.recurrent.tanh(state, tape.firstCells[sequence], units_);
    }
    if (!tape.masks.empty()) multiplyEach(state, state, tape.masks[sequence], units_);
  }
  state_.forward(tape.stepOut, tape.stepIn, compute);
}

void Lstm::projectAhead(Linear::Source& x, const Sequences& sequences, size_t step, Tape& tape,
                        Compute& compute) const {
  // Enough to repay fetching the weights.
  constexpr size_t kLeastRows = 32;
  tape.nextRows.clear();
  for (; tape.nextRows.size() < kLeastRows && step < sequences.length(tape.order[0]); step++) {
    for (const size_t sequence : tape.order) {
      if (sequences.length(sequence) <= step) break;
      tape.nextRows.push_back(rowAt(sequences, sequence, step));
    }
  }
  input_.forward(tape.sums, x, tape.nextRows, compute);
}

void Lstm::predict(Matrix& y, size_t column, Linear::Source& x, const Sequences& sequences, Tape& tape,
                   Compute& compute) const {
  sequences.sortLongestFirst(tape.order);
  tape.masks.draw(sequences, nullptr);
  tape.zeros.reshape(1, 4 * units_);
  tape.gates.reshape(1, 4 * units_);
  tape.lastCells.reshape(sequences.count(), units_);
  for (Matrix& cells : tape.stepCells) cells.reshape(sequences.count(), units_);
  tape.sums.reshape(0, 4 * units_);

  size_t active = sequences.count(), used = 0;
  for (size_t step = 0; active > 0; step++) {
    if (used == tape.sums.rows()) {
      projectAhead(x, sequences, step, tape, compute);
      used = 0;
    }
    readStates(y, column, sequences, step, active, tape, compute);
    Matrix &cells = tape.stepCells[step % 2], &earlier = tape.stepCells[(step + 1) % 2];
    for (size_t i = 0; i < active; i++) {
      const size_t sequence = tape.order[i];
      compute.kernels.recurrent.stepCell({y[rowAt(sequences, sequence, step)] + column, cells[i], tape.gates[0],
                                          tape.sums[used++], tape.stepOut[i],
                                          step > 0 ? earlier[i] : cellsBefore(sequences, sequence, 0, tape), units_});
    }
    for (; active > 0 && sequences.length(tape.order[active - 1]) == step + 1; active--) {
      std::copy_n(cells[active - 1], units_, tape.lastCells[tape.order[active - 1]]);
    }
  }
}

void Lstm::recur(Matrix& y, size_t column, const Sequences& sequences, Tape& tape, Compute& compute) const {
  sequences.sortLongestFirst(tape.order);
  tape.zeros.reshape(1, 4 * units_);
  tape.gates.reshape(sequences.rows(), 4 * units_);
  tape.lastCells.reshape(sequences.count(), units_);
  tape.cells.reshape(sequences.rows(), units_);
  tape.states.reshape(sequences.rows(), units_);

  size_t active = sequences.count();
  for (size_t step = 0; active > 0; step++) {
    readStates(y, column, sequences, step, active, tape, compute);
    for (size_t i = 0; i < active; i++) {
      const size_t sequence = tape.order[i], row = rowAt(sequences, sequence, step);
      std::copy_n(tape.stepIn[i], units_, tape.states[row]);
      compute.kernels.recurrent.stepCell({y[row] + column, tape.cells[row], tape.gates[row], tape.sums[row],
                                          tape.stepOut[i], cellsBefore(sequences, sequence, step, tape), units_});
    }
    for (; active > 0 && sequences.length(tape.order[active - 1]) == step + 1; active--) {
      const size_t sequence = tape.order[active - 1];
      std::copy_n(tape.cells[lastRow(sequences, sequence)], units_, tape.lastCells[sequence]);
    }
  }
}

void Lstm::unrecur(const Matrix& dy, size_t column, const Sequences& sequences, Tape& tape, Compute& compute) const {
  // The step's two matrices swap roles: gradients of the sums go in, and those of the states come out.
  Matrix &dSums = tape.stepOut, &dStates = tape.stepIn;
  for (Matrix& dCells : tape.stepCells) dCells.reshape(sequences.count(), units_);
  size_t active = 0;
  for (size_t step = sequences.length(tape.order[0]); step-- > 0;) {
    const size_t continuing = active;
    while (active < sequences.count() && sequences.length(tape.order[active]) > step) active++;
    dSums.reshape(active, 4 * units_);
    for (size_t i = 0; i < active; i++) {
      const size_t sequence = tape.order[i], row = rowAt(sequences, sequence, step);
      const float* const dLastCells = tape.dLastCells.rows() > 0 ? tape.dLastCells[sequence] : tape.zeros[0];
      compute.kernels.recurrent.unstepCell(
          {dSums[i], tape.stepCells[step % 2][i], dy[row] + column, i < continuing ? dStates[i] : tape.zeros[0],
           i < continuing ? tape.stepCells[(step + 1) % 2][i] : dLastCells, tape.gates[row], tape.cells[row],
           cellsBefore(sequences, sequence, step, tape), units_});
      std::copy_n(dSums[i], 4 * units_, tape.sums[row]);
    }
    if (step == 0 && tape.firstCells.rows() == 0) return;
    state_.setInputGradient(dStates, dSums, compute);
    for (size_t i = 0; i < active && !tape.masks.empty(); i++) {
      multiplyEach(dStates[i], dStates[i], tape.masks[tape.order[i]], units_);
    }
  }
  finishFirstCells(tape.stepCells[0], tape, compute);
}

void Lstm::finishFirstCells(const Matrix& dCells, Tape& tape, Compute& compute) const {
  tape.dFirstCells.reshape(tape.order.size(), units_);
  for (size_t i = 0; i < tape.order.size(); i++) {
    float* const out = tape.dFirstCells[tape.order[i]];
    compute.kernels.recurrent.tanh(out, tape.firstCells[tape.order[i]], units_);
    for (size_t k = 0; k < units_; k++) out[k] = dCells[i][k] + tape.stepIn[i][k] * (1 - out[k] * out[k]);
  }
}

void Lstm::unproject(Matrix& dx, const Matrix& x, Tape& tape, Compute& compute) {
  input_.addInputGradient(dx, tape.sums, compute);
  input_.setWeightGradient(x, tape.sums, compute);
  state_.setWeightGradient(tape.states, tape.sums, compute);
}

BiLstm::BiLstm(Parameters& parameters, const std::string& name, size_t inputs, size_t units, Init init)
    : sides_{{parameters, name + ".forward", inputs, units / 2, Lstm::Direction::kForward, init},
             {parameters, name + ".backward", inputs, units / 2, Lstm::Direction::kBackward, init}} {}

void BiLstm::predict(Matrix& y, const Matrix& x, const Sequences& sequences, Tape& tape, Compute& compute) const {
  const size_t units = sides_[0].units();
  y.reshape(x.rows(), 2 * units);
  sides_[0].open(tape.source, x, compute);
  for (size_t side = 0; side < 2; side++) {
    sides_[side].predict(y, side * units, tape.source, sequences, tape.sides[side], compute);
  }
}

void BiLstm::forward(Matrix& y, const Matrix& x, const Sequences& sequences, Noise* noise, Tape& tape,
                     Compute& compute) const {
  const size_t units = sides_[0].units();
  y.reshape(x.rows(), 2 * units);
  for (size_t side = 0; side < 2; side++) {
    tape.sides[side].masks.draw(sequences, noise);
    sides_[side].project(x, tape.sides[side], compute);
  }
  compute.bothSides(
      [&](size_t side, Compute& own) { sides_[side].recur(y, side * units, sequences, tape.sides[side], own); });
}

void BiLstm::backward(Matrix& dx, const Matrix& x, const Matrix& dy, const Sequences& sequences, Tape& tape,
                      Compute& compute) {
  compute.bothSides([&](size_t side, Compute& own) {
    sides_[side].unrecur(dy, side * sides_[0].units(), sequences, tape.sides[side], own);
  });
  dx.reset(x.rows(), x.columns());
  for (size_t side = 0; side < 2; side++) sides_[side].unproject(dx, x, tape.sides[side], compute);
}

}  // namespace featherparse
