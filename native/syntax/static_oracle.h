#pragma once

#include "syntax/configuration.h"
#include "syntax/tree.h"

namespace featherparse {

enum class System { kArcStandard, kSwap };

/// SWAP could take quadratic time. Real trees need far fewer swaps than this for each word.
inline constexpr size_t kSwapsPerWord = 16;

/// The moves that build a tree. SWAP is lazy (Nivre, Kuhlmann and Hall, 2009). Arc-standard cannot build crossing
/// arcs, so on such a tree its moves stop where the next would be illegal. They stop too where the swaps run out.
std::vector<Move> oracleMoves(const Heads& heads, System system);

}  // namespace featherparse
