#include "nn/sequence/adam.h"

#include "check.h"
#include "kernels/dispatch.h"
#include "matrices.h"

namespace featherparse {
namespace {

using test::valuesOf;

struct AdamRig {
  Compute compute{*supportedKernels()[0]};
  Parameters parameters{1, nullptr, compute.kernels};
  Linear& linear = parameters.linear("linear", 1, 2, Init::kZero, false);
  Parameter& weights = parameters.matrices()[0];
  Table& table = parameters.table("table", 4, 2, 1);
};

TEST(adamFollowsItsFormulaWithClipping) {
  AdamRig rig;
  Adam adam(rig.parameters, {.beta1 = 0.8f, .beta2 = 0.9f});
  double mean = 0, variance = 0, expected = 0;
  size_t step = 0;
  for (const float scale : {0.1f, -10.0f, 0.5f, 2.0f}) {
    rig.weights.gradient[0][0] = 3 * scale;
    rig.weights.gradient[0][1] = 4 * scale;
    adam.update(++step, 0.01f, rig.compute);
    // The norm is 5 · scale, and the limit is 5.
    const double gradient = 3 * std::clamp(scale, -1.0f, 1.0f);
    mean = 0.8 * mean + 0.2 * gradient;
    variance = 0.9 * variance + 0.1 * gradient * gradient;
    expected -= 0.01 * mean / (1 - std::pow(0.8, step)) / std::sqrt(variance / (1 - std::pow(0.9, step)));
    CHECK(std::abs(rig.weights.value[0][0] - expected) < 1e-6);
  }
}

TEST(adamMovesOnlyTheTableRowsThatWereUsed) {
  AdamRig rig;
  Adam adam(rig.parameters, {});
  const float gradient[] = {1, -1};
  for (const size_t used : {1, 2}) {
    Matrix expected = rig.table.value;
    for (int i = 0; i < 2; i++) rig.table.addGradient(used, gradient, 1, rig.compute.kernels);
    adam.update(1, 0.01f, rig.compute);
    for (size_t k = 0; k < 2; k++) expected[used][k] -= 0.01f * gradient[k];
    CHECK(test::isNear(rig.table.value, expected, 1e-6));
  }
}

TEST(adamSkipsAGradientThatIsNotFinite) {
  for (const float bad : {NAN, INFINITY}) {
    AdamRig rig;
    Adam adam(rig.parameters, {});
    const std::vector<float> before = adam.save();
    const float gradient[] = {1, bad};
    rig.weights.gradient[0][0] = 1;
    rig.table.addGradient(1, gradient, 1, rig.compute.kernels);
    adam.update(1, 0.01f, rig.compute);
    CHECK(adam.save() == before);
    CHECK(valuesOf(rig.table.gradient) == valuesOf(Matrix(4, 2)));
  }
}

}  // namespace
}  // namespace featherparse
