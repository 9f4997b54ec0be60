#include "syntax/validity/punctuation.h"

#include <algorithm>
#include <numeric>

namespace featherparse::validity {

void uncrossPunctuation(Heads& heads, std::span<const Relations> relations) {
  // How far a mark looks for its head. It keeps the time linear.
  constexpr int32_t kFarthest = 1000;
  const Subtrees subtrees = subtreesOf(heads);
  if (std::ranges::is_sorted(subtrees.rank)) return;
  const auto count = static_cast<int32_t>(heads.size());
  const auto isMark = [&](int32_t word) { return relations[word] == kPunct && subtrees.size[word] == 1; };

  // For each word, the outermost words that it has an arc with. A mark's arc counts once it is placed.
  std::vector<int32_t> leftmost(heads.size());
  std::iota(leftmost.begin(), leftmost.end(), 0);
  std::vector<int32_t> rightmost = leftmost;
  const auto addArc = [&](int32_t word) {
    const auto [left, right] = std::minmax(word, heads[word]);
    leftmost[right] = std::min(leftmost[right], left);
    rightmost[left] = std::max(rightmost[left], right);
  };
  for (int32_t word = 1; word < count; word++) {
    if (!isMark(word) && heads[word] != 0) addArc(word);
  }

  // The mark's own head if it can stay, else the farthest word on this side that can be its head, else 0.
  const auto search = [&](int32_t mark, int32_t step) {
    int32_t found = 0, least = count, greatest = 0;
    const int32_t end = std::clamp(mark + step * kFarthest, 0, count);
    for (int32_t word = mark + step; word != end && found != heads[mark]; word += step) {
      if (isMark(word) && word > mark) continue;
      const bool coversPassed = least >= subtrees.first[word] && greatest < subtrees.first[word] + subtrees.size[word];
      if (coversPassed && !isMark(word) && relations[word] != kGoeswith) found = word;
      if (step < 0 ? rightmost[word] > mark : leftmost[word] < mark) break;
      const int32_t rank = subtrees.rank[isMark(word) ? heads[word] : word];
      least = std::min(least, rank);
      greatest = std::max(greatest, rank);
    }
    return found;
  };
  for (int32_t mark = 1; mark < count; mark++) {
    if (!isMark(mark)) continue;
    if (search(mark, heads[mark] < mark ? -1 : 1) != heads[mark]) {
      const int32_t left = search(mark, -1), right = search(mark, 1);
      if (left || right) heads[mark] = !right || (left && subtrees.dominates(right, left)) ? left : right;
    }
    addArc(mark);
  }
}

}  // namespace featherparse::validity
