// Integer kernels over a vector layer V, under the same rules as vector_float.h.
#pragma once

#include <string.h>

#include "kernels/kernels.h"

namespace featherparse::vector {

inline constexpr size_t kLookAhead = 10;

/// The strip's width is a constant for the prefetches too: in a loop they make the whole sum a quarter slower.
template <class V, size_t Vectors>
void sumRowStrip(const RowSum& job, size_t column) {
  constexpr size_t kShorts = 2 * V::kWords;
  // A copy, which no store can change.
  const RowSum sum = job;
  const auto rowOf = [&](const int32_t* ids, size_t feature) {
    const size_t bytes = static_cast<uint32_t>(ids[feature]) * (sum.width * sizeof(int16_t));
    return reinterpret_cast<const char*>(sum.tables[feature] + column) + bytes;
  };
  const auto fetch = [&](size_t item) {
    for (size_t i = 0; i < sum.coldCount; i++) {
      const char* const row = rowOf(sum.ids + item * sum.features, sum.cold[i]);
      FEATHERPARSE_UNROLL
      for (size_t line = 0; line < 2 * Vectors * kShorts; line += kByteBlock) V::prefetch(row + line);
    }
  };
  for (size_t item = 0; item < kLookAhead && item < sum.count; item++) fetch(item);
  for (size_t item = 0; item < sum.count; item++) {
    if (item + kLookAhead < sum.count) fetch(item + kLookAhead);
    typename V::Integers sums[Vectors];
    FEATHERPARSE_UNROLL
    for (size_t v = 0; v < Vectors; v++) sums[v] = V::loadBits(sum.bias + column + v * kShorts);
    for (size_t feature = 0; feature < sum.features; feature++) {
      const char* const row = rowOf(sum.ids + item * sum.features, feature);
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < Vectors; v++) sums[v] = V::addShorts(sums[v], V::loadBits(row + 2 * v * kShorts));
    }
    int16_t* const out = sum.sums + item * sum.width + column;
    FEATHERPARSE_UNROLL
    for (size_t v = 0; v < Vectors; v++) V::storeBits(out + v * kShorts, sums[v]);
  }
}

template <class V, size_t Vectors>
void sumRowStrips(const RowSum& sum, size_t column) {
  constexpr size_t kStrip = Vectors * 2 * V::kWords;
  for (; column + kStrip <= sum.width; column += kStrip) sumRowStrip<V, Vectors>(sum, column);
  if constexpr (kStrip > kShortBlock) sumRowStrips<V, Vectors - kShortBlock / (2 * V::kWords)>(sum, column);
}

template <class V>
void sumRows(const RowSum& sum) {
  sumRowStrips<V, 12>(sum, 0);
}

template <class V>
void activate(uint8_t* out, const int16_t* sums, size_t size) {
  for (size_t i = 0; i < size; i += 2 * V::kWords) V::storeActivations(out + i, V::loadBits(sums + i));
}

template <class V, size_t Rows, size_t Vectors>
void byteTile(const ByteProduct& p, size_t row, size_t column) {
  typename V::Integers sums[Rows][Vectors];
  const size_t width = p.width, depth = p.depth;
  const uint8_t* const* const inputs = p.inputs + row;
  FEATHERPARSE_UNROLL
  for (size_t i = 0; i < Rows * Vectors; i++) {
    sums[i / Vectors][i % Vectors] = V::loadBits(p.bias + column + i % Vectors * V::kWords);
  }
  const int8_t* weights = p.weights + 4 * column;
  for (size_t k = 0; k < depth; k += 4, weights += 4 * width) {
    typename V::Integers right[Vectors];
    FEATHERPARSE_UNROLL
    for (size_t v = 0; v < Vectors; v++) right[v] = V::loadBits(weights + 4 * v * V::kWords);
    FEATHERPARSE_UNROLL
    for (size_t r = 0; r < Rows; r++) {
      int32_t four;
      memcpy(&four, inputs[r] + k, 4);
      const auto left = V::splatWord(four);
      FEATHERPARSE_UNROLL
      for (size_t v = 0; v < Vectors; v++) sums[r][v] = V::addDots(sums[r][v], left, right[v]);
    }
  }
  int32_t* const out = p.out + row * width + column;
  FEATHERPARSE_UNROLL
  for (size_t i = 0; i < Rows * Vectors; i++) {
    V::storeBits(out + i / Vectors * width + i % Vectors * V::kWords, sums[i / Vectors][i % Vectors]);
  }
}

template <class V, size_t Rows, size_t Vectors>
void byteStrip(const ByteProduct& p, size_t row, size_t column) {
  for (; row + Rows <= p.rows; row += Rows) byteTile<V, Rows, Vectors>(p, row, column);
  if constexpr (Rows > 1) {
    if (row < p.rows) byteStrip<V, Rows - 1, Vectors>(p, row, column);
  }
}

template <class V, size_t Vectors>
void byteStrips(const ByteProduct& p, size_t column) {
  for (; column + Vectors * V::kWords <= p.width; column += Vectors * V::kWords) {
    byteStrip<V, 4, Vectors>(p, 0, column);
  }
  if constexpr (Vectors > 1) byteStrips<V, Vectors - 1>(p, column);
}

template <class V>
void multiplyBytes(const ByteProduct& product) {
  byteStrips<V, V::kTileVectors>(product, 0);
}

template <class V>
void multiplyFour(int32_t* out, const uint8_t* inputs, size_t stride, const int8_t* weights, size_t rows,
                  size_t depth) {
  for (size_t row = 0; row < rows; row++) {
    auto a = V::splatWord(0), b = a, c = a, d = a;
    for (size_t k = 0; k < depth; k += 4 * V::kWords) {
      const auto input = V::loadBits(inputs + row * stride + k);
      a = V::addDots(a, input, V::loadBits(weights + k));
      b = V::addDots(b, input, V::loadBits(weights + depth + k));
      c = V::addDots(c, input, V::loadBits(weights + 2 * depth + k));
      d = V::addDots(d, input, V::loadBits(weights + 3 * depth + k));
    }
    V::storeTotals(out + 4 * row, a, b, c, d);
  }
}

template <class V>
void rescale(int16_t* out, const int16_t* addend, const int32_t* products, const float* scales, float scale,
             size_t size) {
  const auto rounded = [&](size_t i) {
    const auto factor = V::multiply(V::splat(scale), V::load(scales + i));
    const auto value = V::multiply(V::toFloats(V::loadBits(products + i)), factor);
    // x86 converts a float that is too large to the lowest integer.
    return V::round(V::minimum(value, V::splat(32767.0f)));
  };
  for (size_t i = 0; i < size; i += 2 * V::kWords) {
    V::storeBits(out + i, V::addShorts(V::loadBits(addend + i), V::narrow(rounded(i), rounded(i + V::kWords))));
  }
}

template <class V>
size_t argmax(const int32_t* scores, size_t size) {
  auto best = V::loadBits(scores);
  for (size_t i = V::kWords; i < size; i += V::kWords) best = V::maxWords(best, V::loadBits(scores + i));
  best = V::spreadMax(best);
  for (size_t start = 0;; start += 64) {
    uint64_t found = 0;
    for (size_t i = 0; i < 64 && start + i < size; i += V::kWords) {
      found |= V::equalWords(best, V::loadBits(scores + start + i)) << i;
    }
    if (found) return start + V::lowestBit(found);
  }
}

template <class V>
DelimiterCounts findDelimiters(int32_t* offsets, int32_t* lineEnds, const uint8_t* bytes, size_t size) {
  size_t delimiters = 0, lines = 0;
  const auto scan = [&](const uint8_t* block, size_t start) {
    uint64_t feeds = V::equalBytes(block, '\n');
    const uint64_t all = feeds | V::equalBytes(block, '\t');
    // Whole groups are written, needed or not, because a branch for each entry would be mispredicted.
    const size_t feedCount = V::bitCount(feeds), count = V::bitCount(all);
    size_t i = 0;
    do {
      FEATHERPARSE_UNROLL
      for (size_t j = 0; j < 3; j++, feeds &= feeds - 1) {
        lineEnds[lines + i++] = static_cast<int32_t>(delimiters + V::bitCount(all & (feeds ^ (feeds - 1))));
      }
    } while (i < feedCount);
    uint64_t rest = all;
    i = 0;
    do {
      FEATHERPARSE_UNROLL
      for (size_t j = 0; j < 18; j++, rest &= rest - 1) {
        offsets[delimiters + i++] = static_cast<int32_t>(start + V::lowestBit(rest));
      }
    } while (i < count);
    lines += feedCount;
    delimiters += count;
  };
  size_t start = 0;
  for (; start + 64 <= size; start += 64) scan(bytes + start, start);
  if (start < size) {
    uint8_t tail[64] = {};
    memcpy(tail, bytes + start, size - start);
    scan(tail, start);
  }
  return {delimiters, lines};
}

}  // namespace featherparse::vector
