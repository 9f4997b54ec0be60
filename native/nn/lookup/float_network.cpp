#include "nn/lookup/float_network.h"

namespace featherparse {

void concatenate(Matrix& input, const Network& network, const int32_t* symbols, size_t count) {
  input.reshape(count, network.hidden[0].inputs());
  for (size_t example = 0; example < count; example++) {
    float* out = input[example];
    for (const size_t table : network.shape.features) {
      const Matrix& embedding = network.embeddings[table];
      out = std::copy_n(embedding[static_cast<size_t>(*symbols++)], embedding.columns(), out);
    }
  }
}

void FloatNetwork::run(Workspace& space, const int32_t* symbols, size_t count) const {
  concatenate(space.input, network_, symbols, count);
  space.hidden.resize(network_.hidden.size());
  for (size_t layer = 0; layer < space.hidden.size(); layer++) {
    network_.hidden[layer].forward(space.hidden[layer], layer ? space.hidden[layer - 1] : space.input, *kernels_);
    relu(space.hidden[layer]);
  }
}

float* FloatNetwork::score(Workspace& space, size_t head, std::span<const uint32_t> examples) const {
  const Matrix& hidden = space.hidden.back();
  space.chosen.reshape(examples.size(), hidden.columns());
  for (size_t i = 0; i < examples.size(); i++) std::copy_n(hidden[examples[i]], hidden.stride(), space.chosen[i]);
  return probabilities(space.scores, head, space.chosen);
}

float* FloatNetwork::scoreSmall(Workspace& space, size_t head, size_t) const {
  return probabilities(space.scores, head, space.hidden.back());
}

float* FloatNetwork::probabilities(Matrix& scores, size_t head, const Matrix& hidden) const {
  network_.heads[head].forward(scores, hidden, *kernels_);
  for (size_t row = 0; row < scores.rows(); row++) softmax(scores[row], scores.columns());
  return scores.data();
}

void FloatNetwork::toProbabilities(std::vector<float>& probabilities, const float* scores, size_t head) const {
  probabilities.assign(scores, scores + network_.heads[head].outputs());
  float total = 0;
  for (float& probability : probabilities) total += probability = std::max(probability, 0.0f);
  for (float& probability : probabilities) probability /= total;
}

size_t FloatNetwork::best(const float* scores, size_t head) const {
  return static_cast<size_t>(std::max_element(scores, scores + network_.heads[head].outputs()) - scores);
}

}  // namespace featherparse
