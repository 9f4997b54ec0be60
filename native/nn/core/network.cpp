#include "nn/core/network.h"

#include <cmath>
#include <stdexcept>

namespace featherparse {
namespace {

constexpr size_t kMaxWidth = 4096;
constexpr size_t kMaxSymbols = size_t{1} << 24;
constexpr size_t kMaxClasses = size_t{1} << 16;
constexpr size_t kMaxFeatures = 256;
constexpr size_t kMaxLayers = 8;
/// Of the first layer's int16 rows for every table but the forms', which are always made in full.
constexpr uint64_t kMaxTableBytes = uint64_t{2} << 30;
constexpr float kLargestHalf = 65504;

/// The one place that names the tensors and gives their sizes. `visit` gets the name, the rows, the columns and a
/// function that finds the matrix in a network.
template <class Visit>
void forEachTensor(const NetworkShape& shape, Visit visit) {
  for (size_t i = 0; i < shape.tables.size(); i++) {
    const auto& table = shape.tables[i];
    visit(
        "embedding." + table.name, table.symbols, table.dimension, [i](auto& n) -> auto& { return n.embeddings[i]; });
  }
  size_t inputs = shape.inputSize();
  for (size_t i = 0; i < shape.hidden.size(); inputs = shape.hidden[i++]) {
    const std::string name = "hidden." + std::to_string(i);
    visit(
        name + ".weights", inputs, shape.hidden[i], [i](auto& n) -> auto& { return n.hidden[i].weights; });
    visit(
        name + ".bias", 1, shape.hidden[i], [i](auto& n) -> auto& { return n.hidden[i].bias; });
    visit(
        name + ".range", 1, shape.hidden[i], [i](auto& n) -> auto& { return n.ranges[i]; });
  }
  for (size_t i = 0; i < shape.heads.size(); i++) {
    const std::string name = "head." + shape.heads[i].name;
    visit(
        name + ".weights", inputs, shape.heads[i].classes, [i](auto& n) -> auto& { return n.heads[i].weights; });
    visit(
        name + ".bias", 1, shape.heads[i].classes, [i](auto& n) -> auto& { return n.heads[i].bias; });
  }
}

/// Runs before anything is allocated, so that a small file cannot ask for a huge network.
NetworkShape matched(NetworkShape shape, const Tensors& tensors) {
  shape.check();
  size_t expected = 0;
  forEachTensor(shape, [&](const std::string& name, size_t rows, size_t columns, auto) {
    const auto found = tensors.find(name);
    if (found == tensors.end()) throw std::invalid_argument("the tensor " + name + " is missing");
    const auto& [sizes, values] = found->second;
    if (sizes != std::vector{rows, columns} || values.size() != rows * columns) {
      throw std::invalid_argument("the tensor " + name + " has the wrong shape");
    }
    if (!inHalfRange(tensors.at(name))) throw std::invalid_argument("the tensor " + name + " has a value out of range");
    expected++;
  });
  if (tensors.size() != expected) throw std::invalid_argument("there are tensors that the network does not use");
  return shape;
}

/// The most that an output can be from zero, if no input is further than `input`.
double boundOn(const Dense& layer, double input) {
  std::vector<float> sums(layer.outputs());
  for (size_t row = 0; row < layer.inputs(); row++) {
    const float* const weights = layer.weights[row];
    for (size_t i = 0; i < sums.size(); i++) sums[i] += std::abs(weights[i]);
  }
  return input * *std::max_element(sums.begin(), sums.end()) + kLargestHalf;
}

/// An infinite score makes NaNs, and among those the float network could choose a move that is barred.
void checkSums(const Network& network) {
  const auto checked = [](double bound) {
    if (bound > 1e37) throw std::invalid_argument("the weights are so large that their sums could overflow");
    return bound;
  };
  double bound = kLargestHalf;
  for (const Dense& layer : network.hidden) bound = checked(boundOn(layer, bound));
  for (const Dense& head : network.heads) checked(boundOn(head, bound));
}

}  // namespace

void checkSize(size_t size, size_t most, const std::string& what, size_t multiple) {
  if (size > 0 && size <= most && size % multiple == 0) return;
  const std::string least = std::to_string(multiple);
  throw std::invalid_argument(what + " is " + std::to_string(size) + ", but must be from " + least + " to " +
                              std::to_string(most) + (multiple > 1 ? ", and a multiple of " + least : ""));
}

Tensor tensorOf(const Matrix& matrix) {
  const size_t rows = matrix.rows(), columns = matrix.columns();
  Tensor tensor{{rows, columns}, std::vector<float>(rows * columns)};
  for (size_t row = 0; row < rows; row++) std::copy_n(matrix[row], columns, &tensor.values[row * columns]);
  return tensor;
}

bool inHalfRange(const Tensor& tensor) {
  size_t sound = 0;
  for (const float value : tensor.values) sound += std::abs(value) <= kLargestHalf;
  return sound == tensor.values.size();
}

size_t NetworkShape::inputSize() const {
  size_t size = 0;
  for (const size_t table : features) size += tables.at(table).dimension;
  return size;
}

void NetworkShape::check() const {
  checkSize(features.size(), kMaxFeatures, "the number of features");
  checkSize(hidden.size(), kMaxLayers, "the number of hidden layers");
  for (const auto& table : tables) {
    checkSize(table.symbols, kMaxSymbols, "the number of symbols of " + table.name);
    checkSize(table.dimension, kMaxWidth, "the embedding size of " + table.name);
  }
  for (const size_t units : hidden) checkSize(units, kMaxWidth, "the size of a hidden layer");
  for (const auto& head : heads) checkSize(head.classes, kMaxClasses, "the number of classes of " + head.name);
  uint64_t rows = 0;
  for (const size_t table : features) rows += tables.at(table).name == "form" ? 0 : tables[table].symbols;
  if (rows * roundUp(hidden[0], kShortBlock) * sizeof(int16_t) > kMaxTableBytes) {
    throw std::invalid_argument("the first layer's tables would take more than 2 GB");
  }
}

Network::Network(NetworkShape networkShape)
    : shape(std::move(networkShape)),
      embeddings(shape.tables.size()),
      hidden(shape.hidden.size()),
      ranges(shape.hidden.size()),
      heads(shape.heads.size()) {
  shape.check();
  forEachTensor(shape,
                [&](const std::string&, size_t rows, size_t columns, auto in) { in(*this).reshape(rows, columns); });
}

Network::Network(NetworkShape networkShape, const Tensors& tensors)
    : Network(matched(std::move(networkShape), tensors)) {
  forEachTensor(shape, [&](const std::string& name, size_t rows, size_t columns, auto in) {
    const float* values = tensors.at(name).values.data();
    for (size_t row = 0; row < rows; row++) std::copy_n(values + row * columns, columns, in(*this)[row]);
  });
  for (const Matrix& range : ranges) {
    if (*std::min_element(range[0], range[0] + range.columns()) < 0x1p-24f) {
      throw std::invalid_argument("an activation range is not above zero");
    }
  }
  checkSums(*this);
}

Tensors Network::tensors() const {
  Tensors tensors;
  forEachTensor(shape, [&](const std::string& name, size_t, size_t, auto in) { tensors[name] = tensorOf(in(*this)); });
  return tensors;
}

}  // namespace featherparse
