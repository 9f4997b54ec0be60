#pragma once

#include <variant>

#include "nn/lookup/float_network.h"
#include "nn/lookup/quantised_network.h"

namespace featherparse {

/// How to run a trained network.
struct Inference {
  const Kernels* kernels = &kScalarKernels;
  /// The literal float network, which has no tables.
  bool useFloat = false;
  /// Without tables, every row is computed on the spot.
  bool useTables = true;
  /// Of each large table, how many of the commonest symbols get rows; the small tables are whole.
  size_t tabledForms = kAllSymbols;
  /// Fewer of them get rows if the tables would otherwise be larger than this.
  size_t maxTableBytes = kAllSymbols;
};

using AnyNetwork = std::variant<QuantisedNetwork, FloatNetwork>;

/// Scratch space for either kind of network.
struct AnyWorkspace {
  QuantisedNetwork::Workspace& of(const QuantisedNetwork&) { return quantised; }
  FloatNetwork::Workspace& of(const FloatNetwork&) { return floats; }

  QuantisedNetwork::Workspace quantised;
  FloatNetwork::Workspace floats;
};

/// Readies a network to run. The table named "form" is the large one, and `specialForms` symbols precede its names.
AnyNetwork prepare(Network network, const Inference& inference, size_t specialForms);

size_t tableBytes(const AnyNetwork& network);

}  // namespace featherparse
