#include "nn/sequence/summaries.h"

namespace featherparse {
namespace {

constexpr size_t kWindow = 3, kWidening = 4;

/// Calls `visit(row, place, neighbour)` for each place of each row's window that lies inside its sequence.
template <class Visit>
void eachNeighbour(const Sequences& sequences, Visit visit) {
  for (size_t i = 0; i < sequences.count(); i++) {
    for (size_t row = sequences.first(i); row < sequences.end(i); row++) {
      if (row > sequences.first(i)) visit(row, size_t{0}, row - 1);
      visit(row, size_t{1}, row);
      if (row + 1 < sequences.end(i)) visit(row, size_t{2}, row + 1);
    }
  }
}

void toWindows(Matrix& windows, const Matrix& x, const Sequences& sequences) {
  const size_t size = x.columns();
  windows.reshape(x.rows(), kWindow * size);
  for (size_t i = 0; i < sequences.count(); i++) {
    std::fill_n(windows[sequences.first(i)], size, 0.0f);
    std::fill_n(windows[sequences.end(i) - 1] + 2 * size, size, 0.0f);
  }
  eachNeighbour(sequences, [&](size_t row, size_t place, size_t neighbour) {
    std::copy_n(x[neighbour], size, windows[row] + place * size);
  });
}

void fromWindows(Matrix& dx, const Matrix& dWindows, const Sequences& sequences, const Kernels& kernels) {
  const size_t size = dWindows.columns() / kWindow;
  dx.reset(dWindows.rows(), size);
  eachNeighbour(sequences, [&](size_t row, size_t place, size_t neighbour) {
    kernels.addScaled(dx[neighbour], dWindows[row] + place * size, 1, size);
  });
}

}  // namespace

void LstmSummary::forward(Matrix& y, const Matrix& x, const Sequences& sequences, bool training, Tape& tape,
                          Compute& compute) const {
  const size_t units = lstm_.side(0).units();
  if (training) {
    lstm_.forward(tape.states, x, sequences, nullptr, tape.lstm, compute);
  } else {
    lstm_.predict(tape.states, x, sequences, tape.lstm, compute);
  }
  y.reshape(sequences.count(), 2 * units);
  for (size_t i = 0; i < sequences.count(); i++) {
    for (size_t side = 0; side < 2; side++) {
      std::copy_n(tape.states[lstm_.side(side).lastRow(sequences, i)] + side * units, units, y[i] + side * units);
    }
  }
}

void LstmSummary::backward(Matrix& dx, const Matrix& x, const Matrix& dy, const Sequences& sequences, Tape& tape,
                           Compute& compute) {
  const size_t units = lstm_.side(0).units();
  Matrix& dStates = tape.states;
  dStates.clear();
  for (size_t i = 0; i < sequences.count(); i++) {
    for (size_t side = 0; side < 2; side++) {
      std::copy_n(dy[i] + side * units, units, dStates[lstm_.side(side).lastRow(sequences, i)] + side * units);
    }
  }
  lstm_.backward(dx, x, dStates, sequences, tape.lstm, compute);
}

CnnSummary::CnnSummary(Parameters& parameters, const std::string& name, size_t inputs, size_t outputs)
    : layers_{{parameters, name + ".0", kWindow * inputs, kWidening * outputs, Activation::kElu, Init::kGlorot},
              {parameters, name + ".1", kWindow * kWidening * outputs, outputs, Activation::kElu, Init::kGlorot}} {}

void CnnSummary::forward(Matrix& y, const Matrix& x, const Sequences& sequences, bool, Tape& tape,
                         Compute& compute) const {
  for (size_t i = 0; i < 2; i++) {
    toWindows(tape.windows[i], i == 0 ? x : tape.layers[0].y, sequences);
    layers_[i].forward(tape.windows[i], sequences, nullptr, tape.layers[i], compute);
  }
  const Matrix& top = tape.layers[1].y;
  const size_t size = top.columns();
  y.reshape(sequences.count(), size);
  for (size_t i = 0; i < sequences.count(); i++) {
    float* const highest = y[i];
    std::copy_n(top[sequences.first(i)], size, highest);
    for (size_t row = sequences.first(i) + 1; row < sequences.end(i); row++) {
      const float* const values = top[row];
      for (size_t k = 0; k < size; k++) highest[k] = std::max(highest[k], values[k]);
    }
  }
}

void CnnSummary::backward(Matrix& dx, const Matrix&, const Matrix& dy, const Sequences& sequences, Tape& tape,
                          Compute& compute) {
  Mlp::Tape& top = tape.layers[1];
  top.dy.reset(top.y.rows(), top.y.columns());
  for (size_t i = 0; i < sequences.count(); i++) {
    for (size_t k = 0; k < dy.columns(); k++) {
      size_t best = sequences.first(i);
      for (size_t row = best + 1; row < sequences.end(i); row++) best = top.y[row][k] > top.y[best][k] ? row : best;
      top.dy[best][k] = dy[i][k];
    }
  }
  for (size_t i = 2; i-- > 0;) {
    tape.dWindows[i].reset(sequences.rows(), tape.windows[i].columns());
    layers_[i].backward(tape.dWindows[i], tape.windows[i], sequences, tape.layers[i], compute);
    fromWindows(i == 0 ? dx : tape.layers[0].dy, tape.dWindows[i], sequences, compute.kernels);
  }
}

}  // namespace featherparse
