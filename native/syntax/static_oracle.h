#pragma once

#include "syntax/configuration.h"
#include "syntax/tree.h"

namespace featherparse {

enum class System { kArcStandard, kSwap };

/// The moves that build a tree. SWAP is lazy (Nivre, Kuhlmann and Hall, 2009). Arc-standard cannot build crossing
/// arcs, so on such a tree its moves stop where the next would be illegal.
std::vector<Move> oracleMoves(const Heads& heads, System system);

}  // namespace featherparse
