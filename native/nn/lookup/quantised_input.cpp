#include "nn/lookup/quantised_input.h"

#include <bit>
#include <cmath>

namespace featherparse {
namespace {

constexpr int kZeroByte = 64;
constexpr float kEmbeddingLimit = 63;
constexpr float kSumsPerActivation = 1 << kSumShift;
constexpr size_t kMaxWarmRows = 1500;

}  // namespace

int16_t quantiseBias(float bias, float activationStep) {
  return static_cast<int16_t>(roundWithin((bias / activationStep + 0.5f) * kSumsPerActivation, 32767));
}

QuantisedInput::QuantisedInput(const Network& network, const TabledSymbols& tabled, const Kernels& kernels)
    : kernels_(&kernels), width_(roundUp(network.shape.hidden[0], kShortBlock)), bias_(width_) {
  for (size_t table = 0; table < network.embeddings.size(); table++) {
    tables_.push_back(quantiseTable(network.embeddings[table], tabled.at(table)));
  }
  quantiseFeatures(network);
  fillTables();
}

QuantisedInput::Table QuantisedInput::quantiseTable(const Matrix& embedding, size_t tabled) {
  const size_t symbols = embedding.rows(), dimension = embedding.columns(), depth = roundUp(dimension, 4);
  Table table{depth, std::clamp<size_t>(tabled, 1, symbols), Buffer<uint8_t>(symbols * depth, kZeroByte),
              std::vector<float>(symbols)};
  const float* const absent = embedding[kAbsentSymbol];
  for (size_t symbol = 0; symbol < symbols; symbol++) {
    const float* const values = embedding[symbol];
    // Positive floats compare as their bits do, and a compiler vectorises only the integers' maximum.
    int32_t largest = 0;
    for (size_t i = 0; i < dimension; i++)
      largest = std::max(largest, std::bit_cast<int32_t>(std::abs(values[i] - absent[i])));
    const float step = table.steps[symbol] = stepFor(std::bit_cast<float>(largest), kEmbeddingLimit);
    uint8_t* const bytes = &table.bytes[symbol * depth];
    for (size_t i = 0; i < dimension; i++) {
      bytes[i] = static_cast<uint8_t>(kZeroByte + roundWithin((values[i] - absent[i]) / step, kEmbeddingLimit));
    }
  }
  return table;
}

void QuantisedInput::quantiseFeatures(const Network& network) {
  const Dense& layer = network.hidden[0];
  const std::vector<float> steps = activationSteps(network.ranges[0]);
  std::vector<float> bias(layer.bias[0], layer.bias[0] + layer.outputs());
  size_t firstRow = 0;
  for (const size_t table : network.shape.features) {
    const Matrix& embedding = network.embeddings[table];
    const std::vector<float> ones(embedding.columns(), 1);
    Feature feature{table, quantiseWeights(layer.weights, firstRow, ones, width_, Steps::kPerColumn),
                    Buffer<int32_t>(width_)};
    for (size_t row = 0; row < embedding.columns(); row++, firstRow++) {
      for (size_t unit = 0; unit < bias.size(); unit++) {
        feature.offsets[unit] -= kZeroByte * feature.weights.at(row, unit);
        bias[unit] += embedding[kAbsentSymbol][row] * layer.weights[firstRow][unit];
      }
    }
    for (size_t unit = 0; unit < bias.size(); unit++) feature.weights.steps[unit] *= kSumsPerActivation / steps[unit];
    if (tables_[table].tabled < embedding.rows()) partial_.push_back(features_.size());
    features_.push_back(std::move(feature));
  }
  for (size_t unit = 0; unit < bias.size(); unit++) bias_[unit] = quantiseBias(bias[unit], steps[unit]);
}

void QuantisedInput::fillTables() {
  size_t rowCount = 0;
  for (const Feature& feature : features_) rowCount += tables_[feature.table].tabled;
  tableBytes_ = (rowCount - features_.size()) * width_ * sizeof(int16_t);
  block_ = LargeBlock(rowCount * width_ * sizeof(int16_t));

  constexpr size_t kGroup = 16;
  const Buffer<int16_t> zeros(width_);
  Workspace space;
  auto* row = static_cast<int16_t*>(block_.data());
  for (const Feature& feature : features_) {
    const Table& table = tables_[feature.table];
    if (table.tabled > kMaxWarmRows) cold_.push_back(static_cast<uint32_t>(rows_.size()));
    rows_.push_back(row);
    for (size_t first = 0; first < table.tabled; first += kGroup) {
      const size_t end = std::min(first + kGroup, table.tabled);
      space.inputs.clear();
      for (size_t symbol = first; symbol < end; symbol++) space.inputs.push_back(&table.bytes[symbol * table.depth]);
      const int32_t* products = project(space, feature);
      for (size_t symbol = first; symbol < end; symbol++, row += width_, products += width_) {
        kernels_->rescale(row, zeros.data(), products, feature.weights.steps.data(), table.steps[symbol], width_);
      }
    }
  }
}

const int32_t* QuantisedInput::project(Workspace& space, const Feature& feature) const {
  int32_t* products = atLeast(space.products, space.inputs.size() * width_);
  kernels_->multiplyBytes({products, space.inputs.data(), feature.weights.values.data(), feature.offsets.data(),
                           space.inputs.size(), feature.weights.depth, width_});
  return products;
}

void QuantisedInput::sum(int16_t* sums, Workspace& space, const int32_t* symbols, size_t count) const {
  const size_t features = features_.size();
  if (partial_.empty()) {
    kernels_->sumRows({sums, bias_.data(), rows_.data(), symbols, count, features, width_, cold_.data(), cold_.size()});
    return;
  }

  int32_t* const tabled = atLeast(space.symbols, count * features);
  uint32_t* const misses = atLeast(space.misses, count * features);
  std::copy_n(symbols, count * features, tabled);
  space.missCounts.resize(features);
  for (const size_t feature : partial_) {
    const auto limit = static_cast<int32_t>(tables_[features_[feature].table].tabled);
    size_t missed = 0;
    for (uint32_t example = 0; example < count; example++) {
      int32_t& symbol = tabled[example * features + feature];
      const bool hit = symbol < limit;
      misses[feature * count + missed] = example;
      missed += !hit;
      symbol *= hit;
    }
    space.missCounts[feature] = missed;
  }
  if (tableBytes_ > 0) {
    kernels_->sumRows({sums, bias_.data(), rows_.data(), tabled, count, features, width_, cold_.data(), cold_.size()});
  } else {
    for (size_t example = 0; example < count; example++) std::copy_n(bias_.data(), width_, sums + example * width_);
  }

  // Feature by feature, so that one block of weights serves every example.
  for (const size_t index : partial_) {
    const std::span examples(misses + index * count, space.missCounts[index]);
    if (examples.empty()) continue;
    const Feature& feature = features_[index];
    const Table& table = tables_[feature.table];
    const auto symbolOf = [&](size_t example) { return static_cast<size_t>(symbols[example * features + index]); };
    space.inputs.clear();
    for (const uint32_t example : examples) space.inputs.push_back(&table.bytes[symbolOf(example) * table.depth]);
    const int32_t* products = project(space, feature);
    for (const uint32_t example : examples) {
      int16_t* const row = sums + example * width_;
      kernels_->rescale(row, row, products, feature.weights.steps.data(), table.steps[symbolOf(example)], width_);
      products += width_;
    }
  }
}

}  // namespace featherparse
