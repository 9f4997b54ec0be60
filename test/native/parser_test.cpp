// Whole parsers on every kernel. It repeats part of the TypeScript tests so that it can run under an emulator.
#include "stages/transition/parser.h"

#include "check.h"
#include "kernels/dispatch.h"
#include "specimens.h"
#include "stages/transition/lifts.h"
#include "stages/transition/trainer.h"

namespace featherparse::transition {
namespace {

Batch randomTreebank(size_t sentences) {
  Random random(1);
  Batch treebank = test::emptyBatch();
  for (size_t i = 0; i < sentences; i++, test::endSentence(treebank)) {
    const Heads tree = test::randomTree(1 + random.below(12), random);
    for (size_t id = 1; id < tree.size(); id++) {
      const auto any = [&](size_t kinds) { return std::string(1, static_cast<char>('a' + random.below(kinds))); };
      const std::string form = any(20), upos = any(5), label = any(4);
      test::addWord(treebank, form, upos, tree[id], tree[id] ? label : "root");
    }
  }
  return treebank;
}

TEST(treesDependOnNeitherKernelNorTables) {
  const Batch batch = randomTreebank(80);
  for (const Output output : {Output::kJoint, Output::kFactored}) {
    for (const System system : {System::kArcStandard, System::kSwap}) {
      const Layout layout{{"s0.form", "s1.form", "b0.tag", "s0.left1.label", "s0.distance"},
                          {{"form", 9}, {"tag", 6}, {"label", 5}, {"distance", 4}},
                          {40}};
      const Settings settings{layout, system, Spelling::kFolded, output};
      Trainer trainer(settings, {.stage = {}, .dynamicOracle = true}, {batch, batch, batch.heads},
                      *supportedKernels()[0]);
      trainer.learn({.sentences = 400, .rate = 0.01f, .averaging = 1, .exploration = 0.5f});
      const Weights weights = trainer.snapshot();

      const auto parseWith = [&](const Inference& inference) {
        Scratch scratch;
        const Parser parser(Model(settings, weights.names), weights.tensors, inference);
        const Batch parsed = test::predicted(parser, batch, kTrees, scratch);
        test::checkTrees(parsed, "root");
        return test::predictionsIn(parsed);
      };
      const auto expected = parseWith({.useTables = false});
      for (const Kernels* kernels : supportedKernels()) {
        CHECK(parseWith({.kernels = kernels}) == expected);
        CHECK(parseWith({.kernels = kernels, .tabledForms = 5}) == expected);
        CHECK(parseWith({.kernels = kernels, .useTables = false}) == expected);
        parseWith({.kernels = kernels, .useFloat = true});
      }
    }
  }
}

TEST(aLiftedWordGoesBackUnderTheRelationThatItSeeks) {
  const Lifts lifts({"root", "nsubj", "xcomp:pred", "obj", liftedLabel("obj", "xcomp:pred")}, true);
  CHECK(lifts.plainLabels() == Names{"root", "nsubj", "xcomp:pred", "obj", "obj"});
  const auto lowered = [&](std::vector<int32_t> heads, const std::vector<int32_t>& labels) {
    const std::vector<int32_t> before = heads;
    const bool hasMoved = lifts.lower(heads, labels);
    CHECK(hasMoved == (heads != before));
    return heads;
  };
  CHECK(lowered({2, 0, 2, 2}, {4, 0, 1, 2}) == std::vector{4, 0, 2, 2});
  // The higher one wins over the nearer one.
  CHECK(lowered({2, 0, 4, 2}, {4, 0, 2, 2}) == std::vector{4, 0, 4, 2});
  // A word below the lifted one would make a cycle.
  CHECK(lowered({3, 1, 0}, {4, 2, 0}) == std::vector{3, 1, 0});
  CHECK(lowered({2, 0, 2}, {3, 0, 2}) == std::vector{2, 0, 2});
}

}  // namespace
}  // namespace featherparse::transition
