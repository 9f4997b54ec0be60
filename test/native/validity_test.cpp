#include <algorithm>

#include "check.h"
#include "fixtures.h"
#include "stages/validity/tree_rules.h"

namespace featherparse::validity {
namespace {

const Names kSomeLabels = {"root", "nsubj", "obj", "iobj", "det", "case", "aux", "conj", "flat", "punct", "obl", "dep"};

Names namesOfAllRules() {
  Names names;
  for (const Rule& rule : allRules()) names.emplace_back(rule.name);
  return names;
}

/// Any tree, with any labels and tags.
struct Muddle {
  Muddle(const Rules& rules, Random& random) : heads(test::randomTree(1 + random.below(12), random)) {
    const Names someTags = {"NOUN", "VERB", "DET", "ADP", "AUX", "PUNCT"};
    for (size_t id = 1; id < heads.size(); id++) {
      labels.push_back(heads[id] == 0 ? 0 : 1 + static_cast<int32_t>(random.below(kSomeLabels.size() - 1)));
      // Nothing can mend a root that is punctuation.
      upos.push_back(someTags[random.below(someTags.size() - (heads[id] == 0))]);
      tags.push_back(rules.ofTag(upos.back(), "_"));
    }
    rows.assign(labels.size(), Parse::kNoScores);
  }

  Parse parse(bool mayCross) { return {std::span(heads).subspan(1), labels, tags, rows, {}, mayCross}; }
  const std::string& label(int32_t id) const { return kSomeLabels[labels[id - 1]]; }

  Heads heads;
  std::vector<int32_t> labels;
  Names upos;
  std::vector<TagLimits> tags;
  std::vector<uint32_t> rows;
};

void checkWord(const Muddle& tree, int32_t id) {
  const int32_t head = tree.heads[id];
  const std::string &label = tree.label(id), &upos = tree.upos[id - 1], &above = tree.label(head);
  CHECK((label == "punct") == (upos == "PUNCT"));
  CHECK(label != "det" || upos == "DET");
  CHECK(label != "aux" || upos == "AUX");
  CHECK(head < id || (label != "conj" && label != "flat"));
  CHECK(above != "punct" && (above != "aux" || label == "conj" || label == "punct"));
  for (int32_t other = 1; other < id; other++) {
    CHECK(tree.heads[other] != head || tree.label(other) != label || (label != "nsubj" && label != "obj"));
  }
}

TEST(repairMakesAnyTreeObeyTheRules) {
  const Repairer repairer(Rules(namesOfAllRules()), kSomeLabels);
  Repairer::Workspace space;
  Random random(1);
  for (int round = 0; round < 3000; round++) {
    Muddle tree(repairer.rules(), random);
    const auto root = std::ranges::find(tree.heads, 0) - tree.heads.begin();
    repairer.repair(tree.parse(true), space);
    CHECK(isTree(tree.heads) && tree.heads[root] == 0);
    for (int32_t id = 1; id < std::ssize(tree.heads); id++) {
      if (id != root) checkWord(tree, id);
    }
  }
}

TEST(onlyASuspectTreeIsChangedByRepair) {
  const Repairer repairer(Rules(namesOfAllRules()), kSomeLabels);
  Repairer::Workspace space;
  Random random(2);
  int passed = 0;
  for (int round = 0; round < 5000; round++) {
    Muddle tree(repairer.rules(), random);
    tree.heads = projectivise(tree.heads);
    if (repairer.isSuspect(tree.parse(false), space)) continue;
    const Muddle before = tree;
    repairer.repair(tree.parse(true), space);
    CHECK(tree.heads == before.heads && tree.labels == before.labels);
    passed += tree.labels.size() > 2;
  }
  CHECK(passed > 10);
}

TEST(ofTwoObjectsTheLessLikelyTakesItsNextBestLabel) {
  const Repairer repairer(Rules({"one-object"}), kSomeLabels);
  std::vector<int32_t> heads = {0, 1, 1}, labels = {0, 2, 2};
  const std::vector<TagLimits> tags(3);
  const std::vector<uint32_t> rows = {Parse::kNoScores, 0, 12};
  const std::vector<float> scores = {0, 0, 5, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0, 1, 0};
  Repairer::Workspace space;
  repairer.repair({heads, labels, tags, rows, scores, false}, space);
  CHECK(labels == std::vector{0, 3, 2});
}

TEST(punctuationLeavesAnArcThatItWouldCross) {
  const Repairer repairer(Rules({"punct-uncrossed"}), kSomeLabels);
  std::vector<int32_t> heads = {3, 4, 4, 0}, labels = {4, 9, 1, 0};
  const std::vector<TagLimits> tags(4);
  const std::vector<uint32_t> rows(4, Parse::kNoScores);
  Repairer::Workspace space;
  repairer.repair({heads, labels, tags, rows, {}, true}, space);
  CHECK(heads == std::vector{3, 1, 4, 0});
}

TEST(aRuleHoldsOnlyIfTheTreebankObeysIt) {
  Batch gold = test::emptyBatch();
  test::addWord(gold, "cha", "NOUN", 2, "conj");
  test::addWord(gold, "ppang", "NOUN", 0, "root");
  test::addWord(gold, "ssik", "NOUN", 2, "flat");
  test::endSentence(gold);
  const Names rules = findRules(gold, {}).at(kRuleList);
  CHECK(!std::ranges::count(rules, "conj-rightward") && std::ranges::count(rules, "flat-rightward"));
  CHECK(findRules(gold, {{kRuleList, {"conj-rightward", "one-object"}}}).at(kRuleList) == Names{"one-object"});
}

TEST(malformedRulesForTreesAreRefused) {
  CHECK(test::isRefused([] { TreeRules(kSomeLabels, {{kRuleList, {"no-such-rule"}}}); }));
  CHECK(test::isRefused([] { TreeRules(kSomeLabels, {{kAuxiliaryList, {"a\tb"}}}); }));
  CHECK(test::isRefused([] { TreeRules(kSomeLabels, {{kReadingList, {"aux\tis\nbe\tAUX"}}}); }));
}

}  // namespace
}  // namespace featherparse::validity
