#include "syntax/tree.h"

#include <algorithm>
#include <cstdlib>

namespace featherparse {
namespace {

/// The dependent of the shortest arc that passes over a word which its head does not dominate, or 0.
int32_t shortestCrossing(const Heads& heads) {
  const Subtrees layout = subtreesOf(heads);
  if (std::is_sorted(layout.rank.begin(), layout.rank.end())) return 0;
  const auto count = static_cast<int32_t>(heads.size());
  int32_t found = 0, shortest = count;
  for (int32_t word = 1; word < count; word++) {
    const int32_t head = heads[word], length = std::abs(head - word);
    for (int32_t between = std::min(head, word) + 1; length < shortest && between < std::max(head, word); between++) {
      if (layout.dominates(head, between)) continue;
      found = word;
      shortest = length;
    }
  }
  return found;
}

}  // namespace

Subtrees subtreesOf(const Heads& heads) {
  const auto count = static_cast<int32_t>(heads.size());
  std::vector<int32_t> firstChild(heads.size()), nextSibling(heads.size()), topDown{0};
  for (int32_t word = count - 1; word > 0; word--) {
    nextSibling[word] = firstChild[heads[word]];
    firstChild[heads[word]] = word;
  }
  for (size_t i = 0; i < topDown.size(); i++) {
    for (int32_t child = firstChild[topDown[i]]; child; child = nextSibling[child]) topDown.push_back(child);
  }

  Subtrees layout{std::vector<int32_t>(heads.size()), std::vector<int32_t>(heads.size()),
                  std::vector<int32_t>(heads.size(), 1), topDown.size()};
  for (size_t i = topDown.size() - 1; i > 0; i--) layout.size[heads[topDown[i]]] += layout.size[topDown[i]];
  for (const int32_t head : topDown) {
    int32_t next = layout.rank[head] = layout.first[head];
    for (int32_t child = firstChild[head]; child; child = nextSibling[child]) {
      layout.first[child] = next + (child > head);
      next += layout.size[child];
      if (child < head) layout.rank[head] = next;
    }
  }
  return layout;
}

bool isTree(const Heads& heads) {
  if (heads.size() < 2 || std::count(heads.begin() + 1, heads.end(), 0) != 1) return false;
  const auto inRange = [&](int32_t head) { return static_cast<size_t>(head) < heads.size(); };
  return std::all_of(heads.begin() + 1, heads.end(), inRange) && subtreesOf(heads).reached == heads.size();
}

std::vector<int32_t> projectiveOrder(const Heads& heads) { return subtreesOf(heads).rank; }

Heads projectivise(Heads heads) {
  while (const int32_t word = shortestCrossing(heads)) heads[word] = heads[heads[word]];
  return heads;
}

}  // namespace featherparse
