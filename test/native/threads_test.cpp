// Under ThreadSanitizer, these show that threads share a model without a race.
#include <future>

#include "check.h"
#include "kernels/dispatch.h"
#include "specimens.h"

namespace featherparse::test {
namespace {

TEST(threadsShareAModelOfAnyKind) {
  const Kernels* const kernels = supportedKernels()[0];
  for (const ModelKind kind : kModelKinds) {
    for (const Inference inference : {Inference{kernels},
                                      {.kernels = kernels, .tabledForms = 2},
                                      {.kernels = kernels, .useTables = false},
                                      {kernels, true}}) {
      // The threads are the first to use it, so they meet whatever is filled lazily.
      const Trial shared = load(specimenOf(kind), inference);
      std::vector<std::future<std::string>> outputs;
      for (int i = 0; i < 4; i++) outputs.push_back(std::async(std::launch::async, shared));
      const std::string expected = load(specimenOf(kind), inference)();
      for (auto& output : outputs) CHECK(output.get() == expected);
    }
  }
}

void checkAdaptingOnThreads(ModelKind kind) {
  Specimen specimen = specimenOf(kind);
  // Wide enough that every product is divided.
  specimen.sizes = {specimen.sizes.decoder, 2, 160, 70, 20, 70, 150, 32, 70};
  refit(specimen);
  const Tensors alone = adapted(specimen, 1).weights.tensors, together = adapted(specimen, 3).weights.tensors;
  for (const auto& [name, tensor] : alone) CHECK(together.at(name).values == tensor.values);
}

TEST(threadsAdaptABiaffineParserAsOneDoes) { checkAdaptingOnThreads(ModelKind::kBiaffine); }

TEST(threadsAdaptALabellingParserAsOneDoes) { checkAdaptingOnThreads(ModelKind::kLabelling); }

TEST(threadsAdaptAPointerParserAsOneDoes) { checkAdaptingOnThreads(ModelKind::kPointer); }

}  // namespace
}  // namespace featherparse::test
