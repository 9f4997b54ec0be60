#pragma once

#include <limits>

#include "nn/core/network.h"
#include "nn/core/quantise.h"

namespace featherparse {

/// For each table, how many of its symbols, from the first, get precomputed rows.
using TabledSymbols = std::vector<size_t>;
inline constexpr size_t kAllSymbols = std::numeric_limits<size_t>::max();

/// The first layer in integers, with the precomputation trick (Devlin et al., 2014).
///
/// A feature with a symbol adds one int16 row to the layer's sums. The row is the difference from the absent
/// symbol's, whose share is in the bias, so an absent word adds zeros. One routine makes a row, whether for a table
/// or on the spot, which is why the sums do not depend on what is tabled.
class QuantisedInput {
 public:
  struct Workspace {
    Buffer<int32_t> symbols;
    Buffer<int32_t> products;
    /// For each partly tabled feature, the examples whose symbol has no row.
    Buffer<uint32_t> misses;
    std::vector<size_t> missCounts;
    std::vector<const uint8_t*> inputs;
  };

  QuantisedInput(const Network& network, const TabledSymbols& tabled, const Kernels& kernels);

  /// Sets `sums` [count × width].
  void sum(int16_t* sums, Workspace& space, const int32_t* symbols, size_t count) const;

  size_t width() const { return width_; }
  size_t tableBytes() const { return tableBytes_; }

 private:
  /// Embeddings in 7 bits around kZeroByte, with a step for each symbol.
  struct Table {
    size_t depth;
    size_t tabled;
    Buffer<uint8_t> bytes;
    std::vector<float> steps;
  };
  struct Feature {
    size_t table;
    /// Its steps are in units of a sum.
    ByteWeights weights;
    /// Takes kZeroByte out of the products again.
    Buffer<int32_t> offsets;
  };

  static Table quantiseTable(const Matrix& embedding, size_t tabled);
  void quantiseFeatures(const Network& network);
  void fillTables();
  /// Multiplies the embeddings at `space.inputs` into `space.products`.
  const int32_t* project(Workspace& space, const Feature& feature) const;

  const Kernels* kernels_;
  size_t width_;
  std::vector<Table> tables_;
  std::vector<Feature> features_;
  /// The features of which some symbols have no row.
  std::vector<size_t> partial_;
  Buffer<int16_t> bias_;
  LargeBlock block_;
  std::vector<const int16_t*> rows_;
  std::vector<uint32_t> cold_;
  size_t tableBytes_ = 0;
};

/// A bias in units of a sum, with the half step that makes `activate` round to nearest.
int16_t quantiseBias(float bias, float activationStep);

}  // namespace featherparse
