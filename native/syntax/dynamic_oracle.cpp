#include "syntax/dynamic_oracle.h"

namespace featherparse {

std::array<int32_t, 3> DynamicOracle::gains(const Configuration& state) {
  const Heads& heads = *heads_;
  const int32_t s0 = state.stack(0), s1 = state.stack(1);
  const int32_t b0 = state.length() + 1 - static_cast<int32_t>(state.bufferSize());
  left_.assign(1, s0);
  for (size_t depth = 2; depth + 1 < state.stackSize(); depth++) left_.push_back(state.stack(depth));
  const int32_t afterLeftArc = (heads[s1] == s0) + reachable(b0);
  left_[0] = s1;
  const int32_t afterRightArc = (heads[s0] == s1) + reachable(b0);
  if (!state.allows(Move::kShift)) return {-1, afterLeftArc, afterRightArc};
  left_.insert(left_.begin(), {b0, s0});
  return {reachable(b0 + 1), afterLeftArc, afterRightArc};
}

int32_t DynamicOracle::reachable(int32_t first) {
  const Heads& heads = *heads_;
  const auto end = static_cast<int32_t>(heads.size());
  aboveStack_.assign(heads.size(), false);
  for (const int32_t word : left_) {
    for (int32_t at = heads[word]; at >= first && !aboveStack_[at]; at = heads[at]) aboveStack_[at] = true;
  }
  // Every other word of the buffer can be attached there, at no cost to any arc.
  right_.clear();
  for (int32_t word = first; word < end; word++) {
    if (heads[word] < first || aboveStack_[word]) right_.push_back(word);
  }
  return end - first - static_cast<int32_t>(right_.size()) + bestTree();
}

int32_t DynamicOracle::bestTree() {
  constexpr int32_t kUnreachable = -(1 << 20);
  const Heads& heads = *heads_;
  const size_t lefts = left_.size(), rights = right_.size(), size = lefts + rights;
  words_ = left_;
  words_.insert(words_.end(), right_.begin(), right_.end());

  // cell(i, j)[h]: the best tree with head words_[h] over left_[0..i] and the first j of right_.
  table_.assign(lefts * (rights + 1) * size, kUnreachable);
  const auto cell = [&](size_t i, size_t j) { return &table_[(i * (rights + 1) + j) * size]; };
  const auto takeIn = [&](int32_t* to, const int32_t* from, size_t index) {
    const int32_t word = words_[index], itsHead = heads[word];
    int32_t asHead = kUnreachable;
    for (size_t h = 0; h < size; h++) {
      to[h] = std::max(to[h], from[h] + (itsHead == words_[h]));
      asHead = std::max(asHead, from[h] + (heads[words_[h]] == word));
    }
    to[index] = std::max(to[index], asHead);
  };
  cell(0, 0)[0] = 0;
  for (size_t i = 0; i < lefts; i++) {
    for (size_t j = 0; j <= rights; j++) {
      if (i + 1 < lefts) takeIn(cell(i + 1, j), cell(i, j), i + 1);
      if (j < rights) takeIn(cell(i, j + 1), cell(i, j), lefts + j);
    }
  }
  int32_t best = 0;
  for (size_t h = 0; h < size; h++) best = std::max(best, cell(lefts - 1, rights)[h] + (heads[words_[h]] == kRootNode));
  return best;
}

}  // namespace featherparse
