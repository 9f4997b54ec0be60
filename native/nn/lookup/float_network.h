#pragma once

#include <span>

#include "nn/core/network.h"

namespace featherparse {

/// The literal network: concatenate, multiply, ReLU, softmax. It is the plain twin of QuantisedNetwork, and has the
/// same interface.
class FloatNetwork {
 public:
  using Score = float;
  /// Below every score.
  static constexpr Score kBarred = -1;

  struct Workspace {
    Matrix input;
    std::vector<Matrix> hidden;
    Matrix chosen;
    Matrix scores;
  };

  FloatNetwork(Network network, const Kernels& kernels) : network_(std::move(network)), kernels_(&kernels) {}

  /// Computes the hidden layers for `count` examples, each a symbol for every feature.
  void run(Workspace& space, const int32_t* symbols, size_t count) const;
  /// Probabilities for those examples of the last run, a row of `stride(head)` each, valid until the next call.
  Score* score(Workspace& space, size_t head, std::span<const uint32_t> examples) const;
  /// The same for every example, from a head of at most four classes, a row of `kSmallStride` each.
  Score* scoreSmall(Workspace& space, size_t head, size_t count) const;
  static constexpr size_t kSmallStride = kWordBlock;

  size_t stride(size_t head) const { return network_.heads[head].weights.stride(); }
  size_t best(const Score* scores, size_t head) const;
  /// Times this, the scores of different heads are on one scale.
  float unit(size_t) const { return 1; }
  /// From one row of scores, in which some may have been barred.
  void toProbabilities(std::vector<float>& probabilities, const Score* scores, size_t head) const;
  size_t tableBytes() const { return 0; }

 private:
  Score* probabilities(Matrix& scores, size_t head, const Matrix& hidden) const;

  Network network_;
  const Kernels* kernels_;
};

/// Sets `input` [count × inputSize] to the examples' embeddings, one after another.
void concatenate(Matrix& input, const Network& network, const int32_t* symbols, size_t count);

}  // namespace featherparse
