#include "nn/lookup/layout.h"

#include <numeric>
#include <stdexcept>

namespace featherparse {
namespace {

std::string tableOf(const std::string& feature) { return feature.substr(feature.rfind('.') + 1); }

size_t sizeIn(const std::map<std::string, size_t>& sizes, const std::string& table) {
  const auto found = sizes.find(table);
  if (found == sizes.end()) throw std::invalid_argument("the table " + table + " has no size");
  return found->second;
}

}  // namespace

bool Layout::reads(const std::string& table) const {
  return std::any_of(features.begin(), features.end(), [&](const auto& feature) { return tableOf(feature) == table; });
}

NetworkShape Layout::shape(const std::map<std::string, size_t>& symbolCounts,
                           std::vector<NetworkShape::Head> heads) const {
  NetworkShape shape{{}, {}, hidden, std::move(heads)};
  std::map<std::string, size_t> numbers;
  for (const auto& [table, symbols] : symbolCounts) {
    if (!reads(table)) continue;
    numbers[table] = shape.tables.size();
    shape.tables.push_back({table, symbols, sizeIn(dimensions, table)});
  }
  for (const std::string& feature : features) shape.features.push_back(sizeIn(numbers, tableOf(feature)));
  return shape;
}

Network grow(const Network& fresh, const Tensors& learned,
             const std::function<int32_t(const std::string&, int32_t)>& standIn) {
  constexpr std::string_view kEmbedding = "embedding.";
  Tensors tensors = fresh.tensors();
  for (auto& [name, tensor] : tensors) {
    const auto found = learned.find(name);
    if (found == learned.end()) continue;
    const auto& [oldShape, oldValues] = found->second;
    const size_t rows = tensor.shape[0], columns = tensor.shape[1], oldRows = oldShape.at(0),
                 oldColumns = oldShape.at(1);
    if (oldRows > rows || oldColumns > columns || oldValues.size() != oldRows * oldColumns || oldValues.empty()) {
      throw std::invalid_argument("the tensor " + name + " does not fit");
    }
    for (size_t row = 0; row < rows; row++) {
      size_t source = row;
      if (row >= oldRows && name.starts_with(kEmbedding)) {
        source = static_cast<size_t>(standIn(name.substr(kEmbedding.size()), static_cast<int32_t>(row)));
      }
      if (source >= oldRows) continue;
      float* const out = &tensor.values[row * columns];
      float* const added = std::copy_n(&oldValues[source * oldColumns], oldColumns, out);
      // A new class scores the mean of the old ones, and so wins nowhere. Zero might win everywhere.
      std::fill(added, out + columns, std::accumulate(out, added, 0.0f) / static_cast<float>(oldColumns));
    }
  }
  return {fresh.shape, tensors};
}

}  // namespace featherparse
