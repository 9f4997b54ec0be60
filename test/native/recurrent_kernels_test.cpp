// The BiLSTM parsers' kernels against their formulas. Every table must give the same bits.
#include <algorithm>
#include <cmath>
#include <cstring>

#include "check.h"
#include "kernels/dispatch.h"
#include "nn/core/random.h"

namespace featherparse {
namespace {

using Floats = std::vector<float>;

/// One more than a kernel should write, so that a stray store shows.
Floats guarded(size_t size) { return Floats(size + 1, 7); }

Floats randomFloats(size_t size, float limit, Random& random) {
  Floats values(size);
  for (float& value : values) value = random.within(limit);
  return values;
}

Floats joined(std::initializer_list<Floats> parts) {
  Floats all;
  for (const Floats& part : parts) {
    CHECK(part.back() == 7);
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

bool isNear(double value, double expected, double tolerance) { return std::abs(value - expected) <= tolerance; }
double sigmoid(double x) { return 1 / (1 + std::exp(-x)); }

/// `run` makes its input from the generator, checks the output and returns it.
template <class Run>
void onEveryKernel(Run run) {
  for (const size_t size : {1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 50, 63, 65, 200, 333}) {
    Floats first;
    for (const Kernels* kernels : supportedKernels()) {
      Random random(size);
      const Floats output = run(kernels->recurrent, size, random);
      if (first.empty()) first = output;
      CHECK(std::memcmp(output.data(), first.data(), first.size() * sizeof(float)) == 0);
    }
  }
}

TEST(kernelTanh) {
  onEveryKernel([](const RecurrentKernels& kernels, size_t size, Random& random) {
    Floats in = randomFloats(size, 7, random), out = guarded(size);
    const float extremes[] = {0, 1e-20f, 4.97f, -4.97f, 3e38f, -INFINITY};
    if (size > 20) std::ranges::copy(extremes, in.begin());
    kernels.tanh(out.data(), in.data(), size);
    for (size_t i = 0; i < size; i++) CHECK(isNear(out[i], std::tanh(in[i]), 1e-4) && std::abs(out[i]) <= 1);
    return joined({out});
  });
}

TEST(kernelElu) {
  onEveryKernel([](const RecurrentKernels& kernels, size_t blocks, Random& random) {
    const size_t size = blocks * kWordBlock;
    Floats in = randomFloats(size, 14, random), out = guarded(size);
    in[0] = 0;
    kernels.elu(out.data(), in.data(), size);
    for (size_t i = 0; i < size; i++) CHECK(in[i] >= 0 ? out[i] == in[i] : isNear(out[i], std::expm1(in[i]), 1e-4));
    kernels.elu(in.data(), in.data(), size);
    CHECK(std::equal(in.begin(), in.end(), out.begin()));
    return joined({out});
  });
}

TEST(kernelStepCell) {
  onEveryKernel([](const RecurrentKernels& kernels, size_t size, Random& random) {
    const Floats fromInput = randomFloats(4 * size, 8, random), fromState = randomFloats(4 * size, 4, random);
    const Floats earlier = randomFloats(size, 2, random);
    Floats outputs = guarded(size), cells = guarded(size), gates = guarded(4 * size);
    kernels.stepCell(
        {outputs.data(), cells.data(), gates.data(), fromInput.data(), fromState.data(), earlier.data(), size});
    for (size_t i = 0; i < size; i++) {
      double gate[4];
      for (size_t which = 0, at = i; which < 4; which++, at += size) {
        const double sum = fromInput[at] + fromState[at];
        gate[which] = which == 2 ? std::tanh(sum) : sigmoid(sum);
        CHECK(isNear(gates[at], gate[which], 1e-4));
      }
      const double cell = gate[1] * earlier[i] + gate[0] * gate[2];
      CHECK(isNear(cells[i], cell, 3e-4) && isNear(outputs[i], gate[3] * std::tanh(cell), 3e-4));
    }
    return joined({outputs, cells, gates});
  });
}

TEST(kernelUnstepCell) {
  onEveryKernel([](const RecurrentKernels& kernels, size_t size, Random& random) {
    const auto next = [&] { return randomFloats(size, 1, random); };
    const Floats dOutputs = next(), dState = next(), dCells = next(), cells = next(), earlier = next();
    const Floats gates = randomFloats(4 * size, 1, random);
    Floats dSums = guarded(4 * size), dEarlier = guarded(size);
    kernels.unstepCell({dSums.data(), dEarlier.data(), dOutputs.data(), dState.data(), dCells.data(), gates.data(),
                        cells.data(), earlier.data(), size});
    for (size_t i = 0; i < size; i++) {
      const double input = gates[i], forget = gates[size + i], fresh = gates[2 * size + i], out = gates[3 * size + i];
      const double squashed = std::tanh(cells[i]), dOutput = dOutputs[i] + dState[i];
      const double dCell = dCells[i] + dOutput * out * (1 - squashed * squashed);
      const double expected[] = {dCell * fresh * input * (1 - input), dCell * earlier[i] * forget * (1 - forget),
                                 dCell * input * (1 - fresh * fresh), dOutput * squashed * out * (1 - out)};
      for (size_t which = 0; which < 4; which++) CHECK(isNear(dSums[which * size + i], expected[which], 1e-5));
      CHECK(isNear(dEarlier[i], dCell * forget, 1e-5));
    }
    return joined({dSums, dEarlier});
  });
}

TEST(kernelDots) {
  onEveryKernel([](const RecurrentKernels& kernels, size_t count, Random& random) {
    const size_t size = kWordBlock * (1 + random.below(9)), stride = size + random.below(5);
    const Floats one = randomFloats(size, 1, random), others = randomFloats(count * stride, 1, random);
    Floats out = guarded(count);
    kernels.dots(out.data(), one.data(), others.data(), stride, count, size);
    for (size_t row = 0; row < count; row++) {
      double sum = 0;
      for (size_t i = 0; i < size; i++) sum += double{one[i]} * others[row * stride + i];
      CHECK(isNear(out[row], sum, 1e-5));
    }
    return joined({out});
  });
}

TEST(kernelQuantise) {
  // Values of both signs, of each sign alone, tiny, huge, and all zero.
  const std::pair<float, float> ranges[] = {{0, 1}, {3, 1}, {-3, 1}, {0, 1e-6f}, {1e5f, 1e6f}, {0, 0}};
  for (const auto& range : ranges) {
    onEveryKernel([&](const RecurrentKernels& kernels, size_t size, Random& random) {
      Floats in(size);
      for (float& value : in) value = random.chance(0.1f) ? 0 : range.first + random.within(range.second);
      std::vector<uint8_t> bytes(size + 1, 7);
      const auto [step, lowest] = kernels.quantise(bytes.data(), in.data(), size);
      const float width = std::max(std::ranges::max(in), 0.0f) - std::min(std::ranges::min(in), 0.0f);
      CHECK(step > 0 && step <= width / kMaxActivation + 1e-12f);
      for (size_t i = 0; i < size; i++) {
        const float value = lowest + step * bytes[i];
        CHECK(bytes[i] <= kMaxActivation && isNear(value, in[i], in[i] == 0 ? 0 : 0.54 * step));
      }
      return joined({{step, lowest, 7}, {bytes.begin(), bytes.end()}});
    });
  }
}

TEST(kernelDequantise) {
  onEveryKernel([](const RecurrentKernels& kernels, size_t rows, Random& random) {
    const size_t width = kWordBlock * (1 + random.below(4)), stride = width + 1;
    const auto next = [&] { return randomFloats(width, 1, random); };
    const Floats steps = next(), sums = next(), bias = next();
    std::vector<int32_t> products(rows * width);
    for (int32_t& product : products) product = static_cast<int32_t>(random.below(1 << 26)) - (1 << 25);
    std::vector<ByteScale> scales(rows);
    for (ByteScale& scale : scales) scale = {random.unit() * 1e-7f, -random.unit()};
    Floats out(rows * stride, 7);
    kernels.dequantise(
        {out.data(), stride, products.data(), scales.data(), steps.data(), sums.data(), bias.data(), rows, width});
    for (size_t row = 0; row < rows; row++) {
      const double step = scales[row].step, lowest = scales[row].lowest;
      for (size_t i = 0; i < width; i++) {
        const double expected = products[row * width + i] * step * steps[i] + lowest * sums[i] + bias[i];
        CHECK(isNear(out[row * stride + i], expected, 1e-5));
      }
      CHECK(out[row * stride + width] == 7);
    }
    return out;
  });
}

}  // namespace
}  // namespace featherparse
