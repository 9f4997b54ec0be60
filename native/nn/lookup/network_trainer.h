#pragma once

#include "nn/core/embedding_trainer.h"
#include "nn/core/network.h"
#include "nn/lookup/dropout.h"

namespace featherparse {

struct Learning {
  Method method = Method::kAdam;
  /// Examples in a batch. Their gradients are summed.
  size_t batchSize = 64;
  float inputDropout = 0;
  float hiddenDropout = 0;
  float weightDecay = 0;
  /// Embeddings start uniform within this; at zero, by Glorot's rule like the other weights.
  float embeddingRange = 0;
  uint64_t seed = 1;
};

/// A network with the weights that training starts from.
Network randomNetwork(NetworkShape shape, const Learning& learning);

/// Trains a network batch by batch: `forward`, turn each head's scores into their gradient, `backward`.
class NetworkTrainer {
 public:
  /// `parts` has an entry for each table.
  NetworkTrainer(Network start, std::vector<SharedParts> parts, const Learning& learning, const Kernels& kernels);

  void forward(const int32_t* symbols, size_t count);
  /// A head's logits [count × classes], to be overwritten with the gradient of the loss.
  Matrix& scores(size_t head) { return scores_[head]; }
  void backward(float rate);

  /// Moves the running average of the weights this share of the way to the current ones.
  void average(float share);
  /// The averaged network, with activation ranges measured on examples from training.
  Network snapshot() const;

 private:
  struct Layer {
    Dense weights;
    Dense averaged;
    Dense gradient;
    Moments weightMoments;
    Moments biasMoments;
  };

  Layer layerFrom(const Dense& dense) const;
  void embed(const int32_t* symbols, size_t count);
  void keepSample(const int32_t* symbols, size_t count);
  /// Passes dy back into `transposed_`, then updates the layer. It spoils dy.
  void backwardThrough(Layer& layer, const Matrix& x, Matrix& dy, bool accumulate, float rate);
  /// Sets one of `gradients_` from `transposed_`, through its dropout.
  Matrix& receiveGradient(size_t layer);
  void backwardToEmbeddings();

  const Kernels* kernels_;
  NetworkShape shape_;
  Random random_;
  Optimiser optimiser_;
  std::vector<EmbeddingTrainer> embeddings_;
  std::vector<Layer> hidden_;
  std::vector<Layer> heads_;

  /// The input, then each hidden layer's output; each after its dropout.
  std::vector<Matrix> values_;
  std::vector<Matrix> gradients_;
  std::vector<Dropout> dropouts_;
  std::vector<Matrix> scores_;
  /// For each example and feature, the symbol's place in its table's batch.
  std::vector<size_t> places_;
  Matrix transposed_;
  Matrix scratch_;

  std::vector<int32_t> sample_;
  size_t batches_ = 0;
};

/// Turns logits into the gradient of −log p(gold).
inline void crossEntropyGradient(float* scores, size_t classes, size_t gold) {
  softmax(scores, classes);
  scores[gold] -= 1;
}

}  // namespace featherparse
