// The inner loops, as one table of functions per instruction set.
// Integer results are identical in every table. Float results are identical in every table but the scalar one,
// which does not fuse its multiply-adds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace featherparse {

/// Widths of float and int32 rows are multiples of this.
inline constexpr size_t kWordBlock = 16;
/// Widths of int16 rows are multiples of this.
inline constexpr size_t kShortBlock = 32;
/// The bytes in the widest vector.
inline constexpr size_t kByteBlock = 64;
/// The largest input byte. Two products with weights in ±127 then fit an int16, so `maddubs` never saturates.
inline constexpr int kMaxActivation = 127;
/// An int16 sum has this many more fractional bits than the activation made from it.
inline constexpr int kSumShift = 4;
/// `findDelimiters` may write this many entries past the ones it counts.
inline constexpr size_t kDelimiterSlack = 80;

/// c[rows × width] += a[rows × depth] · b[depth × width], or = where `accumulate` is false. Strides count floats.
struct FloatProduct {
  float* c;
  size_t cStride;
  const float* a;
  size_t aRowStride;
  size_t aDepthStride;
  const float* b;
  size_t bStride;
  size_t rows;
  size_t depth;
  size_t width;
  bool accumulate;
  /// A row to start from in place of zeros, where `accumulate` is false.
  const float* bias = nullptr;
};

/// out[rows × width] = bias + inputs · weights. Weights are [depth / 4][width][4]; depth is a multiple of 4.
struct ByteProduct {
  int32_t* out;
  const uint8_t* const* inputs;
  const int8_t* weights;
  const int32_t* bias;
  size_t rows;
  size_t depth;
  size_t width;
  /// For inputs that are mostly zeros, which a kernel may then skip: the same weights as [depth / 2][width][2]. Here
  /// the depth, and each input row, is padded to a multiple of kShortBlock.
  const int16_t* pairedWeights = nullptr;
};

/// For each of `count` items: sums = bias + Σ tables[f][ids[f]] over its `features` ids. Additions wrap.
struct RowSum {
  int16_t* sums;
  const int16_t* bias;
  const int16_t* const* tables;
  const int32_t* ids;
  size_t count;
  size_t features;
  size_t width;
  /// The features whose tables are too large for the cache. Their rows are fetched a few items ahead.
  const uint32_t* cold;
  size_t coldCount;
};

struct AdamStep {
  /// The learning rate, with the correction for the moments' bias in it.
  float rate;
  float beta1;
  float beta2;
  float epsilon;
  /// What is left of a weight after its decay.
  float keep;
};

/// One LSTM step of one sequence. Gates are four runs of `size`: input, forget, candidate, output. Nothing overlaps.
struct CellStep {
  float* outputs;
  float* cells;
  float* gates;
  /// The two halves of the gates' sums.
  const float* fromInput;
  const float* fromState;
  const float* earlierCells;
  size_t size;
};

/// The same step, backwards. The gradient of its outputs is `dOutputs + dState`.
struct CellGradient {
  float* dSums;
  float* dEarlierCells;
  const float* dOutputs;
  const float* dState;
  const float* dCells;
  const float* gates;
  const float* cells;
  const float* earlierCells;
  size_t size;
};

/// A byte q stands for lowest + step · q.
struct ByteScale {
  float step;
  float lowest;
};

/// out[rows × width] = products · (row's step · steps) + (row's lowest · sums + bias)
struct Dequantising {
  float* out;
  size_t outStride;
  const int32_t* products;
  const ByteScale* scales;
  const float* steps;
  const float* sums;
  const float* bias;
  size_t rows;
  size_t width;
};

/// What the BiLSTM parsers need besides products. These fuse nothing and call no library, so their results are
/// identical in every table, the scalar one too.
struct RecurrentKernels {
  /// A rational function within 1e-4 of tanh. The sigmoid and ELU are made from it.
  void (*tanh)(float* out, const float* in, size_t size);
  /// `out` and `in` are the same or apart, and the size is a multiple of kWordBlock.
  void (*elu)(float* out, const float* in, size_t size);
  void (*stepCell)(const CellStep& step);
  void (*unstepCell)(const CellGradient& gradient);
  /// out[count] = others[count × size] · one, for a size that is a multiple of kWordBlock.
  void (*dots)(float* out, const float* one, const float* others, size_t stride, size_t count, size_t size);
  /// To bytes of at most kMaxActivation, on a scale that has zero and fits the values.
  ByteScale (*quantise)(uint8_t* out, const float* in, size_t size);
  void (*dequantise)(const Dequantising& job);
};

/// Products of bfloat16 values with float sums. A pair of values, neighbours in depth, takes the place of one float.
struct PairKernels {
  /// Its depth counts pairs.
  void (*multiply)(const FloatProduct& product);
  /// out[(columns + 1) / 2] from one row.
  void (*pairColumns)(float* out, const float* in, size_t columns);
  /// out[(rows + 1) / 2 × width], for a width that is a multiple of kWordBlock.
  void (*pairRows)(float* out, const float* in, size_t inStride, size_t rows, size_t width);
};

struct DelimiterCounts {
  size_t delimiters;
  size_t lines;
};

struct Kernels {
  const char* name;

  void (*multiplyFloats)(const FloatProduct& product);
  /// out[columns × rows] = in[rows × columns]ᵀ. Strides count floats.
  void (*transpose)(float* out, size_t outStride, const float* in, size_t inStride, size_t rows, size_t columns);
  /// y += factor · x, for any size.
  void (*addScaled)(float* y, const float* x, float factor, size_t size);
  void (*adam)(float* weights, float* mean, float* variance, const float* gradient, const AdamStep& step, size_t size);

  void (*sumRows)(const RowSum& sum);
  /// ReLU: out = clamp(sums >> kSumShift, 0, kMaxActivation), for a multiple of kShortBlock.
  void (*activate)(uint8_t* out, const int16_t* sums, size_t size);
  void (*multiplyBytes)(const ByteProduct& product);
  /// out[rows × 4] = inputs[rows × depth] · weights[4 × depth]ᵀ, for a depth that is a multiple of kByteBlock. Input
  /// rows start `stride` bytes apart, and may overlap.
  void (*multiplyFour)(int32_t* out, const uint8_t* inputs, size_t stride, const int8_t* weights, size_t rows,
                       size_t depth);
  /// out = addend + saturate(round(products · (scale · scales))), for a multiple of kShortBlock. The addition wraps.
  void (*rescale)(int16_t* out, const int16_t* addend, const int32_t* products, const float* scales, float scale,
                  size_t size);
  /// The position of the first of the highest scores.
  size_t (*argmax)(const int32_t* scores, size_t size);

  /// Lists the offset of every tab and line feed, and for each line feed how many delimiters there are up to and
  /// including it.
  DelimiterCounts (*findDelimiters)(int32_t* offsets, int32_t* lineEnds, const uint8_t* bytes, size_t size);

  /// The columns of a product's register tile: the best width for a packed operand.
  size_t panelWidth;
  RecurrentKernels recurrent;
};

extern const PairKernels kAvx512PairKernels;
extern const Kernels kScalarKernels;
extern const Kernels kAvx2Kernels;
extern const Kernels kAvxVnniKernels;
extern const Kernels kAvx512Kernels;
extern const Kernels kNeonKernels;
extern const Kernels kWasmKernels;
extern const Kernels kDotprodKernels;
extern const Kernels kI8mmKernels;

}  // namespace featherparse
