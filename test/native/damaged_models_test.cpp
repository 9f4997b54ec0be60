// A model whose parts do not fit is refused as it loads, and any other gives sound output.
#include <cmath>

#include "batch/column.h"
#include "check.h"
#include "kernels/dispatch.h"
#include "specimens.h"
#include "stages/segmenter/splitter.h"
#include "stages/segmenter/splitter_trainer.h"
#include "stages/tagger/lemmatiser_trainer.h"

namespace featherparse::test {
namespace {

constexpr auto kSegmenter = ModelKind::kSegmenter, kTagger = ModelKind::kTagger, kTransition = ModelKind::kTransition,
               kBiaffine = ModelKind::kBiaffine, kLabelling = ModelKind::kLabelling, kPointer = ModelKind::kPointer;

void checkRefusal(const std::function<void()>& work, std::string_view reason) {
  try {
    work();
  } catch (const std::invalid_argument& error) {
    if (std::string_view(error.what()).find(reason) != std::string_view::npos) return;
    throw;
  }
  throw std::runtime_error("nothing was refused for: " + std::string(reason));
}

void checkNotLoaded(const Specimen& specimen, std::string_view reason) {
  checkRefusal([&] { load(specimen, {}); }, reason);
}

/// With the last name of a list replaced.
Specimen withName(ModelKind kind, const std::string& list, const std::string& name) {
  Specimen specimen = specimenOf(kind);
  Names& names = specimen.weights.names.at(list);
  if (!names.empty()) names.pop_back();
  names.push_back(name);
  return specimen;
}

void runEveryWay(const Specimen& specimen) {
  for (const Kernels* kernels : supportedKernels()) {
    for (const bool useFloat : {false, true}) load(specimen, {kernels, useFloat})();
  }
}

TEST(everyListAndTensorOfAModelIsNeeded) {
  for (const ModelKind kind : kModelKinds) {
    const Specimen& whole = specimenOf(kind);
    for (const auto& list : whole.weights.names) {
      // Format 1 lacks these.
      if (list.first == "lexicon" || list.first == "lemmaFormat" || list.first == "possibleTags") continue;
      Specimen specimen = whole;
      specimen.weights.names.erase(list.first);
      checkNotLoaded(specimen, "the vocabulary " + list.first + " is missing");
    }
    for (const auto& tensor : whole.weights.tensors) {
      const auto checkDamage = [&](void (*damage)(Tensor&), std::string reason) {
        Specimen specimen = whole;
        damage(specimen.weights.tensors.at(tensor.first));
        checkNotLoaded(specimen, tensor.first + reason);
        checkRefusal([&] { adapted(specimen); }, tensor.first + reason);
      };
      checkDamage([](Tensor& t) { t.values.resize(t.shape[0] * --t.shape[1]); }, " has the wrong shape");
      checkDamage([](Tensor& t) { t.values.back() = NAN; }, " has a value out of range");
    }
  }
}

TEST(namesThatWouldSpoilTheOutputAreRefused) {
  const std::string huge(kMaxColumnBytes + 1, 'a');
  for (const ModelKind kind : {kTransition, kBiaffine, kLabelling, kPointer}) {
    for (const char* label : {"a\tb", "a\n", "\ra"}) checkNotLoaded(withName(kind, "label", label), "a tab or a line");
    checkNotLoaded(withName(kind, "label", ""), "a label is empty");
    checkNotLoaded(withName(kind, "label", huge), "a label is longer");
    checkNotLoaded(withName(kind, "label", "root"), "not the root");
  }
  for (const ModelKind kind : {kTagger, kBiaffine}) {
    for (const std::string& tag : Names{"A\t_", "A\t_\t_\t_", "A\t\t_", "A\t_\t\r", "A\n\t_\t_", "A\t_\t" + huge}) {
      checkNotLoaded(withName(kind, "tag", tag), "a tag");
      checkRefusal([&] { adapted(withName(kind, "tag", tag)); }, "a tag");
    }
    for (const std::string& lemma : Names{"", "a\tb", "a\r", huge}) {
      checkNotLoaded(withName(kind, "lemmaException", "NOUN\tcats\n" + lemma), "a lemma");
    }
    for (const std::string& scripts : Names{"", "\t\ts", "\t\ts\t\t", "\t\ts\t\r", "\t\ts\t" + huge}) {
      checkNotLoaded(withName(kind, "lemmaRule", "NOUN\ts\n" + scripts), "a rule for lemmas");
    }
    checkNotLoaded(withName(kind, "lexicon", "a\tb"), "the lexicon is malformed");
    checkNotLoaded(withName(kind, "lemmaCase", "NOUN\t0\nsideways"), "the capitals of lemmas");
  }
  std::string many;
  for (int i = 0; i < 40; i++) many += "\ta";
  for (const std::string& words : Names{"", "\tde\t", "\tde\te\rl", "\tde\t" + huge, many}) {
    checkNotLoaded(withName(kSegmenter, "split", "del\nm!\t3" + words), "a rule for splitting");
  }
  checkNotLoaded(withName(kSegmenter, "split", "del"), "a dictionary entry");
  checkNotLoaded(withName(kSegmenter, "pair", "a"), "a pair of atoms");
  checkNotLoaded(withName(kLabelling, "bracket", "><"), "a bracket label");
}

TEST(trainingLearnsNoRuleThatLoadingRefuses) {
  const segmenter::SplitExample large{"ab", Names(40, "a"), true}, small{"cd", {"ce", "d"}, true};
  const Names rules = segmenter::learnSplits({large, large, small, small});
  CHECK(rules.size() == 1 && segmenter::Splitter(rules).split("cd").pieces.size() == 2);
  NameLists names;
  const std::string huge(kMaxColumnBytes + 1, 'a');
  const tagger::LemmaTags tags{"3#", "X"};
  tagger::learnLemmas(names, {{"a", tags, huge}, {"b", tags, "c\rd"}, {"e", tags, "f"}, {"e", tags, "f"}});
  const tagger::Lemmatiser lemmatiser(names);
  CHECK(lemmatiser.lemma("a", tags) == "a" && lemmatiser.lemma("b", tags) == "b" && lemmatiser.lemma("e", tags) == "f");
}

TEST(aModelNeedsSomethingToChooseFrom) {
  for (const auto& [kind, list, reason] : {std::tuple(kTransition, "label", "a parser needs"),
                                           {kPointer, "label", "a parser needs"},
                                           {kLabelling, "bracket", "bracket labels is 0"},
                                           {kBiaffine, "tag", "tags is 0"},
                                           {kTagger, "tag", "classes of upos is 0"}}) {
    Specimen specimen = specimenOf(kind);
    specimen.weights.names.at(list).clear();
    checkNotLoaded(specimen, reason);
  }
}

// Each of these would take many gigabytes if it were allocated first.
TEST(hugeSizesAreRefusedBeforeTheyAreAllocated) {
  for (const ModelKind kind : kModelKinds) {
    Specimen specimen = specimenOf(kind);
    Layout& layout = specimen.settings.layout;
    layout.features.assign(256, kind == kTransition ? "s0.form" : "0.form");
    layout.dimensions["form"] = 4096;
    layout.hidden = {4096};
    specimen.sizes.layers = 16;
    specimen.sizes.nodes = 8192;
    checkNotLoaded(specimen, "wrong shape");
    checkRefusal([&] { adapted(specimen); }, "wrong shape");
  }
  Specimen tables = specimenOf(kTagger);
  tables.settings.layout = {Names(256, "0.shape"), {{"shape", 1}}, {4096}};
  tables.weights.names.at("shape").resize(5000);
  checkNotLoaded(tables, "tables would take more");

  Specimen scores = specimenOf(kBiaffine);
  scores.sizes.labelSize = 1024;
  scores.weights.names.at("label").resize(1024, "dep");
  checkNotLoaded(scores, "relations times the size");
}

TEST(weightsThatCouldOverflowAFloatAreRefused) {
  Specimen specimen = specimenOf(kTransition);
  specimen.settings.output = transition::Output::kJoint;
  specimen.settings.layout.hidden.assign(8, 4);
  refit(specimen);
  runEveryWay(specimen);
  for (auto& tensor : specimen.weights.tensors) std::ranges::fill(tensor.second.values, 65504.0f);
  checkNotLoaded(specimen, "could overflow");
}

TEST(extremeWeightsAndScalesStillGiveSoundOutput) {
  for (const ModelKind kind : kModelKinds) {
    for (const auto& [size, range] : {std::pair(65504.0f, 0x1p-24f), {0x1p-24f, 65504.0f}, {0.0f, 1.0f}}) {
      Specimen specimen = specimenOf(kind);
      for (auto& [name, tensor] : specimen.weights.tensors) {
        for (float& value : tensor.values) value = name.ends_with(".range") ? range : std::copysign(size, value);
      }
      runEveryWay(specimen);
    }
  }
  for (const float range : {0.0f, -1.0f}) {
    Specimen specimen = specimenOf(kSegmenter);
    specimen.weights.tensors.at("hidden.0.range").values.back() = range;
    checkNotLoaded(specimen, "range is not above zero");
  }
}

}  // namespace
}  // namespace featherparse::test
