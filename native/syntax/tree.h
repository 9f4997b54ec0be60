#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace featherparse {

/// Each word's head, by word id. Entry 0 stands for the root and is kNoNode.
using Heads = std::vector<int32_t>;

/// Where each word, and the subtree under it, lies in projective order.
struct Subtrees {
  std::vector<int32_t> rank;
  std::vector<int32_t> first;
  std::vector<int32_t> size;
  /// Fewer than all if some words are on a cycle or under one.
  size_t reached;

  bool dominates(int32_t head, int32_t word) const {
    return rank[word] >= first[head] && rank[word] < first[head] + size[head];
  }
};

Subtrees subtreesOf(const Heads& heads);

/// Whether the heads are in range and make one tree with one word under the root.
bool isTree(const Heads& heads);

/// Each word's rank when every head stands between its left and right subtrees. It is the identity on a projective
/// tree.
std::vector<int32_t> projectiveOrder(const Heads& heads);

/// Lifts crossing arcs, the shortest first, until none is left (Nivre and Nilsson, 2005).
Heads projectivise(Heads heads);

}  // namespace featherparse
