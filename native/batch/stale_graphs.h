#pragma once

#include "batch/batch.h"

namespace featherparse {

/// For given CoNLL-U with new trees: fills `staleGraphs`. A sentence's DEPS are one graph, so they stay only if they
/// fit at every word. They fit a word whose arc is the given one, and one that the graph hangs from an empty node, as
/// no tree can. Where no arc was given, they must list the new one.
void markStaleGraphs(Batch& batch);

}  // namespace featherparse
