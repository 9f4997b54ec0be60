#pragma once

#include <cstdint>
#include <vector>

namespace featherparse {

/// Each word's head, by word id. Entry 0 stands for the root and is kNoNode.
using Heads = std::vector<int32_t>;

/// Whether the heads are in range and make one tree with one word under the root.
bool isTree(const Heads& heads);

/// Each word's rank when every head stands between its left and right subtrees. It is the identity on a projective
/// tree.
std::vector<int32_t> projectiveOrder(const Heads& heads);

/// Lifts crossing arcs, the shortest first, until none is left (Nivre and Nilsson, 2005).
Heads projectivise(Heads heads);

}  // namespace featherparse
