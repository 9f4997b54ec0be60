#include "nn/lookup/calibrate.h"

#include "nn/lookup/float_network.h"

namespace featherparse {

void calibrate(Network& network, std::span<const int32_t> examples, const Kernels& kernels) {
  // An int16 sum holds 16 ranges either way. A unit that seldom fires still sums far below zero, so its range
  // is at least this share of its lowest sum, which leaves threefold room before the sum wraps.
  constexpr float kShareOfLowest = 3.0f / 16;
  constexpr float kLeastRange = 1.0f / 64;
  constexpr size_t kGroup = 64;

  for (Matrix& range : network.ranges) std::fill_n(range[0], range.columns(), kLeastRange);
  const size_t features = network.shape.features.size(), count = examples.size() / features;
  std::vector<Matrix> values(1 + network.hidden.size());
  for (size_t first = 0; first < count; first += kGroup) {
    concatenate(values[0], network, &examples[first * features], std::min(kGroup, count - first));
    for (size_t layer = 0; layer < network.hidden.size(); layer++) {
      Matrix& sums = values[layer + 1];
      network.hidden[layer].forward(sums, values[layer], kernels);
      float* const range = network.ranges[layer][0];
      for (size_t row = 0; row < sums.rows(); row++) {
        for (size_t unit = 0; unit < sums.columns(); unit++) {
          range[unit] = std::max({range[unit], sums[row][unit], -kShareOfLowest * sums[row][unit]});
        }
      }
      relu(sums);
    }
  }
}

}  // namespace featherparse
