// The layers of the BiLSTM parsers, one at a time. Sizes lie on both sides of a vector's width.
#include <numeric>

#include "check.h"
#include "gradients.h"
#include "kernels/dispatch.h"
#include "nn/sequence/summaries.h"

namespace featherparse {
namespace {

using test::isNear;
using test::randomMatrix;

constexpr size_t kInputs = 7;
constexpr size_t kUnits[] = {3, 19};
constexpr Lstm::Direction kDirections[] = {Lstm::Direction::kForward, Lstm::Direction::kBackward};

/// A loss whose gradient with respect to y is dy.
double weigh(const Matrix& y, const Matrix& dy) {
  CHECK(y.rows() == dy.rows() && y.columns() == dy.columns());
  double sum = 0;
  for (size_t i = 0; i < y.size(); i++) sum += double{y.data()[i]} * dy.data()[i];
  return sum;
}

struct Rig {
  Sequences sequences = test::sequencesOf({3, 1, 5, 3, 2});
  Compute compute{*supportedKernels()[0]};
  Parameters parameters{1, nullptr, compute.kernels};
  Random random{3};
  Parameter x{"x", randomMatrix(sequences.rows(), kInputs, random), {}};
  Noise noise{0.33f, 0, 4};

  void checkGradients(const std::function<double()>& learn, std::vector<Parameter*> inputs = {}) {
    inputs.push_back(&x);
    test::checkGradients(parameters, inputs, compute, [&] {
      noise.restart(5);
      x.gradient.reset(x.value.rows(), kInputs);
      return learn();
    });
  }
};

/// The textbook's equations, one sequence and one step at a time.
Matrix plainLstm(Rig& rig, const Matrix& firstCells, Lstm::Direction direction) {
  const auto& matrices = rig.parameters.matrices();
  const Matrix &ofInput = matrices[0].value, &bias = matrices[1].value, &ofState = matrices[2].value;
  const size_t units = ofState.rows();
  const auto sigmoid = [](float sum) { return 1 / (1 + std::exp(-sum)); };
  Matrix y(rig.sequences.rows(), units);
  for (size_t i = 0; i < rig.sequences.count(); i++) {
    std::vector<float> cells(units), state(units);
    for (size_t k = 0; k < units && firstCells.rows() > 0; k++) state[k] = std::tanh(cells[k] = firstCells[i][k]);
    for (size_t step = 0; step < rig.sequences.length(i); step++) {
      const size_t row =
          direction == Lstm::Direction::kForward ? rig.sequences.first(i) + step : rig.sequences.end(i) - 1 - step;
      std::vector<float> sums(bias[0], bias[0] + 4 * units);
      for (size_t j = 0; j < 4 * units; j++) {
        for (size_t k = 0; k < kInputs; k++) sums[j] += rig.x.value[row][k] * ofInput[k][j];
        for (size_t k = 0; k < units; k++) sums[j] += state[k] * ofState[k][j];
      }
      for (size_t k = 0; k < units; k++) {
        cells[k] = sigmoid(sums[units + k]) * cells[k] + sigmoid(sums[k]) * std::tanh(sums[2 * units + k]);
        y[row][k] = state[k] = sigmoid(sums[3 * units + k]) * std::tanh(cells[k]);
      }
    }
  }
  return y;
}

void checkLstmGradients(size_t units, Lstm::Direction direction, bool withCells, bool withDropout) {
  Rig rig;
  const Sequences& sequences = rig.sequences;
  Lstm lstm(rig.parameters, "lstm", kInputs, units, direction, Init::kGlorot);
  const size_t cellRows = withCells ? sequences.count() : 0;
  Parameter firstCells{"first cells", randomMatrix(cellRows, units, rig.random), {}};
  const Matrix dy = randomMatrix(sequences.rows(), units, rig.random);
  Matrix y(sequences.rows(), units), lastCells(cellRows, units);
  Lstm::Tape tape;
  tape.dLastCells = randomMatrix(cellRows, units, rig.random);
  const auto learn = [&] {
    tape.firstCells = firstCells.value;
    tape.masks.draw(sequences, withDropout ? &rig.noise : nullptr);
    lstm.project(rig.x.value, tape, rig.compute);
    lstm.recur(y, 0, sequences, tape, rig.compute);
    for (size_t i = 0; i < cellRows; i++) std::copy_n(tape.lastCells[i], units, lastCells[i]);
    lstm.unrecur(dy, 0, sequences, tape, rig.compute);
    lstm.unproject(rig.x.gradient, rig.x.value, tape, rig.compute);
    firstCells.gradient = tape.dFirstCells;
    return weigh(y, dy) + weigh(lastCells, tape.dLastCells);
  };
  rig.checkGradients(learn, withCells ? std::vector{&firstCells} : std::vector<Parameter*>());
}

template <class Summary>
void checkSummaryGradients() {
  for (const size_t units : kUnits) {
    Rig rig;
    Summary summary(rig.parameters, "summary", kInputs, 2 * units);
    const Matrix dy = randomMatrix(rig.sequences.count(), 2 * units, rig.random);
    Matrix y;
    typename Summary::Tape tape;
    rig.checkGradients([&] {
      summary.forward(y, rig.x.value, rig.sequences, true, tape, rig.compute);
      summary.backward(rig.x.gradient, rig.x.value, dy, rig.sequences, tape, rig.compute);
      return weigh(y, dy);
    });
  }
}

TEST(gradientCheckNoticesASmallError) {
  Parameter x{"x", Matrix(1, 1), {}};
  x.value[0][0] = 1.5f;
  const auto cube = [&] { return std::pow(double{x.value[0][0]}, 3); };
  CHECK(test::hasSlope(x.value[0][0], 6.75, 0.0675, cube));
  CHECK(!test::hasSlope(x.value[0][0], 6.9, 0.069, cube));
}

TEST(linearGradients) {
  for (const bool biased : {false, true}) {
    Rig rig;
    Linear& linear = rig.parameters.linear("linear", kInputs, 19, Init::kGlorot, biased);
    const Matrix dy = randomMatrix(rig.sequences.rows(), 19, rig.random);
    Matrix y;
    rig.checkGradients([&] {
      linear.forward(y, rig.x.value, rig.compute);
      linear.setInputGradient(rig.x.gradient, dy, rig.compute);
      linear.setWeightGradient(rig.x.value, dy, rig.compute);
      return weigh(y, dy);
    });
  }
}

TEST(lstmMatchesItsPlainTwin) {
  for (const size_t units : kUnits) {
    for (const Lstm::Direction direction : kDirections) {
      for (const bool withCells : {false, true}) {
        // Enough rows for `predict` to project ahead several times.
        Rig rig{test::sequencesOf({3, 1, 50, 17, 2, 40})};
        const Lstm lstm(rig.parameters, "lstm", kInputs, units, direction, Init::kGlorot);
        for (Parameter& matrix : rig.parameters.matrices()) test::randomise(matrix.value, 0.7f, rig.random);
        rig.parameters.prepare(Use::kTraining, rig.compute);
        Lstm::Tape tape;
        tape.firstCells = randomMatrix(withCells ? rig.sequences.count() : 0, units, rig.random);
        Matrix y(rig.sequences.rows(), units), predicted = y;
        lstm.project(rig.x.value, tape, rig.compute);
        lstm.recur(y, 0, rig.sequences, tape, rig.compute);
        CHECK(isNear(y, plainLstm(rig, tape.firstCells, direction), 2e-4));

        const Matrix lastCells = tape.lastCells;
        tape.lastCells.clear();
        Linear::Source source;
        lstm.open(source, rig.x.value, rig.compute);
        lstm.predict(predicted, 0, source, rig.sequences, tape, rig.compute);
        CHECK(isNear(predicted, y, 1e-6));
        CHECK(isNear(tape.lastCells, lastCells, 1e-6));
      }
    }
  }
}

TEST(lstmGradients) {
  for (const size_t units : kUnits) {
    for (const Lstm::Direction direction : kDirections) {
      for (const bool withCells : {false, true}) {
        for (const bool withDropout : {false, true}) checkLstmGradients(units, direction, withCells, withDropout);
      }
    }
  }
}

TEST(biLstmGradients) {
  for (const size_t units : kUnits) {
    Rig rig;
    BiLstm lstm(rig.parameters, "lstm", kInputs, 2 * units, Init::kOrthogonal);
    const Matrix dy = randomMatrix(rig.sequences.rows(), 2 * units, rig.random);
    Matrix y;
    BiLstm::Tape tape;
    rig.checkGradients([&] {
      lstm.forward(y, rig.x.value, rig.sequences, &rig.noise, tape, rig.compute);
      lstm.backward(rig.x.gradient, rig.x.value, dy, rig.sequences, tape, rig.compute);
      return weigh(y, dy);
    });
  }
}

TEST(characterLstmGradients) { checkSummaryGradients<LstmSummary>(); }

TEST(characterCnnGradients) { checkSummaryGradients<CnnSummary>(); }

TEST(mlpGradients) {
  for (const Activation activation : {Activation::kLeakyRelu, Activation::kElu}) {
    for (const bool withDropout : {false, true}) {
      Rig rig;
      Mlp mlp(rig.parameters, "mlp", kInputs, 19, activation, Init::kGlorot);
      const Matrix dy = randomMatrix(rig.sequences.rows(), 19, rig.random);
      Mlp::Tape tape;
      rig.checkGradients([&] {
        Noise* const noise = withDropout ? &rig.noise : nullptr;
        const double loss = weigh(mlp.forward(rig.x.value, rig.sequences, noise, tape, rig.compute), dy);
        tape.dy = dy;
        mlp.backward(rig.x.gradient, rig.x.value, rig.sequences, tape, rig.compute);
        return loss;
      });
    }
  }
}

TEST(classifierGradients) {
  Rig rig;
  Classifier classifier(rig.parameters, "classifier", kInputs, 19, 5);
  std::vector<int32_t> gold(rig.sequences.rows());
  for (int32_t& value : gold) value = static_cast<int32_t>(rig.random.below(5));
  gold[0] = gold[6] = Classifier::kNoClass;
  Classifier::Tape tape;
  rig.checkGradients([&] {
    return classifier.learn(rig.x.gradient, rig.x.value, gold, 0.25f, rig.sequences, rig.noise, tape, rig.compute);
  });
}

TEST(dropoutKeepsTheMeanAndOneMaskASequence) {
  Rig rig;
  constexpr size_t kWidth = 2000;
  Matrix values(rig.sequences.rows(), kWidth);
  std::fill_n(values.data(), values.size(), 1.0f);
  SequenceMasks masks;
  masks.draw(rig.sequences, &rig.noise);
  masks.apply(values, rig.sequences, rig.compute);
  const auto same = [&](size_t a, size_t b) { return std::equal(values[a], values[a] + kWidth, values[b]); };
  for (size_t i = 0; i < rig.sequences.count(); i++) {
    const size_t first = rig.sequences.first(i);
    CHECK(same(first, rig.sequences.end(i) - 1) && (i == 0 || !same(first, first - 1)));
    CHECK(std::abs(std::accumulate(values[first], values[first] + kWidth, 0.0) / kWidth - 1) < 0.06);
    CHECK(std::abs(static_cast<double>(std::count(values[first], values[first] + kWidth, 0.0f)) / kWidth - 0.33) <
          0.04);
  }
}

TEST(orthogonalWeightsAreOrthonormal) {
  for (const bool wide : {false, true}) {
    Rig rig;
    rig.parameters.linear("linear", wide ? 19 : 37, wide ? 37 : 19, Init::kOrthogonal);
    const Matrix& weights = rig.parameters.matrices()[0].value;
    for (size_t i = 0; i < 19 * 19; i++) {
      const size_t a = i / 19, b = i % 19;
      float product = 0;
      for (size_t k = 0; k < 37; k++) product += wide ? weights[a][k] * weights[b][k] : weights[k][a] * weights[k][b];
      CHECK(std::abs(product - (a == b ? 1.0f : 0.0f)) < 1e-5f);
    }
  }
}

}  // namespace
}  // namespace featherparse
