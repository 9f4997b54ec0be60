#include "nn/sequence/mlp.h"

#include <cmath>
#include <numeric>

namespace featherparse {
namespace {

constexpr float kLeak = 0.1f;

}  // namespace

const Matrix& Mlp::forward(const Matrix& x, const Sequences& sequences, Noise* noise, Tape& tape,
                           Compute& compute) const {
  Matrix& y = tape.y;
  linear_.forward(y, x, compute);
  compute.share(y.rows(), 64, [&](size_t first, size_t end) {
    float* const values = y[first];
    const size_t size = (end - first) * y.stride();
    if (activation_ == Activation::kElu) return compute.kernels.recurrent.elu(values, values, size);
    for (size_t i = 0; i < size; i++) values[i] = std::max(values[i], kLeak * values[i]);
  });
  tape.masks.draw(sequences, noise);
  tape.masks.apply(y, sequences, compute);
  return y;
}

void Mlp::backward(Matrix& dx, const Matrix& x, const Sequences& sequences, Tape& tape, Compute& compute) {
  // Both slopes follow from the masked output. Below zero an ELU's is its value plus one.
  const float ofValue = activation_ == Activation::kElu, ofMask = activation_ == Activation::kElu ? 1 : kLeak;
  const size_t size = tape.y.columns();
  const std::vector<float> ones(tape.masks.empty() ? size : 0, 1);
  compute.share(sequences.count(), 4, [&](size_t first, size_t end) {
    for (size_t sequence = first; sequence < end; sequence++) {
      const float* const mask = tape.masks.empty() ? ones.data() : tape.masks[sequence];
      for (size_t row = sequences.first(sequence); row < sequences.end(sequence); row++) {
        const float* const y = tape.y[row];
        float* const dy = tape.dy[row];
        for (size_t i = 0; i < size; i++) {
          const float share = y[i] > 0 ? 1.0f : ofMask, below = y[i] > 0 ? 0.0f : ofValue;
          dy[i] *= share * mask[i] + below * y[i];
        }
      }
    }
  });
  linear_.addInputGradient(dx, tape.dy, compute);
  linear_.setWeightGradient(x, tape.dy, compute);
}

double learnChoice(float* scores, size_t classes, size_t gold, float weight) {
  softmax(scores, classes);
  const double loss = -std::log(std::max(double{scores[gold]}, 1e-9));
  scores[gold] -= 1;
  for (size_t i = 0; i < classes; i++) scores[i] *= weight;
  return weight * loss;
}

size_t bestChoice(const float* scores, size_t first, size_t classes) {
  return static_cast<size_t>(std::max_element(scores + first, scores + classes) - scores);
}

float probabilityOf(size_t choice, const float* scores, size_t first, size_t classes) {
  float total = 0;
  for (size_t i = first; i < classes; i++) total += std::exp(scores[i] - scores[choice]);
  // Written so that a NaN counts as zero.
  return total >= 1 ? 1 / total : 0;
}

Matrix& Classifier::score(const Matrix& x, const Sequences& sequences, Noise* noise, Tape& tape,
                          Compute& compute) const {
  output_.forward(tape.scores, hidden_.forward(x, sequences, noise, tape.hidden, compute), compute);
  return tape.scores;
}

double Classifier::learn(Matrix& dx, const Matrix& x, std::span<const int32_t> gold, float weight,
                         const Sequences& sequences, Noise& noise, Tape& tape, Compute& compute) {
  Matrix& scores = score(x, sequences, &noise, tape, compute);
  std::vector<double> losses(scores.rows());
  compute.share(scores.rows(), 64, [&](size_t first, size_t end) {
    for (size_t row = first; row < end; row++) {
      if (gold[row] == kNoClass) {
        std::fill_n(scores[row], scores.columns(), 0.0f);
      } else {
        losses[row] = learnChoice(scores[row], scores.columns(), static_cast<size_t>(gold[row]), weight);
      }
    }
  });
  output_.setInputGradient(tape.hidden.dy, scores, compute);
  output_.setWeightGradient(tape.hidden.y, scores, compute);
  hidden_.backward(dx, x, sequences, tape.hidden, compute);
  return std::accumulate(losses.begin(), losses.end(), 0.0);
}

}  // namespace featherparse
