#pragma once

#include "syntax/arc_scores.h"
#include "syntax/tree.h"

namespace featherparse {

/// The tree with one word under the root whose arcs sum highest (Chu and Liu, 1965; Edmonds, 1967), in quadratic time.
/// Any scores give a tree: NaN counts as the lowest.
Heads bestTree(const ArcScores& scores);

}  // namespace featherparse
