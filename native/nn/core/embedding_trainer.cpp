#include "nn/core/embedding_trainer.h"

namespace featherparse {

void blend(Matrix& average, const Matrix& current, float share) {
  float* const out = average.data();
  const float* const in = current.data();
  for (size_t i = 0, size = average.size(); i < size; i++) out[i] = (1 - share) * out[i] + share * in[i];
}

std::pair<size_t, bool> EmbeddingTrainer::Places::enter(size_t id) {
  const bool isNew = placeOf[id] < 0;
  if (isNew) {
    placeOf[id] = static_cast<int32_t>(ids.size());
    ids.push_back(id);
  }
  return {placeOf[id], isNew};
}

void EmbeddingTrainer::Places::clear() {
  for (const size_t id : ids) placeOf[id] = -1;
  ids.clear();
}

EmbeddingTrainer::EmbeddingTrainer(const Matrix& own, SharedParts parts, const Optimiser& optimiser,
                                   const Kernels& kernels)
    : kernels_(&kernels), parts_(std::move(parts)), rows_(own) {
  parts_.resize(own.rows());
  size_t partCount = 0;
  for (const auto& list : parts_) {
    for (const int32_t part : list) partCount = std::max(partCount, static_cast<size_t>(part) + 1);
  }
  rows_.reshape(own.rows() + partCount, own.columns());
  averaged_ = rows_;
  moments_ = optimiser.momentsFor(rows_);
  symbols_.placeOf.assign(own.rows(), -1);
  usedParts_.placeOf.assign(partCount, -1);
}

void EmbeddingTrainer::compose(float* out, const Matrix& rows, size_t symbol) const {
  std::copy_n(rows[symbol], rows.stride(), out);
  for (const int32_t part : parts_[symbol]) {
    kernels_->addScaled(out, rows[parts_.size() + static_cast<size_t>(part)], 1, rows.stride());
  }
}

void EmbeddingTrainer::beginBatch() { symbols_.clear(); }

size_t EmbeddingTrainer::enter(int32_t symbol) {
  const auto [place, isNew] = symbols_.enter(static_cast<size_t>(symbol));
  if (isNew) {
    vectors_.reshape(place + 1, rows_.columns());
    gradients_.reshape(place + 1, rows_.columns());
    compose(vectors_[place], rows_, static_cast<size_t>(symbol));
    std::fill_n(gradients_[place], rows_.stride(), 0.0f);
  }
  return place;
}

void EmbeddingTrainer::update(const Optimiser& optimiser) {
  usedParts_.clear();
  for (size_t place = 0; place < symbols_.ids.size(); place++) {
    const size_t symbol = symbols_.ids[place];
    optimiser.update(rows_, moments_, symbol, 1, gradients_[place]);
    for (const int32_t part : parts_[symbol]) {
      const auto [partPlace, isNew] = usedParts_.enter(static_cast<size_t>(part));
      if (isNew) {
        partGradients_.reshape(partPlace + 1, rows_.columns());
        std::copy_n(gradients_[place], rows_.stride(), partGradients_[partPlace]);
      } else {
        kernels_->addScaled(partGradients_[partPlace], gradients_[place], 1, rows_.stride());
      }
    }
  }
  for (size_t place = 0; place < usedParts_.ids.size(); place++) {
    optimiser.update(rows_, moments_, parts_.size() + usedParts_.ids[place], 1, partGradients_[place]);
  }
}

void EmbeddingTrainer::average(float share) { blend(averaged_, rows_, share); }

Matrix EmbeddingTrainer::flatten() const {
  Matrix vectors(parts_.size(), rows_.columns());
  for (size_t symbol = 0; symbol < parts_.size(); symbol++) compose(vectors[symbol], averaged_, symbol);
  return vectors;
}

}  // namespace featherparse
