#include <cmath>
#include <numeric>

#include "check.h"
#include "kernels/dispatch.h"
#include "nn/lookup/calibrate.h"
#include "nn/lookup/inference.h"
#include "nn/lookup/network_trainer.h"

namespace featherparse {
namespace {

constexpr size_t kExamples = 21;
const NetworkShape kShape{{{"form", 9, 7}, {"tag", 4, 3}}, {0, 1, 0, 1}, {35, 18}, {{"small", 3}, {"large", 19}}};

std::vector<int32_t> randomExamples() {
  Random random(1);
  std::vector<int32_t> symbols;
  for (size_t i = 0; i < kExamples; i++) {
    for (const size_t table : kShape.features)
      symbols.push_back(static_cast<int32_t>(random.below(kShape.tables[table].symbols)));
  }
  return symbols;
}

/// The summed cross-entropy of both heads, with example i in class i % 3. It leaves the gradient in the scores.
double lossOf(NetworkTrainer& trainer) {
  trainer.forward(randomExamples().data(), kExamples);
  double loss = 0;
  for (size_t head = 0; head < kShape.heads.size(); head++) {
    for (size_t i = 0; i < kExamples; i++) {
      float* scores = trainer.scores(head)[i];
      crossEntropyGradient(scores, kShape.heads[head].classes, i % 3);
      loss -= std::log(scores[i % 3] + 1.0);
    }
  }
  return loss;
}

Tensors afterOneStep(const Network& start, std::vector<SharedParts> parts, const Learning& learning, float rate,
                     const Kernels& kernels) {
  NetworkTrainer trainer(start, std::move(parts), learning, kernels);
  lossOf(trainer);
  trainer.backward(rate);
  trainer.average(1);
  return trainer.snapshot().tensors();
}

Network calibrated(const Learning& learning) {
  Network network = randomNetwork(kShape, learning);
  Random random(9);
  for (Dense& layer : network.hidden) fillUniform(layer.bias, 0.2f, random);
  for (Dense& head : network.heads) fillUniform(head.bias, 0.1f, random);
  calibrate(network, randomExamples(), kScalarKernels);
  return network;
}

TEST(gradientsMatchFiniteDifferences) {
  // The same seed gives the same dropout masks, so the loss is a function of the weights alone.
  const Learning learning{.method = Method::kSgd, .inputDropout = 0.2f, .hiddenDropout = 0.3f};
  const Network start = calibrated(learning);
  const Tensors before = start.tensors();
  const auto lossAt = [&](const std::string& name, size_t index, float change) {
    Tensors tensors = before;
    tensors[name].values[index] += change;
    NetworkTrainer trainer(Network(kShape, tensors), {{}, {}}, learning, kScalarKernels);
    return lossOf(trainer);
  };
  std::vector<Tensors> stepped;
  for (const Kernels* kernels : supportedKernels())
    stepped.push_back(afterOneStep(start, {{}, {}}, learning, 1, *kernels));

  for (const auto& [name, tensor] : before) {
    if (name.ends_with("range")) continue;
    double largest = 0;
    for (size_t i = 0; i < tensor.values.size(); i += 1 + tensor.values.size() / 40) {
      constexpr float kStep = 1e-3f;
      const double here = lossAt(name, i, 0);
      const double above = (lossAt(name, i, kStep) - here) / kStep, below = (here - lossAt(name, i, -kStep)) / kStep;
      largest = std::max(largest, std::abs(above));
      for (const Tensors& after : stepped) {
        // A ReLU may bend within the step, so the gradient need only lie between the two slopes.
        const double gradient = tensor.values[i] - after.at(name).values[i];
        CHECK(gradient > std::min(above, below) - 0.02 && gradient < std::max(above, below) + 0.02);
      }
    }
    CHECK(largest > 0.2);
  }
}

TEST(adamStepsAgainstTheGradient) {
  const Network start = calibrated({});
  const Tensors descended = afterOneStep(start, {{}, {}}, {.method = Method::kSgd}, 1, kScalarKernels);
  const Tensors adam = afterOneStep(start, {{}, {}}, {.method = Method::kAdam}, 0.01f, kScalarKernels);
  for (const auto& [name, tensor] : start.tensors()) {
    for (size_t i = 0; i < tensor.values.size() && !name.ends_with("range"); i++) {
      const float gradient = tensor.values[i] - descended.at(name).values[i];
      const float step = tensor.values[i] - adam.at(name).values[i];
      CHECK(std::abs(step - 0.01f * gradient / (std::abs(gradient) + 1e-3f)) < 1e-5f);
    }
  }
}

TEST(aSharedPartLearnsFromAllItsSymbols) {
  const Learning learning{.method = Method::kSgd};
  const Network start = calibrated(learning);
  const auto before = start.tensors()["embedding.form"].values;
  const auto alone = afterOneStep(start, {{}, {}}, learning, 1, kScalarKernels)["embedding.form"].values;
  const auto shared = afterOneStep(start, {{{}, {0}, {0}}, {}}, learning, 1, kScalarKernels)["embedding.form"].values;
  for (size_t i = 0; i < before.size(); i++) {
    const size_t symbol = i / 7, one = 7 + i % 7, two = 14 + i % 7;
    const float part = symbol == 1 || symbol == 2 ? alone[one] - before[one] + alone[two] - before[two] : 0;
    CHECK(std::abs(shared[i] - alone[i] - part) < 1e-5f);
  }
}

template <class Net>
std::vector<typename Net::Score> scoresOf(const Net& network) {
  typename Net::Workspace space;
  std::vector<uint32_t> all(kExamples);
  std::iota(all.begin(), all.end(), 0u);
  network.run(space, randomExamples().data(), kExamples);
  std::vector<typename Net::Score> result;
  for (size_t head = 0; head < kShape.heads.size(); head++) {
    const auto* scores = head ? network.score(space, head, all) : network.scoreSmall(space, head, kExamples);
    for (size_t i = 0; i < kExamples; i++, scores += head ? network.stride(head) : Net::kSmallStride) {
      result.insert(result.end(), scores, scores + kShape.heads[head].classes);
    }
  }
  return result;
}

TEST(quantisedScoresDependOnNeitherKernelNorTables) {
  const Network network = calibrated({});
  const auto expected = scoresOf(QuantisedNetwork(network, {0, 0}, kScalarKernels));
  for (const Kernels* kernels : supportedKernels()) {
    for (const TabledSymbols& tabled : {TabledSymbols{0, 0}, {4, kAllSymbols}, {kAllSymbols, kAllSymbols}}) {
      CHECK(scoresOf(QuantisedNetwork(network, tabled, *kernels)) == expected);
    }
  }
}

TEST(quantisedScoresFollowTheFloatNetwork) {
  const Network network = calibrated({});
  const auto probabilities = scoresOf(FloatNetwork(network, kScalarKernels));
  const auto logits = scoresOf(QuantisedNetwork(network, {0, 0}, kScalarKernels));
  size_t first = 0;
  for (const auto& head : kShape.heads) {
    // Differences of logits are in proportion to differences of log probabilities.
    double xy = 0, xx = 0, yy = 0;
    for (size_t example = 0; example < kExamples; example++, first += head.classes) {
      for (size_t i = first + 1; i < first + head.classes; i++) {
        const double x = std::log(probabilities[i] / probabilities[first]), y = logits[i] - logits[first];
        xy += x * y, xx += x * x, yy += y * y;
      }
    }
    CHECK(xy / std::sqrt(xx * yy) > 0.999);
  }
}

TEST(unsoundTensorsAreRefused) {
  const auto refusedAfter = [](auto damage) {
    Tensors tensors = calibrated({}).tensors();
    damage(tensors);
    return test::isRefused([&] { Network(kShape, tensors); });
  };
  CHECK(!refusedAfter([](Tensors&) {}));
  CHECK(refusedAfter([](Tensors& t) { t.erase("head.small.bias"); }));
  CHECK(refusedAfter([](Tensors& t) { t["extra"]; }));
  CHECK(refusedAfter([](Tensors& t) { t["embedding.form"].shape = {7, 9}; }));
  CHECK(refusedAfter([](Tensors& t) { t["embedding.form"].values.pop_back(); }));
  CHECK(refusedAfter([](Tensors& t) { t["hidden.0.weights"].values[3] = NAN; }));
  CHECK(refusedAfter([](Tensors& t) { t["hidden.1.range"].values[0] = 0; }));
}

}  // namespace
}  // namespace featherparse
