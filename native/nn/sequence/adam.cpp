#include "nn/sequence/adam.h"

#include <cmath>
#include <numeric>
#include <stdexcept>

#include "nn/core/embedding_trainer.h"

namespace featherparse {

Adam::Adam(Parameters& parameters, const AdamSettings& settings) : settings_(settings) {
  for (Parameter& matrix : parameters.matrices()) add(matrix, nullptr);
  for (Table& table : parameters.tables()) add(table, &table);
  average(1);
}

void Adam::add(Parameter& parameter, Table* table) {
  const Matrix zeros(table ? table->trainedRows : parameter.value.rows(), parameter.value.columns());
  parameter.gradient = zeros;
  entries_.push_back({&parameter, table, {zeros, zeros}, zeros});
}

std::vector<Adam::Rows> Adam::rowsWithGradient() {
  constexpr size_t kChunk = 1 << 14;
  std::vector<Rows> all;
  for (Entry& entry : entries_) {
    if (entry.table) {
      std::vector<size_t>& used = entry.table->usedRows;
      std::sort(used.begin(), used.end());
      used.erase(std::unique(used.begin(), used.end()), used.end());
      for (const size_t row : used) all.push_back({&entry, row, 1});
      used.clear();
    } else {
      const size_t rows = entry.average.rows(), each = kChunk / entry.average.stride() + 1;
      for (size_t row = 0; row < rows; row += each) all.push_back({&entry, row, std::min(each, rows - row)});
    }
  }
  return all;
}

void Adam::update(size_t step, float rate, Compute& compute) {
  const std::vector<Rows> all = rowsWithGradient();
  const auto eachGradient = [&](auto visit) {
    compute.share(all.size(), 16, [&](size_t first, size_t end) {
      for (size_t i = first; i < end; i++) {
        Matrix& gradient = all[i].entry->parameter->gradient;
        visit(i, gradient[all[i].first], all[i].count * gradient.stride());
      }
    });
  };
  std::vector<float> squares(all.size());
  eachGradient([&](size_t i, const float* gradient, size_t size) {
    compute.kernels.recurrent.dots(&squares[i], gradient, gradient, 0, 1, size);
  });
  const auto norm = static_cast<float>(std::sqrt(std::accumulate(squares.begin(), squares.end(), 0.0)));

  const auto& [beta1, beta2, epsilon, clip, weightDecay, tableRate] = settings_;
  const auto left = [&](float beta) { return 1 - std::pow(double{beta}, static_cast<double>(step)); };
  const AdamStep ofMatrices{rate * static_cast<float>(std::sqrt(left(beta2)) / left(beta1)), beta1, beta2, epsilon,
                            1 - rate * weightDecay};
  const AdamStep ofTables{ofMatrices.rate * tableRate, beta1, beta2, epsilon, 1};
  const float shrink = std::min(1.0f, clip / norm);
  eachGradient([&](size_t i, float* gradient, size_t size) {
    Entry& entry = *all[i].entry;
    const size_t row = all[i].first;
    if (shrink < 1) std::for_each_n(gradient, size, [shrink](float& value) { value *= shrink; });
    if (std::isfinite(norm)) {
      compute.kernels.adam(entry.parameter->value[row], entry.moments.mean[row], entry.moments.variance[row], gradient,
                           entry.table ? ofTables : ofMatrices, size);
    }
    if (entry.table) std::fill_n(gradient, size, 0.0f);
  });
}

void Adam::average(float share) {
  for (Entry& entry : entries_) blend(entry.average, entry.parameter->value, share);
}

Tensors Adam::averaged() const {
  Tensors tensors;
  for (const Entry& entry : entries_) {
    const Matrix& value = entry.parameter->value;
    Tensor& tensor = tensors[entry.parameter->name] = tensorOf(entry.average);
    for (size_t& row = tensor.shape[0]; row < value.rows(); row++) {
      tensor.values.insert(tensor.values.end(), value[row], value[row] + value.columns());
    }
  }
  return tensors;
}

template <class Self, class Visit>
void Adam::eachStateRow(Self& self, Visit visit) {
  for (auto& entry : self.entries_) {
    for (size_t row = 0; row < entry.average.rows(); row++) {
      const size_t size = entry.average.columns();
      visit(entry.parameter->value[row], size);
      visit(entry.moments.mean[row], size);
      visit(entry.moments.variance[row], size);
      visit(entry.average[row], size);
    }
  }
}

std::vector<float> Adam::save() const {
  size_t total = 0;
  eachStateRow(*this, [&](const float*, size_t size) { total += size; });
  std::vector<float> state;
  state.reserve(total);
  eachStateRow(*this, [&](const float* row, size_t size) { state.insert(state.end(), row, row + size); });
  return state;
}

void Adam::restore(std::span<const float> state) {
  size_t total = 0;
  eachStateRow(*this, [&](const float*, size_t size) { total += size; });
  if (state.size() != total) throw std::invalid_argument("the saved state is that of another network");
  eachStateRow(*this, [&](float* row, size_t size) {
    std::copy_n(state.data(), size, row);
    state = state.subspan(size);
  });
}

}  // namespace featherparse
