#pragma once

#include "nn/core/network.h"

namespace featherparse {

/// The settings that every kind of model has.
struct Layout {
  /// Templates. What follows the last dot names the table of the feature's symbols.
  std::vector<std::string> features;
  /// The embedding size of each table.
  std::map<std::string, size_t> dimensions;
  std::vector<size_t> hidden;

  bool reads(const std::string& table) const;
  /// `symbolCounts` has every table that a feature may name.
  NetworkShape shape(const std::map<std::string, size_t>& symbolCounts, std::vector<NetworkShape::Head> heads) const;
};

/// A network to train on from: `fresh`, with the values of `learned` wherever a tensor of that name has them.
/// Symbols and classes may have been appended since. A new symbol starts as a copy of the one that `standIn` gives
/// for its table and number, and a new class as an unlikely one.
Network grow(const Network& fresh, const Tensors& learned,
             const std::function<int32_t(const std::string&, int32_t)>& standIn);

}  // namespace featherparse
