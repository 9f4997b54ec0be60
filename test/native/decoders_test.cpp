#include <algorithm>
#include <cmath>
#include <limits>

#include "check.h"
#include "fixtures.h"
#include "syntax/brackets.h"
#include "syntax/configuration.h"
#include "syntax/pointing.h"
#include "syntax/spanning_tree.h"

namespace featherparse {
namespace {

using test::isRefused;
using test::randomTree;

constexpr float kInfinity = std::numeric_limits<float>::infinity();
constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

/// Scores whose padding, root row and diagonal would win if they were read.
class Table {
 public:
  template <class Score>
  Table(size_t words, Score score) : nodes_(words + 1), values_(nodes_ * (nodes_ + kPadding), kInfinity) {
    for (size_t word = 1; word <= words; word++) {
      for (size_t head = 0; head <= words; head++) {
        if (head != word) values_[word * (nodes_ + kPadding) + head] = static_cast<float>(score(word, head));
      }
    }
  }
  ArcScores view() const { return {values_.data(), nodes_ + kPadding, nodes_}; }

 private:
  static constexpr size_t kPadding = 3;
  size_t nodes_;
  std::vector<float> values_;
};

double totalOf(const Heads& heads, const ArcScores& scores) {
  double total = 0;
  for (size_t word = 1; word < heads.size(); word++) total += scores.at(word, heads[word]);
  return total;
}

std::vector<Heads> allTrees(size_t words) {
  std::vector<Heads> trees;
  Heads heads(words + 1, 0);
  heads[0] = kNoNode;
  for (size_t word = 1; word <= words;) {
    if (isTree(heads)) trees.push_back(heads);
    for (word = 1; word <= words && ++heads[word] == std::ssize(heads); word++) heads[word] = 0;
  }
  return trees;
}

Heads pointPlainly(const ArcScores& scores) {
  Heads heads(scores.nodes, kNoNode);
  for (int32_t word = 1; word < std::ssize(heads); word++) {
    int32_t best = kNoNode;
    for (int32_t head = 0; head < std::ssize(heads); head++) {
      int32_t above = head;
      while (above != kNoNode && above != word) above = heads[above];
      if (above == word || (head == 0 && std::ranges::count(heads, 0) > 0)) continue;
      if (best == kNoNode || scores.at(word, head) > scores.at(word, best)) best = head;
    }
    heads[word] = best;
  }
  return heads;
}

Heads decode(const std::vector<std::string>& labels, const std::vector<uint8_t>& labelledRoot) {
  std::vector<Brackets> brackets;
  for (const std::string& label : labels) brackets.push_back(readBrackets(label));
  return decodeBrackets(brackets, labelledRoot);
}

Heads throughBrackets(const Heads& heads) {
  std::vector<uint8_t> labelledRoot;
  for (size_t word = 1; word < heads.size(); word++) labelledRoot.push_back(heads[word] == 0);
  return decode(encodeBrackets(heads), labelledRoot);
}

TEST(bestTreeIsTheBestOfAllTrees) {
  Random random(1);
  for (size_t words = 1; words <= 6; words++) {
    const std::vector<Heads> trees = allTrees(words);
    CHECK(trees.size() == static_cast<size_t>(std::lround(std::pow(words, words - 1))));
    for (int i = 0; i < 400; i++) {
      // Whole numbers sum exactly. Some tables have many ties, some favour the root, and some forbid arcs.
      const size_t range = i % 2 ? 4 : 1000, rootBonus = i % 3 ? 0 : range / 2;
      const Table table(words, [&](size_t, size_t head) {
        if (i % 5 == 0 && random.chance(0.4f)) return -kInfinity;
        return static_cast<float>(random.below(range) + (head == 0 ? rootBonus : 0)) - 2;
      });
      double highest = -kInfinity;
      for (const Heads& tree : trees) highest = std::max(highest, totalOf(tree, table.view()));
      const Heads heads = bestTree(table.view());
      CHECK(isTree(heads) && heads[0] == kNoNode);
      CHECK(totalOf(heads, table.view()) == highest);
    }
  }
}

TEST(bestTreeFindsATreeHiddenBehindTheRoot) {
  Random random(2);
  for (const size_t words : {2, 17, 60, 400}) {
    const Heads tree = randomTree(words, random);
    const Table table(words, [&](size_t word, size_t head) {
      return random.unit() + (head == 0 ? 10.f : 0.f) + (tree[word] == static_cast<int32_t>(head) ? 2.f : 0.f);
    });
    CHECK(bestTree(table.view()) == tree);
  }
}

TEST(bestTreeUnfoldsDeeplyNestedCycles) {
  // Each word prefers the one before it, and only the last may be the root, so every arc has to be turned round.
  constexpr size_t kWords = 2000;
  const Table table(kWords, [](size_t word, size_t head) {
    if (head == 0) return word == kWords ? 0 : -1e6;
    return head + 1 == word ? 2.0 : head == word + 1 ? 1.0 : -1e4;
  });
  const Heads heads = bestTree(table.view());
  for (size_t word = 1; word <= kWords; word++) CHECK(heads[word] == static_cast<int32_t>((word + 1) % (kWords + 1)));
}

TEST(pointingMatchesItsPlainTwin) {
  Random random(3);
  for (int i = 0; i < 2000; i++) {
    const Table table(1 + random.below(20), [&](size_t, size_t head) {
      return static_cast<int>(random.below(i % 2 ? 3 : 1000)) + (head == 0 ? (i % 3 - 1) * 500 : 0);
    });
    const Heads heads = pointLeftToRight(table.view());
    CHECK(isTree(heads) && heads == pointPlainly(table.view()));
  }
}

TEST(decodersGiveATreeForAnyScores) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  const std::vector<float> odd{kNaN, -kInfinity, kInfinity, kLargest, -kLargest, 0, 1};
  Random random(4);
  for (int i = 0; i < 3000; i++) {
    const size_t first = random.below(odd.size()), kinds = 1 + random.below(odd.size() - first);
    const Table table(1 + random.below(15), [&](size_t, size_t) { return odd[first + random.below(kinds)]; });
    CHECK(isTree(bestTree(table.view())));
    CHECK(isTree(pointLeftToRight(table.view())));
  }
}

TEST(decodersAvoidScoresThatAreNotNumbers) {
  Random random(5);
  for (int i = 0; i < 100; i++) {
    const Heads tree = randomTree(1 + random.below(15), random);
    const Table table(tree.size() - 1,
                      [&](size_t word, size_t head) { return tree[word] == static_cast<int32_t>(head) ? -5 : kNaN; });
    CHECK(bestTree(table.view()) == tree && pointLeftToRight(table.view()) == tree);
  }
}

TEST(decodersAcceptNoWords) {
  const Table table(0, [](size_t, size_t) { return 0; });
  const Heads none{kNoNode};
  CHECK(bestTree(table.view()) == none && pointLeftToRight(table.view()) == none && throughBrackets(none) == none);
}

TEST(bracketsSpellAKnownSentence) {
  // Old owls hunt small mice .
  CHECK(encodeBrackets({kNoNode, 2, 3, 0, 5, 3, 3}) == std::vector<std::string>{"-", "<\\", "<\\", "//", "<\\>", ">"});
  CHECK(readBrackets("<//\\\\\\>") == Brackets{true, 2, 3, true});
  CHECK(readBrackets("-") == Brackets{});
}

TEST(malformedBracketsAreRefused) {
  for (const char* label : {"", "--", "-<", "<<", ">>", "><", "\\/", "/<", "/\\/", "< ", "x"}) {
    CHECK(isRefused([&] { readBrackets(label); }));
  }
  CHECK(isRefused([] { decode({"-", "-"}, {1}); }));
}

TEST(bracketsRebuildProjectiveTrees) {
  Random random(6);
  for (int i = 0; i < 2000; i++) {
    const Heads tree = projectivise(randomTree(1 + random.below(30), random));
    CHECK(throughBrackets(tree) == tree);
  }
}

TEST(bracketsKeepOnlyCrossingsOfOppositeDirections) {
  CHECK(throughBrackets({kNoNode, 0, 1, 1, 2}) == Heads{kNoNode, 0, 1, 2, 1});
  CHECK(throughBrackets({kNoNode, 0, 4, 1, 3}) == Heads{kNoNode, 0, 4, 1, 3});
}

TEST(bracketsAreRepaired) {
  // Unmatched brackets are ignored, and headless words go to the root word.
  CHECK(decode({"</\\>", "\\>", "<"}, {0, 1, 0}) == Heads{kNoNode, 2, 0, 2});
  // Word 1 is the root when no word is labelled so.
  CHECK(decode({"-", "<\\", "-"}, {0, 0, 0}) == Heads{kNoNode, 0, 1, 1});
  // The first of several roots is kept.
  CHECK(decode({"-", "-", "-"}, {0, 1, 1}) == Heads{kNoNode, 2, 0, 2});
  // Brackets overrule the relation, unless that leaves no root.
  CHECK(decode({"-", "/>", "-"}, {0, 1, 1}) == Heads{kNoNode, 3, 1, 0});
  CHECK(decode({"-", "/>", "-"}, {0, 1, 0}) == Heads{kNoNode, 2, 0, 2});
  // Words 2 and 3 head each other, and the climb from word 1 meets 3 twice.
  CHECK(decode({"-", "<", "</\\\\>", "-"}, {0, 0, 0, 1}) == Heads{kNoNode, 3, 3, 4, 0});
}

TEST(anyBracketsGiveATree) {
  Random random(7);
  const auto count = [&] { return static_cast<uint32_t>(random.chance(0.02f) ? UINT32_MAX : random.below(3)); };
  for (int i = 0; i < 20000; i++) {
    std::vector<Brackets> labels(1 + random.below(14));
    std::vector<uint8_t> labelledRoot;
    for (Brackets& label : labels) {
      label = {random.chance(0.5f), count(), count(), random.chance(0.5f)};
      labelledRoot.push_back(random.chance(0.15f));
    }
    CHECK(isTree(decodeBrackets(labels, labelledRoot)));
  }
}

}  // namespace
}  // namespace featherparse
