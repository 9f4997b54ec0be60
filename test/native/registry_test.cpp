#include "pipeline/registry.h"

#include "batch/conllu_writer.h"
#include "check.h"
#include "pipeline/pipeline.h"
#include "specimens.h"
#include "toy_kind.h"

namespace featherparse::test {
namespace {

Running loadFrom(const Registry& registry, const Value& stored) {
  return Running::load(kindNamed(stored["kind"].text(), registry), stored, optionsOf({}));
}

TEST(aNewKindIsOneFileAndOneLineOfTheRegistry) {
  Registry registry = knownKinds();
  registry.push_back(toy::kind());
  CHECK(isRefused([] { kindNamed("toy"); }));
  const StageKind& kind = kindNamed("toy", registry);

  const Value job(Value::Fields{{"gold", Value(std::make_shared<const Batch>(knownTreebank()))}});
  const auto learner = kind.train(job);
  learner->learn({});
  const Weights weights = learner->snapshot();
  const Value settings(Value::Fields{{"relation", Value("toy")}});
  const Traits traits = kind.describe(settings, [&](const std::string& list) { return weights.names.at(list); });
  CHECK(traits.adds == kTrees && traits.uposRead == Names{"VERB", "NOUN"});

  Running segmenter = loadFrom(registry, storedOf(specimenOf(ModelKind::kSegmenter))),
          tagger = loadFrom(registry, storedOf(specimenOf(ModelKind::kTagger))),
          parser = loadFrom(registry, storedOf("toy", settings, weights));
  Batch batch = textBatch("Cats walked.", Cutting::kLine);
  runPipeline(std::array{&segmenter, &tagger, &parser}, batch, {.layers = kWords | kTags | kLemmas | kTrees});
  std::vector<char> room;
  Appender out(room);
  writeConllu(out, batch, 1);
  CHECK(
      out.text().ends_with("# text = Cats walked.\n"
                           "1\tCats\tcat\tNOUN\t_\tN=P\t2\ttoy\t_\t_\n"
                           "2\twalked\twalked\tVERB\t_\tT=P\t0\troot\t_\tSpaceAfter=No\n"
                           "3\t.\t.\tPUNCT\t_\t_\t2\ttoy\t_\t_\n\n"));
}

TEST(eachLayerComesFromTheFirstStageThatAddsIt) {
  const auto loaded = [](ModelKind kind) { return loadFrom(knownKinds(), storedOf(specimenOf(kind))); };
  Running tagger = loaded(ModelKind::kTagger), transition = loaded(ModelKind::kTransition),
          pointer = loaded(ModelKind::kPointer);
  const auto parsedBy = [](const std::vector<Running*>& stages) {
    Batch batch = textBatch("Owls never jumped 42 sur el de", Cutting::kTokens);
    runPipeline(stages, batch, {.layers = kTags | kLemmas | kTrees | kConfidences});
    return std::pair(predictionsIn(batch), batch.confidences);
  };
  CHECK(parsedBy({&tagger, &transition, &pointer}) == parsedBy({&tagger, &transition}));
  CHECK(parsedBy({&pointer, &tagger, &transition}) == parsedBy({&pointer}));
  CHECK(parsedBy({&pointer}) != parsedBy({&tagger, &transition}));
  CHECK(isRefused([&] { parsedBy({&tagger}); }));
}

}  // namespace
}  // namespace featherparse::test
