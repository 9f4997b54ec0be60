#pragma once

#include "nn/lookup/quantised_input.h"

namespace featherparse {

/// The network in integers: int16 sums, 7-bit activations, int8 weights. Its scores are the same on every kernel.
/// FloatNetwork documents the interface.
class QuantisedNetwork {
 public:
  using Score = int32_t;
  static constexpr Score kBarred = std::numeric_limits<int32_t>::min();
  static constexpr size_t kSmallStride = 4;

  struct Workspace {
    QuantisedInput::Workspace input;
    Buffer<int16_t> sums;
    Buffer<uint8_t> activations;
    Buffer<int32_t> products;
    std::vector<const uint8_t*> rows;
  };

  QuantisedNetwork(const Network& network, const TabledSymbols& tabled, const Kernels& kernels);

  void run(Workspace& space, const int32_t* symbols, size_t count) const;
  /// Logits, not probabilities: a greedy choice needs no softmax.
  Score* score(Workspace& space, size_t head, std::span<const uint32_t> examples) const;
  Score* scoreSmall(Workspace& space, size_t head, size_t count) const;

  size_t stride(size_t head) const { return heads_[head].weights.width; }
  size_t best(const Score* scores, size_t head) const { return kernels_->argmax(scores, stride(head)); }
  float unit(size_t head) const { return heads_[head].weights.steps[0]; }
  void toProbabilities(std::vector<float>& probabilities, const Score* scores, size_t head) const;
  size_t tableBytes() const { return input_.tableBytes(); }

 private:
  struct Layer {
    /// Its steps are in units of a sum.
    ByteWeights weights;
    Buffer<int16_t> bias;
    Buffer<int32_t> zeros;
  };
  struct Head {
    ByteWeights weights;
    /// kBarred in the padding.
    Buffer<int32_t> bias;
    /// The weights as [4 × smallDepth()], for a head of at most four classes.
    Buffer<int8_t> small;
    size_t classes;
  };

  Head quantiseHead(const Dense& dense, std::span<const float> inputSteps) const;
  /// A small head may read on into the next row, where its weights are zero.
  size_t smallDepth() const { return roundUp(activationStride_, kByteBlock); }
  void activate(Workspace& space, size_t count, size_t width) const;

  const Kernels* kernels_;
  QuantisedInput input_;
  std::vector<Layer> layers_;
  std::vector<Head> heads_;
  /// Of the last layer's activations.
  size_t activationStride_;
};

}  // namespace featherparse
