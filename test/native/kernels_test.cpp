// Every kernel that this CPU runs, against the scalar one.
#include <algorithm>
#include <cmath>

#include "check.h"
#include "kernels/dispatch.h"
#include "nn/core/random.h"

namespace featherparse {
namespace {

template <class T>
std::vector<T> randomIntegers(size_t size, int64_t least, int64_t most, Random& random) {
  std::vector<T> values(size);
  // The extremes come often, because saturation hides there.
  for (T& value : values) {
    const auto any = least + static_cast<int64_t>(random.below(static_cast<size_t>(most - least + 1)));
    value = static_cast<T>(random.chance(0.5f) ? any : random.chance(0.5f) ? least : most);
  }
  return values;
}

std::vector<float> randomFloats(size_t size, Random& random) {
  std::vector<float> values(size);
  for (float& value : values) value = random.within(1);
  return values;
}

template <class T>
bool agree(const std::vector<T>& a, const std::vector<T>& b) {
  return a == b;
}

bool agree(const std::vector<float>& a, const std::vector<float>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](float x, float y) { return std::abs(x - y) < 1e-4; });
}

/// `run` makes its input from the generator and returns its output.
template <class Run>
void compareKernels(Run run) {
  for (uint64_t seed = 0; seed < 60; seed++) {
    const auto with = [&](const Kernels& kernels) {
      Random random(seed);
      return run(kernels, random);
    };
    const auto plain = with(kScalarKernels), fastest = with(*supportedKernels()[0]);
    for (const Kernels* kernels : supportedKernels()) {
      CHECK(agree(with(*kernels), plain));
      if (kernels != &kScalarKernels) CHECK(with(*kernels) == fastest);
    }
  }
}

TEST(kernelMultiplyFloats) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t rows = 1 + random.below(140), depth = 1 + random.below(150),
                 width = kWordBlock * (1 + random.below(7));
    const auto a = randomFloats(rows * depth, random), b = randomFloats(depth * width, random);
    auto c = randomFloats(rows * width, random);
    const bool transposed = random.chance(0.5f);
    kernels.multiplyFloats({c.data(), width, a.data(), transposed ? 1 : depth, transposed ? rows : 1, b.data(), width,
                            rows, depth, width, random.chance(0.5f)});
    return c;
  });
}

TEST(kernelTranspose) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t rows = 1 + random.below(40), columns = 1 + random.below(40);
    const auto in = randomFloats(rows * (columns + 3), random);
    std::vector<float> out(columns * (rows + 1));
    kernels.transpose(out.data(), rows + 1, in.data(), columns + 3, rows, columns);
    return out;
  });
}

TEST(kernelAddScaled) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t size = random.below(70);
    auto y = randomFloats(size + 1, random);
    kernels.addScaled(y.data(), randomFloats(size, random).data(), 0.3f, size);
    return y;
  });
}

TEST(kernelAdam) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t size = kWordBlock * (1 + random.below(4));
    std::vector<float> weights = randomFloats(size, random), mean(size), variance(size);
    for (int step = 0; step < 3; step++) {
      kernels.adam(weights.data(), mean.data(), variance.data(), randomFloats(size, random).data(),
                   {0.1f, 0.9f, 0.99f, 1e-4f, 0.95f}, size);
    }
    return weights;
  });
}

TEST(kernelSumRows) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t width = kShortBlock * (1 + random.below(15)), count = 1 + random.below(20),
                 features = 1 + random.below(9);
    const auto rows = randomIntegers<int16_t>(20 * width, -32768, 32767, random);
    const auto ids = randomIntegers<int32_t>(count * features, 0, 9, random);
    std::vector<const int16_t*> tables;
    for (size_t feature = 0; feature < features; feature++) tables.push_back(&rows[feature * width]);
    const uint32_t cold = 0;
    std::vector<int16_t> sums(count * width);
    kernels.sumRows({sums.data(), &rows[19 * width], tables.data(), ids.data(), count, features, width, &cold, 1});
    return sums;
  });
}

TEST(kernelActivate) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const int limit = random.chance(0.5f) ? 32767 : 2100;
    const auto sums = randomIntegers<int16_t>(kShortBlock * (1 + random.below(5)), -limit - 1, limit, random);
    std::vector<uint8_t> out(sums.size());
    kernels.activate(out.data(), sums.data(), sums.size());
    return out;
  });
}

TEST(kernelMultiplyBytes) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t rows = random.below(20), depth = 4 * (1 + random.below(50)),
                 width = kWordBlock * (1 + random.below(9));
    const auto inputs = randomIntegers<uint8_t>(rows * depth, 0, kMaxActivation, random);
    const auto weights = randomIntegers<int8_t>(depth * width, -127, 127, random);
    const auto bias = randomIntegers<int32_t>(width, -100000, 100000, random);
    std::vector<const uint8_t*> starts;
    for (size_t row = 0; row < rows; row++) starts.push_back(&inputs[row * depth]);
    std::vector<int32_t> out(rows * width);
    kernels.multiplyBytes({out.data(), starts.data(), weights.data(), bias.data(), rows, depth, width});
    return out;
  });
}

TEST(kernelMultiplySparseBytes) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t rows = random.below(5), depth = 4 * (1 + random.below(80)), width = kWordBlock * (1 + random.below(9));
    const size_t padded = (depth + kShortBlock - 1) / kShortBlock * kShortBlock;
    auto inputs = randomIntegers<uint8_t>(rows * padded, 0, kMaxActivation, random);
    for (uint8_t& input : inputs) input = random.chance(0.7f) ? 0 : input;
    const auto weights = randomIntegers<int8_t>(depth * width, -127, 127, random);
    std::vector<int16_t> pairs(padded * width);
    for (size_t i = 0; i < depth * width; i++) {
      const size_t k = i / (4 * width) * 4 + i % 4, column = i / 4 % width;
      pairs[(k / 2 * width + column) * 2 + k % 2] = weights[i];
    }
    const auto bias = randomIntegers<int32_t>(width, -100000, 100000, random);
    std::vector<const uint8_t*> starts;
    for (size_t row = 0; row < rows; row++) starts.push_back(&inputs[row * padded]);
    std::vector<int32_t> out(rows * width);
    kernels.multiplyBytes({out.data(), starts.data(), weights.data(), bias.data(), rows, depth, width, pairs.data()});
    return out;
  });
}

TEST(kernelMultiplyFour) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t rows = 1 + random.below(5), depth = kByteBlock * (1 + random.below(4));
    const auto inputs = randomIntegers<uint8_t>(rows * depth, 0, kMaxActivation, random);
    const auto weights = randomIntegers<int8_t>(4 * depth, -127, 127, random);
    std::vector<int32_t> out(4 * rows);
    kernels.multiplyFour(out.data(), inputs.data(), depth - kShortBlock, weights.data(), rows, depth);
    return out;
  });
}

TEST(kernelRescale) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const size_t size = kShortBlock * (1 + random.below(4));
    const auto products = randomIntegers<int32_t>(size, -60001, 60001, random);
    auto out = randomIntegers<int16_t>(size, -32768, 32767, random);
    // Halves show the rounding of ties, and the huge scale saturation.
    const auto scales = random.chance(0.5f) ? std::vector<float>(size, 0.5f) : randomFloats(size, random);
    kernels.rescale(out.data(), out.data(), products.data(), scales.data(), random.chance(0.2f) ? 1e9f : 1, size);
    return out;
  });
}

TEST(kernelArgmax) {
  compareKernels([](const Kernels& kernels, Random& random) {
    std::vector<int32_t> scores(kWordBlock * (1 + random.below(12)));
    for (int32_t& score : scores) score = static_cast<int32_t>(random.below(60)) - 100;
    return std::vector{kernels.argmax(scores.data(), scores.size())};
  });
}

TEST(kernelFindDelimiters) {
  compareKernels([](const Kernels& kernels, Random& random) {
    const auto bytes = randomIntegers<uint8_t>(random.below(300), '\t', random.chance(0.5f) ? '\n' : 255, random);
    std::vector<int32_t> offsets(bytes.size() + kDelimiterSlack), lineEnds(offsets.size());
    const auto counts = kernels.findDelimiters(offsets.data(), lineEnds.data(), bytes.data(), bytes.size());
    offsets.resize(counts.delimiters);
    offsets.insert(offsets.end(), lineEnds.data(), lineEnds.data() + counts.lines);
    return offsets;
  });
}

}  // namespace
}  // namespace featherparse
