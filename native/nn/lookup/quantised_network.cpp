#include "nn/lookup/quantised_network.h"

#include <cmath>

namespace featherparse {
namespace {

ByteProduct productOf(int32_t* out, std::span<const uint8_t*> inputs, const ByteWeights& weights, const int32_t* bias) {
  const int16_t* const pairs = weights.pairs.empty() ? nullptr : weights.pairs.data();
  return {out, inputs.data(), weights.values.data(), bias, inputs.size(), weights.depth, weights.width, pairs};
}

}  // namespace

QuantisedNetwork::QuantisedNetwork(const Network& network, const TabledSymbols& tabled, const Kernels& kernels)
    : kernels_(&kernels),
      input_(network, tabled, kernels),
      activationStride_(roundUp(network.shape.hidden.back(), kShortBlock)) {
  for (size_t i = 1; i < network.hidden.size(); i++) {
    const Dense& dense = network.hidden[i];
    const size_t width = roundUp(dense.outputs(), kShortBlock);
    const std::vector<float> steps = activationSteps(network.ranges[i]);
    const std::vector<float> inputSteps = activationSteps(network.ranges[i - 1]);
    Layer layer{forSparseInputs(quantiseWeights(dense.weights, 0, inputSteps, width, Steps::kPerColumn)),
                Buffer<int16_t>(width), Buffer<int32_t>(width)};
    for (size_t unit = 0; unit < steps.size(); unit++) {
      layer.weights.steps[unit] *= (1 << kSumShift) / steps[unit];
      layer.bias[unit] = quantiseBias(dense.bias[0][unit], steps[unit]);
    }
    layers_.push_back(std::move(layer));
  }
  for (const Dense& head : network.heads) heads_.push_back(quantiseHead(head, activationSteps(network.ranges.back())));
}

QuantisedNetwork::Head QuantisedNetwork::quantiseHead(const Dense& dense, std::span<const float> inputSteps) const {
  const size_t classes = dense.outputs(), width = roundUp(classes, kWordBlock);
  Head head{quantiseWeights(dense.weights, 0, inputSteps, width, Steps::kShared),
            Buffer<int32_t>(width, kBarred),
            {},
            classes};
  for (size_t i = 0; i < classes; i++) head.bias[i] = roundWithin(dense.bias[0][i] / head.weights.steps[i], 0x1p22f);
  if (classes <= kSmallStride) {
    head.small.resize(kSmallStride * smallDepth());
    for (size_t i = 0; i < classes; i++) {
      for (size_t unit = 0; unit < dense.inputs(); unit++)
        head.small[i * smallDepth() + unit] = head.weights.at(unit, i);
    }
  }
  return head;
}

void QuantisedNetwork::run(Workspace& space, const int32_t* symbols, size_t count) const {
  size_t width = input_.width();
  input_.sum(atLeast(space.sums, count * width), space.input, symbols, count);
  activate(space, count, width);
  for (const Layer& layer : layers_) {
    space.rows.resize(count);
    for (size_t i = 0; i < count; i++) space.rows[i] = &space.activations[i * width];
    const ByteWeights& weights = layer.weights;
    width = weights.width;
    int32_t* const products = atLeast(space.products, count * width);
    int16_t* const sums = atLeast(space.sums, count * width);
    kernels_->multiplyBytes(productOf(products, space.rows, weights, layer.zeros.data()));
    for (size_t i = 0; i < count; i++) {
      kernels_->rescale(sums + i * width, layer.bias.data(), products + i * width, weights.steps.data(), 1, width);
    }
    activate(space, count, width);
  }
}

void QuantisedNetwork::activate(Workspace& space, size_t count, size_t width) const {
  kernels_->activate(atLeast(space.activations, count * width + kByteBlock), space.sums.data(), count * width);
}

int32_t* QuantisedNetwork::score(Workspace& space, size_t head, std::span<const uint32_t> examples) const {
  const auto& [weights, bias, small, classes] = heads_[head];
  space.rows.resize(examples.size());
  for (size_t i = 0; i < examples.size(); i++) space.rows[i] = &space.activations[examples[i] * activationStride_];
  int32_t* const scores = atLeast(space.products, examples.size() * weights.width);
  kernels_->multiplyBytes(productOf(scores, space.rows, weights, bias.data()));
  return scores;
}

int32_t* QuantisedNetwork::scoreSmall(Workspace& space, size_t head, size_t count) const {
  const auto& [weights, bias, small, classes] = heads_[head];
  int32_t* const scores = atLeast(space.products, count * kSmallStride);
  kernels_->multiplyFour(scores, space.activations.data(), activationStride_, small.data(), count, smallDepth());
  const int32_t offsets[kSmallStride] = {bias[0], bias[1], bias[2], bias[3]};
  for (size_t i = 0; i < count; i++) {
    for (size_t j = 0; j < kSmallStride; j++) scores[i * kSmallStride + j] += offsets[j];
  }
  return scores;
}

void QuantisedNetwork::toProbabilities(std::vector<float>& probabilities, const int32_t* scores, size_t head) const {
  probabilities.resize(heads_[head].classes);
  const float step = unit(head);
  for (size_t i = 0; i < probabilities.size(); i++)
    probabilities[i] = scores[i] == kBarred ? -INFINITY : static_cast<float>(scores[i]) * step;
  softmax(probabilities.data(), probabilities.size());
}

}  // namespace featherparse
