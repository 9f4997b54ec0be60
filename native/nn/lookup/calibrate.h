#pragma once

#include <span>

#include "nn/core/network.h"

namespace featherparse {

/// Sets the network's activation ranges from examples, each a symbol for every feature.
void calibrate(Network& network, std::span<const int32_t> examples, const Kernels& kernels);

}  // namespace featherparse
