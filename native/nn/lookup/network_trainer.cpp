#include "nn/lookup/network_trainer.h"

#include <stdexcept>

#include "nn/lookup/calibrate.h"

namespace featherparse {
namespace {

/// How many examples are kept for measuring activation ranges.
constexpr size_t kSampleSize = 4096;

}  // namespace

Network randomNetwork(NetworkShape shape, const Learning& learning) {
  Random random(~learning.seed);
  Network network(std::move(shape));
  for (Matrix& embedding : network.embeddings) {
    if (learning.embeddingRange > 0) {
      fillUniform(embedding, learning.embeddingRange, random);
    } else {
      fillGlorot(embedding, random);
    }
  }
  for (Dense& layer : network.hidden) fillGlorot(layer.weights, random);
  for (Dense& head : network.heads) fillGlorot(head.weights, random);
  return network;
}

NetworkTrainer::NetworkTrainer(Network start, std::vector<SharedParts> parts, const Learning& learning,
                               const Kernels& kernels)
    : kernels_(&kernels),
      shape_(start.shape),
      random_(learning.seed),
      optimiser_(learning.method, learning.weightDecay, kernels),
      values_(1 + shape_.hidden.size()),
      gradients_(values_.size()),
      scores_(shape_.heads.size()) {
  if (learning.batchSize < 1 || learning.batchSize > 4096)
    throw std::invalid_argument("the batch size is out of range");
  for (size_t table = 0; table < start.embeddings.size(); table++) {
    embeddings_.emplace_back(start.embeddings[table], std::move(parts.at(table)), optimiser_, kernels);
  }
  dropouts_.emplace_back(learning.inputDropout, shape_.inputSize(), random_);
  for (const Dense& layer : start.hidden) {
    hidden_.push_back(layerFrom(layer));
    dropouts_.emplace_back(learning.hiddenDropout, layer.outputs(), random_);
  }
  for (const Dense& head : start.heads) heads_.push_back(layerFrom(head));
}

NetworkTrainer::Layer NetworkTrainer::layerFrom(const Dense& dense) const {
  return {dense, dense, Dense(dense.inputs(), dense.outputs()), optimiser_.momentsFor(dense.weights),
          optimiser_.momentsFor(dense.bias)};
}

void NetworkTrainer::forward(const int32_t* symbols, size_t count) {
  keepSample(symbols, count);
  embed(symbols, count);
  dropouts_[0].forward(values_[0], random_);
  for (size_t layer = 0; layer < hidden_.size(); layer++) {
    hidden_[layer].weights.forward(values_[layer + 1], values_[layer], *kernels_);
    relu(values_[layer + 1]);
    dropouts_[layer + 1].forward(values_[layer + 1], random_);
  }
  for (size_t head = 0; head < heads_.size(); head++)
    heads_[head].weights.forward(scores_[head], values_.back(), *kernels_);
}

void NetworkTrainer::embed(const int32_t* symbols, size_t count) {
  for (EmbeddingTrainer& embedding : embeddings_) embedding.beginBatch();
  values_[0].reshape(count, hidden_[0].weights.inputs());
  places_.clear();
  for (size_t example = 0; example < count; example++) {
    float* out = values_[0][example];
    for (const size_t table : shape_.features) {
      places_.push_back(embeddings_[table].enter(*symbols++));
      out = std::copy_n(embeddings_[table].vector(places_.back()), shape_.tables[table].dimension, out);
    }
  }
}

void NetworkTrainer::keepSample(const int32_t* symbols, size_t count) {
  const size_t features = shape_.features.size();
  if (sample_.size() < kSampleSize * features) {
    sample_.insert(sample_.end(), symbols, symbols + count * features);
  } else {
    std::copy_n(symbols + batches_ % count * features, features, &sample_[batches_ % kSampleSize * features]);
  }
  batches_++;
}

void NetworkTrainer::backward(float rate) {
  optimiser_.beginStep(rate);
  for (size_t head = 0; head < heads_.size(); head++) {
    backwardThrough(heads_[head], values_.back(), scores_[head], head > 0, rate);
  }
  for (size_t layer = hidden_.size(); layer > 0; layer--) {
    Matrix& dy = receiveGradient(layer);
    float* const gradient = dy.data();
    const float* const output = values_[layer].data();
    for (size_t i = 0, size = dy.size(); i < size; i++) gradient[i] = output[i] > 0 ? gradient[i] : 0;
    backwardThrough(hidden_[layer - 1], values_[layer - 1], dy, false, rate);
  }
  backwardToEmbeddings();
}

void NetworkTrainer::backwardThrough(Layer& layer, const Matrix& x, Matrix& dy, bool accumulate, float rate) {
  layer.weights.backwardToInput(transposed_, dy, accumulate, scratch_, *kernels_);
  if (optimiser_.method() == Method::kSgd) {
    // The product goes straight into the weights, which saves two passes over them.
    float* const values = dy.data();
    for (size_t i = 0, size = dy.size(); i < size; i++) values[i] *= -rate;
    Dense::backwardToWeights(layer.weights, x, dy, true, *kernels_);
    return;
  }
  Dense::backwardToWeights(layer.gradient, x, dy, false, *kernels_);
  optimiser_.update(layer.weights.weights, layer.weightMoments, 0, x.columns(), layer.gradient.weights.data());
  optimiser_.update(layer.weights.bias, layer.biasMoments, 0, 1, layer.gradient.bias.data());
}

Matrix& NetworkTrainer::receiveGradient(size_t layer) {
  Matrix& gradient = gradients_[layer];
  const size_t count = transposed_.columns(), units = transposed_.rows();
  gradient.reshape(count, units);
  kernels_->transpose(gradient.data(), gradient.stride(), transposed_.data(), transposed_.stride(), units, count);
  for (size_t example = 0; example < count; example++) dropouts_[layer].apply(gradient[example], example, units);
  return gradient;
}

void NetworkTrainer::backwardToEmbeddings() {
  const Matrix& gradient = receiveGradient(0);
  const size_t* place = places_.data();
  for (size_t example = 0; example < gradient.rows(); example++) {
    const float* in = gradient[example];
    for (const size_t table : shape_.features) {
      const size_t dimension = shape_.tables[table].dimension;
      kernels_->addScaled(embeddings_[table].gradient(*place++), in, 1, dimension);
      in += dimension;
    }
  }
  for (EmbeddingTrainer& embedding : embeddings_) embedding.update(optimiser_);
}

void NetworkTrainer::average(float share) {
  for (EmbeddingTrainer& embedding : embeddings_) embedding.average(share);
  for (auto* layers : {&hidden_, &heads_}) {
    for (Layer& layer : *layers) {
      blend(layer.averaged.weights, layer.weights.weights, share);
      blend(layer.averaged.bias, layer.weights.bias, share);
    }
  }
}

Network NetworkTrainer::snapshot() const {
  Network network(shape_);
  for (size_t table = 0; table < embeddings_.size(); table++) network.embeddings[table] = embeddings_[table].flatten();
  for (size_t layer = 0; layer < hidden_.size(); layer++) network.hidden[layer] = hidden_[layer].averaged;
  for (size_t head = 0; head < heads_.size(); head++) network.heads[head] = heads_[head].averaged;
  calibrate(network, sample_, *kernels_);
  return network;
}

}  // namespace featherparse
