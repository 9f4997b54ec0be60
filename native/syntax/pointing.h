#pragma once

#include "syntax/arc_scores.h"
#include "syntax/tree.h"

namespace featherparse {

/// Gives each word in turn its best head that makes no cycle and no second root (Fernández-González and
/// Gómez-Rodríguez, 2019), in quadratic time. Any scores give a tree: NaN counts as the lowest.
Heads pointLeftToRight(const ArcScores& scores);

}  // namespace featherparse
