// Whole parsers on every kernel. It repeats part of the TypeScript tests so that it can run under an emulator.
#include "stages/transition/parser.h"

#include "check.h"
#include "fixtures.h"
#include "kernels/dispatch.h"
#include "stages/transition/trainer.h"

namespace featherparse::transition {
namespace {

test::BatchBuilder randomTreebank(size_t sentences) {
  Random random(1);
  test::BatchBuilder treebank;
  for (size_t i = 0; i < sentences; i++, treebank.endSentence()) {
    const Heads tree = test::randomTree(1 + random.below(12), random);
    for (size_t id = 1; id < tree.size(); id++) {
      const auto any = [&](size_t kinds) { return std::string(1, static_cast<char>('a' + random.below(kinds))); };
      const std::string form = any(20), upos = any(5), label = any(4);
      treebank.addWord(form, upos, tree[id], tree[id] ? label : "root");
    }
  }
  return treebank;
}

TEST(treesDependOnNeitherKernelNorTables) {
  const test::BatchBuilder treebank = randomTreebank(80);
  const Batch batch = treebank.view();
  for (const Output output : {Output::kJoint, Output::kFactored}) {
    for (const System system : {System::kArcStandard, System::kSwap}) {
      const Layout layout{{"s0.form", "s1.form", "b0.tag", "s0.left1.label", "s0.distance"},
                          {{"form", 9}, {"tag", 6}, {"label", 5}, {"distance", 4}},
                          {40}};
      const Settings settings{layout, system, Spelling::kFolded, output};
      Trainer trainer(settings, {.stage = {}, .dynamicOracle = true}, {batch, batch, treebank.heads},
                      *supportedKernels()[0]);
      trainer.learn(400, 0.01f, 1, 0.5f);
      const Weights weights = trainer.snapshot();

      const auto parseWith = [&](const Inference& inference) {
        std::vector<int32_t> heads(batch.wordCount()), labels(heads.size());
        Parser::Workspace space;
        Parser(Model(settings, weights.names), weights.tensors, inference).parse({heads, labels}, batch, space);
        for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
          Heads tree{kNoNode};
          tree.insert(tree.end(), &heads[batch.firstWord(sentence)],
                      &heads[batch.firstWord(sentence)] + batch.length(sentence));
          CHECK(isTree(tree));
        }
        for (size_t word = 0; word < heads.size(); word++)
          CHECK((heads[word] == kRootNode) == (labels[word] == kRootLabel));
        return std::pair(heads, labels);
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

}  // namespace
}  // namespace featherparse::transition
