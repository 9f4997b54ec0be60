#include "syntax/pointing.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "syntax/configuration.h"

namespace featherparse {

Heads pointLeftToRight(const ArcScores& scores) {
  constexpr float kLowest = -std::numeric_limits<float>::infinity();
  const auto nodes = static_cast<int32_t>(scores.nodes);
  Heads heads{kNoNode};
  heads.reserve(scores.nodes);
  // Where climbing from each node ends so far.
  std::vector<int32_t> top(scores.nodes);
  std::iota(top.begin(), top.end(), 0);
  bool rooted = false;
  for (int32_t word = 1; word < nodes; word++) {
    // Some head is always allowed: the root while it is free, and then the word under it.
    int32_t best = kNoNode;
    float highest = kLowest;
    for (int32_t head = rooted ? 1 : 0; head < nodes; head++) {
      if (top[head] == word) continue;
      const float score = scores.at(word, head);
      if (score > highest) {
        highest = score;
        best = head;
      } else if (best == kNoNode) {
        best = head;
      }
    }
    heads.push_back(best);
    rooted |= best == kRootNode;
    const int32_t newTop = top[best];
    std::replace(top.begin() + 1, top.begin() + word + 1, word, newTop);
  }
  return heads;
}

}  // namespace featherparse
