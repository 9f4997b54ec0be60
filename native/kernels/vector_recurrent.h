// The kernels of the BiLSTM parsers over a vector layer V, under the same rules as vector_float.h.
#pragma once

#include <math.h>

#include "kernels/kernels.h"

namespace featherparse::vector {

/// A layer of single floats, for the scalar table and for sizes below one vector. Each Owner gets its own code.
template <class Owner>
struct OneLane {
  using Floats = float;
  static constexpr size_t kWords = 1;

  static float load(const float* from) { return *from; }
  static void store(float* to, float x) { *to = x; }
  static float splat(float x) { return x; }
  static float add(float a, float b) { return a + b; }
  static float subtract(float a, float b) { return a - b; }
  static float multiply(float a, float b) { return a * b; }
  static float divide(float a, float b) { return a / b; }
  static float minimum(float a, float b) { return a < b ? a : b; }
  static float maximum(float a, float b) { return a > b ? a : b; }
  static int32_t loadBits(const int32_t* from) { return *from; }
  static float toFloats(int32_t x) { return static_cast<float>(x); }
};

/// Calls `block(layer, offset)` until any size is covered. The last vector may overlap the one before it.
template <class V, class Block>
void cover(size_t size, Block block) {
  if (size < V::kWords) {
    for (size_t i = 0; i < size; i++) block(OneLane<V>(), i);
    return;
  }
  for (size_t i = 0; i < size; i += V::kWords) block(V(), i + V::kWords <= size ? i : size - V::kWords);
}

/// Lambert's continued fraction, cut after seven terms. It reaches 1 just past the clamp.
template <class V>
inline typename V::Floats tanhOf(typename V::Floats x) {
  x = V::maximum(V::minimum(x, V::splat(4.97f)), V::splat(-4.97f));
  const auto square = V::multiply(x, x);
  const auto then = [&](auto sum, float term) { return V::add(V::multiply(sum, square), V::splat(term)); };
  const auto above = then(then(V::add(square, V::splat(378)), 17325), 135135);
  const auto below = then(then(then(V::splat(28), 3150), 62370), 135135);
  return V::divide(V::multiply(x, above), below);
}

template <class V>
inline typename V::Floats sigmoidOf(typename V::Floats x) {
  const auto half = V::splat(0.5f);
  return V::add(V::multiply(tanhOf<V>(V::multiply(x, half)), half), half);
}

template <class V>
void tanhEach(float* out, const float* in, size_t size) {
  cover<V>(size, [&]<class L>(L, size_t i) { L::store(out + i, tanhOf<L>(L::load(in + i))); });
}

template <class V>
void elu(float* out, const float* in, size_t size) {
  const auto zero = V::splat(0);
  for (size_t i = 0; i < size; i += V::kWords) {
    // e^x − 1 = 2t / (1 − t), where t = tanh(x / 2).
    const auto x = V::load(in + i), t = tanhOf<V>(V::multiply(V::minimum(x, zero), V::splat(0.5f)));
    V::store(out + i, V::add(V::maximum(x, zero), V::divide(V::add(t, t), V::subtract(V::splat(1), t))));
  }
}

template <class V>
void stepCell(const CellStep& step) {
  const CellStep s = step;
  // Short loops, each of independent vectors, keep many of the long chains of a tanh in flight.
  for (size_t gate = 0; gate < 4; gate++) {
    cover<V>(s.size, [&]<class L>(L, size_t i) {
      const size_t at = gate * s.size + i;
      const auto sum = L::add(L::load(s.fromInput + at), L::load(s.fromState + at));
      L::store(s.gates + at, gate == 2 ? tanhOf<L>(sum) : sigmoidOf<L>(sum));
    });
  }
  cover<V>(s.size, [&]<class L>(L, size_t i) {
    const auto gate = [&](size_t which) { return L::load(s.gates + which * s.size + i); };
    const auto cell = L::add(L::multiply(gate(1), L::load(s.earlierCells + i)), L::multiply(gate(0), gate(2)));
    L::store(s.cells + i, cell);
    L::store(s.outputs + i, L::multiply(gate(3), tanhOf<L>(cell)));
  });
}

template <class V>
void unstepCell(const CellGradient& gradient) {
  const CellGradient g = gradient;
  cover<V>(g.size, [&]<class L>(L, size_t i) {
    const auto one = L::splat(1);
    const auto gate = [&](size_t which) { return L::load(g.gates + which * g.size + i); };
    const auto set = [&](size_t which, auto a, auto b, auto slope) {
      L::store(g.dSums + which * g.size + i, L::multiply(L::multiply(a, b), slope));
    };
    const auto sigmoidSlope = [&](auto y) { return L::multiply(y, L::subtract(one, y)); };
    const auto tanhSlope = [&](auto y) { return L::subtract(one, L::multiply(y, y)); };
    const auto input = gate(0), forget = gate(1), candidate = gate(2), output = gate(3);
    const auto squashed = tanhOf<L>(L::load(g.cells + i));
    const auto dOutput = L::add(L::load(g.dOutputs + i), L::load(g.dState + i));
    const auto dCell = L::add(L::load(g.dCells + i), L::multiply(L::multiply(dOutput, output), tanhSlope(squashed)));
    set(0, dCell, candidate, sigmoidSlope(input));
    set(1, dCell, L::load(g.earlierCells + i), sigmoidSlope(forget));
    set(2, dCell, input, tanhSlope(candidate));
    set(3, dOutput, squashed, sigmoidSlope(output));
    L::store(g.dEarlierCells + i, L::multiply(dCell, forget));
  });
}

template <class V>
void dots(float* out, const float* one, const float* others, size_t stride, size_t count, size_t size) {
  // Sixteen partial sums, whatever the width of a vector, fix the order of the additions.
  constexpr size_t kVectors = kWordBlock / V::kWords;
  for (size_t row = 0; row < count; row++, others += stride) {
    typename V::Floats sums[kVectors];
    for (size_t v = 0; v < kVectors; v++) sums[v] = V::splat(0);
    for (size_t i = 0; i < size; i += kWordBlock) {
      for (size_t v = 0; v < kVectors; v++) {
        const size_t at = i + v * V::kWords;
        sums[v] = V::add(sums[v], V::multiply(V::load(one + at), V::load(others + at)));
      }
    }
    float lanes[kWordBlock], four[4];
    for (size_t v = 0; v < kVectors; v++) V::store(lanes + v * V::kWords, sums[v]);
    for (size_t i = 0; i < 4; i++) four[i] = (lanes[i] + lanes[i + 8]) + (lanes[i + 4] + lanes[i + 12]);
    out[row] = (four[0] + four[2]) + (four[1] + four[3]);
  }
}

template <class V>
ByteScale quantise(uint8_t* out, const float* in, size_t size) {
  using One = OneLane<V>;
  if constexpr (V::kWords > 1) {
    if (size < 2 * V::kWords) return quantise<One>(out, in, size);
  }
  auto lows = V::splat(0), highs = lows;
  for (size_t i = 0; i < size; i += V::kWords) {
    const auto x = V::load(in + (i + V::kWords <= size ? i : size - V::kWords));
    lows = V::minimum(x, lows);
    highs = V::maximum(x, highs);
  }
  float lowLanes[V::kWords], highLanes[V::kWords], low = 0, high = 0;
  V::store(lowLanes, lows);
  V::store(highLanes, highs);
  for (size_t i = 0; i < V::kWords; i++) low = One::minimum(lowLanes[i], low), high = One::maximum(highLanes[i], high);

  // The values are made as int16 sums, which `storeActivations` shifts and clamps.
  constexpr float kUnit = 1 << kSumShift, kShifter = 0x1.8p23f;
  const float step = One::maximum(high - low, 1e-12f) / kMaxActivation;
  const float zero = (-low / step + kShifter) - kShifter;
  const auto factor = V::splat(kUnit / step), offset = V::splat(kUnit * (zero + 0.5f));
  const auto sumAt = [&](size_t i) { return V::add(V::multiply(V::load(in + i), factor), offset); };
  if constexpr (V::kWords == 1) {
    for (size_t i = 0; i < size; i++) {
      const float sum = One::minimum(One::maximum(sumAt(i), 0), kUnit * kMaxActivation);
      out[i] = static_cast<uint8_t>(static_cast<int32_t>((sum + kShifter) - kShifter) >> kSumShift);
    }
  } else {
    for (size_t i = 0; i < size; i += 2 * V::kWords) {
      const size_t at = i + 2 * V::kWords <= size ? i : size - 2 * V::kWords;
      V::storeActivations(out + at, V::narrow(V::round(sumAt(at)), V::round(sumAt(at + V::kWords))));
    }
  }
  return {step, -zero * step};
}

template <class V>
void dequantise(const Dequantising& job) {
  const Dequantising d = job;
  for (size_t row = 0; row < d.rows; row++) {
    const auto step = V::splat(d.scales[row].step), lowest = V::splat(d.scales[row].lowest);
    for (size_t i = 0; i < d.width; i += V::kWords) {
      const auto products = V::toFloats(V::loadBits(d.products + row * d.width + i));
      const auto offset = V::add(V::multiply(lowest, V::load(d.sums + i)), V::load(d.bias + i));
      V::store(d.out + row * d.outStride + i,
               V::add(V::multiply(products, V::multiply(step, V::load(d.steps + i))), offset));
    }
  }
}

template <class V>
constexpr RecurrentKernels recurrentKernelsFor() {
  return {tanhEach<V>, elu<V>, stepCell<V>, unstepCell<V>, dots<V>, quantise<V>, dequantise<V>};
}

}  // namespace featherparse::vector
