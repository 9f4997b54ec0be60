#include <algorithm>

#include "check.h"
#include "fixtures.h"
#include "syntax/brackets.h"
#include "syntax/dynamic_oracle.h"
#include "syntax/features.h"
#include "syntax/static_oracle.h"

namespace featherparse {
namespace {

using test::randomTree;

Heads headsOf(const Configuration& state) {
  Heads heads;
  for (int32_t id = 0; id <= state.length(); id++) heads.push_back(state.node(id).head);
  return heads;
}

Configuration after(const std::vector<Move>& moves, size_t words) {
  Configuration state;
  state.reset(words);
  for (const Move move : moves) {
    CHECK(state.allows(move));
    state.perform(move, 1);
  }
  return state;
}

bool hasCrossingArcs(const Heads& heads) {
  for (int32_t a = 1; a < std::ssize(heads); a++) {
    for (int32_t b = 1; b < std::ssize(heads); b++) {
      const int32_t aEnd = std::max(a, heads[a]), bStart = std::min(b, heads[b]);
      if (std::min(a, heads[a]) < bStart && bStart < aEnd && aEnd < std::max(b, heads[b])) return true;
    }
  }
  return false;
}

void makeRandomMove(Configuration& state, size_t moveCount, Random& random) {
  Move move;
  do move = static_cast<Move>(random.below(moveCount));
  while (!state.allows(move));
  state.perform(move, 1);
}

TEST(arcStandardOracleRebuildsProjectiveTrees) {
  Random random(1);
  for (int i = 0; i < 500; i++) {
    const size_t words = 1 + random.below(25);
    const Heads tree = projectivise(randomTree(words, random));
    CHECK(isTree(tree) && !hasCrossingArcs(tree));
    CHECK(projectivise(tree) == tree);
    CHECK(headsOf(after(oracleMoves(tree, System::kArcStandard), words)) == tree);
    CHECK(oracleMoves(tree, System::kSwap) == oracleMoves(tree, System::kArcStandard));
  }
}

TEST(arcStandardOracleStopsOnCrossingArcs) {
  Random random(2);
  for (int i = 0; i < 500; i++) {
    const size_t words = 1 + random.below(12);
    const Heads tree = randomTree(words, random);
    const Configuration state = after(oracleMoves(tree, System::kArcStandard), words);
    CHECK(state.finished() != hasCrossingArcs(tree));
    for (int32_t id = 1; id <= state.length(); id++)
      CHECK(state.node(id).head == tree[id] || state.node(id).head == kNoNode);
  }
}

TEST(swapOracleRebuildsAnyTree) {
  Random random(3);
  for (int i = 0; i < 3000; i++) {
    const size_t words = 1 + random.below(25);
    const Heads tree = randomTree(words, random);
    CHECK(headsOf(after(oracleMoves(tree, System::kSwap), words)) == tree);
  }
}

TEST(oraclesAndBracketsTakeLinearStepsOnEnormousSentences) {
  constexpr int32_t kWords = 50000;
  Random random(1);
  Heads deep(kWords + 1), flat(kWords + 1, 1);
  std::iota(deep.begin(), deep.end(), kNoNode);
  flat[0] = kNoNode;
  flat[1] = kRootNode;
  for (const Heads& tree : {deep, flat}) {
    CHECK(isTree(tree) && projectivise(tree) == tree);
    CHECK(headsOf(after(oracleMoves(tree, System::kSwap), kWords)) == tree);
    std::vector<Brackets> brackets;
    for (const std::string& label : encodeBrackets(tree)) brackets.push_back(readBrackets(label));
    CHECK(decodeBrackets(brackets, std::vector<uint8_t>(kWords)) == tree);
  }
  // Building all of it would take hundreds of millions of swaps.
  const std::vector<Move> moves = oracleMoves(randomTree(kWords, random), System::kSwap);
  CHECK(std::count(moves.begin(), moves.end(), Move::kSwap) == kSwapsPerWord * kWords);
  CHECK(!after(moves, kWords).finished());
}

TEST(swapOracleIsLazy) {
  // Words 5 to 7 hang on word 2, across words 3 and 4. Eager swapping moves those two past each of the three.
  const auto moves = oracleMoves({-1, 2, 3, 0, 3, 2, 7, 5, 4, 3}, System::kSwap);
  CHECK(std::count(moves.begin(), moves.end(), Move::kSwap) == 2);
}

TEST(anyLegalMovesMakeOneTree) {
  Random random(4);
  Configuration state;
  for (int i = 0; i < 1000; i++) {
    for (state.reset(1 + random.below(15)); !state.finished();) makeRandomMove(state, kMoveCount, random);
    CHECK(isTree(headsOf(state)));
  }
  CHECK(!isTree({-1, 2, 1, 0}) && !isTree({-1, 0, 0}) && !isTree({-1, 0, 3}) && !isTree({-1, 0, 2}));
}

TEST(childIndexMatchesAScan) {
  Random random(5);
  Configuration state;
  for (int i = 0; i < 300; i++) {
    for (state.reset(1 + random.below(15)); !state.finished();) makeRandomMove(state, kMoveCount, random);
    for (int32_t head = 0; head <= state.length(); head++) {
      std::vector<int32_t> children;
      for (int32_t id = 1; id <= state.length(); id++) {
        if (state.node(id).head == head) children.push_back(id);
      }
      for (size_t k = 0; k < 2; k++) {
        const int32_t first = k < children.size() ? children[k] : kNoNode;
        const int32_t last = k < children.size() ? children[children.size() - 1 - k] : kNoNode;
        const auto& links = state.node(head).links;
        CHECK(links[kFirst1 + k] == first && links[kLast1 + k] == last);
        CHECK(links[kLeft1 + k] == (first < head ? first : kNoNode) &&
              links[kRight1 + k] == (last > head ? last : kNoNode));
      }
    }
  }
}

TEST(featuresReadTheirWords) {
  using enum Move;
  // The stack is [0, 3, 4], the buffer [5]; 3 heads 2, which heads 1.
  Configuration state = after({kShift, kShift, kLeftArc, kShift, kLeftArc, kShift}, 5);
  for (int32_t id = 0; id <= 5; id++) state.node(id).symbols[kForm] = 10 + id;
  const FeatureTemplates features({"s0.form", "s2.form", "s3.form", "b0.form", "b1.form", "s1.first1.first1.form",
                                   "s1.last1.form", "s1.right1.form", "s1.left1.label", "s0.left1.left1.label"});
  const std::vector<Configuration*> states(5, &state);
  std::vector<int32_t> symbols(states.size() * features.size()), expected;
  features.extract(symbols.data(), states);
  for (size_t i = 0; i < states.size(); i++) expected.insert(expected.end(), {14, 10, 0, 15, 0, 11, 12, 0, 1, 0});
  CHECK(symbols == expected);
  for (const char* bad : {"", "s0", "form", "s9.form", "s0.up.form", "s0.form."}) {
    CHECK(test::isRefused([&] { FeatureTemplates({std::string(bad)}); }));
  }
}

/// From the first state of `path`. The others are room for the states that follow, so that none is allocated.
int32_t bestGainByEnumeration(std::span<Configuration> path, Move move, const Heads& tree) {
  if (!path[0].allows(move)) return -1;
  Configuration& state = path[1] = path[0];
  const int32_t s0 = state.stack(0), s1 = state.stack(1);
  const int32_t gain = move == Move::kLeftArc ? tree[s1] == s0 : move == Move::kRightArc && tree[s0] == s1;
  state.perform(move, 1);
  int32_t rest = 0;
  for (const Move next : {Move::kShift, Move::kLeftArc, Move::kRightArc})
    rest = std::max(rest, bestGainByEnumeration(path.subspan(1), next, tree));
  return gain + rest;
}

TEST(dynamicOracleMatchesEnumeration) {
  Random random(6);
  std::vector<Configuration> path(16);
  Configuration& state = path[0];
  DynamicOracle oracle;
  for (int i = 0; i < 300; i++) {
    const size_t words = 2 + random.below(6);
    const Heads tree = projectivise(randomTree(words, random));
    oracle.reset(tree);
    for (state.reset(words); !state.finished(); makeRandomMove(state, 3, random)) {
      if (state.forced()) continue;
      const auto gains = oracle.gains(state);
      for (size_t move = 0; move < 3; move++)
        CHECK(gains[move] == bestGainByEnumeration(path, static_cast<Move>(move), tree));
    }
  }
}

}  // namespace
}  // namespace featherparse
