#include "syntax/static_oracle.h"

namespace featherparse {
namespace {

template <class WantsSwap>
std::vector<Move> follow(Configuration& state, const Heads& heads, WantsSwap wantsSwap) {
  std::vector<int32_t> missingChildren(heads.size());
  for (size_t word = 1; word < heads.size(); word++) missingChildren[heads[word]]++;
  const auto canAttach = [&](int32_t child, int32_t head) {
    return child > kRootNode && heads[child] == head && missingChildren[child] == 0;
  };

  std::vector<Move> moves;
  size_t swapsLeft = kSwapsPerWord * (heads.size() - 1);
  for (state.reset(heads.size() - 1); !state.finished();) {
    const int32_t s0 = state.stack(0), s1 = state.stack(1);
    Move move = Move::kShift;
    if (canAttach(s1, s0)) {
      move = Move::kLeftArc;
      missingChildren[s0]--;
    } else if (canAttach(s0, s1)) {
      move = Move::kRightArc;
      missingChildren[s1]--;
    } else if (s1 > kRootNode && wantsSwap(s0, s1, state.buffer(0))) {
      move = Move::kSwap;
    }
    if (!state.allows(move) || (move == Move::kSwap && swapsLeft-- == 0)) break;
    state.perform(move, 0);
    moves.push_back(move);
  }
  return moves;
}

/// For each word, the top of the partial tree that holds it.
std::vector<int32_t> components(const Configuration& state) {
  std::vector<int32_t> tops(static_cast<size_t>(state.length()) + 1), path;
  for (int32_t word = 1; word <= state.length(); word++) {
    int32_t at = word;
    for (path.clear(); tops[at] == 0 && state.node(at).head > kRootNode; at = state.node(at).head) path.push_back(at);
    if (tops[at] == 0) tops[at] = at;
    for (const int32_t below : path) tops[below] = tops[at];
  }
  return tops;
}

}  // namespace

std::vector<Move> oracleMoves(const Heads& heads, System system) {
  Configuration state;
  std::vector<Move> moves = follow(state, heads, [](int32_t, int32_t, int32_t) { return false; });
  if (system == System::kArcStandard || state.finished()) return moves;

  const std::vector<int32_t> component = components(state), order = projectiveOrder(heads);
  return follow(state, heads, [&](int32_t s0, int32_t s1, int32_t b0) {
    return order[s0] < order[s1] && (b0 == kNoNode || component[s0] != component[b0]);
  });
}

}  // namespace featherparse
