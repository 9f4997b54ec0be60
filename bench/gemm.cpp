// Times the products that train one direction of an LSTM layer, packing included, beside OpenBLAS. gemm.mjs builds it.
// With no arguments it lists this CPU's kernels. With a kernel and the seconds for each product, it prints JSON lines.
#include <cblas.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>

#include "kernels/dispatch.h"
#include "nn/core/random.h"
#include "nn/sequence/products/panels.h"

namespace featherparse {
namespace {

/// A batch of 32 sentences of 15 rows.
constexpr size_t kSentences = 32, kSteps = 15, kRows = kSentences * kSteps;

enum class Transposed { kNeither, kLeft, kRight };

struct Product {
  const char* name;
  size_t rows, depth, columns;
  Transposed transposed;
  /// How many products share one packing of the weights.
  size_t repeats;
};

Matrix randomMatrix(size_t rows, size_t columns, bool transposed) {
  Matrix matrix(transposed ? columns : rows, transposed ? rows : columns);
  Random random(rows * columns);
  for (size_t row = 0; row < matrix.rows(); row++) {
    std::generate_n(matrix[row], matrix.columns(), [&] { return random.within(1); });
  }
  return matrix;
}

void withPanels(Matrix& c, const Matrix& a, const Matrix& b, const Product& product, Panels& panels, Compute& compute) {
  if (product.transposed == Transposed::kLeft) return multiplyTransposed(c, a, b, compute);
  if (product.transposed == Transposed::kRight) {
    panels.packTransposed(b, compute);
  } else {
    panels.pack(b, compute);
  }
  for (size_t i = 0; i < product.repeats; i++) panels.multiply(c, a, nullptr, compute);
}

void withOpenBlas(Matrix& c, const Matrix& a, const Matrix& b, const Product& product) {
  const auto flag = [&](Transposed side) { return product.transposed == side ? CblasTrans : CblasNoTrans; };
  const auto size = [](size_t value) { return static_cast<blasint>(value); };
  for (size_t i = 0; i < product.repeats; i++) {
    cblas_sgemm(CblasRowMajor, flag(Transposed::kLeft), flag(Transposed::kRight), size(product.rows),
                size(product.columns), size(product.depth), 1, a.data(), size(a.stride()), b.data(), size(b.stride()),
                0, c.data(), size(c.stride()));
  }
}

/// Each one's median seconds. They take turns, so that a busy spell slows all alike.
std::vector<double> race(const std::vector<std::function<void()>>& contenders, double seconds) {
  std::vector<std::vector<double>> times(contenders.size());
  for (double spent = 0; spent < seconds || times[0].size() < 3;) {
    for (size_t i = 0; i < contenders.size(); i++) {
      const auto start = std::chrono::steady_clock::now();
      contenders[i]();
      spent += times[i].emplace_back(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  }
  std::vector<double> medians;
  for (std::vector<double>& own : times) {
    std::sort(own.begin(), own.end());
    medians.push_back(own[own.size() / 2]);
  }
  return medians;
}

void measure(const char* network, const Product& product, const Kernels& kernels, double seconds) {
  const Matrix a = randomMatrix(product.rows, product.depth, product.transposed == Transposed::kLeft);
  const Matrix b = randomMatrix(product.depth, product.columns, product.transposed == Transposed::kRight);
  Matrix theirs(product.rows, product.columns), ours, rounded;
  Compute floats(kernels), pairs(kernels, pairKernelsFor(kernels));
  Panels floatPanels, pairPanels;
  std::vector<std::function<void()>> contenders{[&] { withOpenBlas(theirs, a, b, product); },
                                                [&] { withPanels(ours, a, b, product, floatPanels, floats); }};
  if (pairs.pairs) contenders.push_back([&] { withPanels(rounded, a, b, product, pairPanels, pairs); });
  const std::vector<double> times = race(contenders, seconds);
  for (size_t i = 0; i < theirs.size(); i++) {
    if (!(std::abs(ours.data()[i] - theirs.data()[i]) < 1e-2f)) throw std::runtime_error("the products differ");
  }

  const double gigaflops = 2e-9 * static_cast<double>(product.repeats * product.rows * product.depth * product.columns);
  std::printf(R"({"name":"%s, %s","shape":[%zu,%zu,%zu],"core":"%s","openBlas":%g,"floats":%g,"bfloat16":%g})"
              "\n",
              network, product.name, product.rows, product.depth, product.columns, openblas_get_corename(),
              gigaflops / times[0], gigaflops / times[1], pairs.pairs ? gigaflops / times[2] : 0);
}

void measureLayer(const char* network, size_t nodes, const Kernels& kernels, double seconds) {
  const size_t units = nodes / 2, gates = 4 * units;
  const Product products[] = {{"forward", kRows, nodes, gates, Transposed::kNeither, 1},
                              {"input gradient", kRows, gates, nodes, Transposed::kRight, 1},
                              {"weight gradient", nodes, kRows, gates, Transposed::kLeft, 1},
                              {"recurrent step", kSentences, units, gates, Transposed::kNeither, kSteps},
                              {"step's gradient", kSentences, gates, units, Transposed::kRight, kSteps}};
  for (const Product& product : products) measure(network, product, kernels, seconds);
}

}  // namespace
}  // namespace featherparse

int main(int count, char** arguments) {
  using namespace featherparse;
  if (count < 3) {
    for (const Kernels* kernels : supportedKernels()) std::puts(kernels->name);
    return 0;
  }
  openblas_set_num_threads(1);
  const Kernels& kernels = kernelsNamed(arguments[1]);
  measureLayer("2 × 400", 400, kernels, std::stod(arguments[2]));
  measureLayer("3 × 800", 800, kernels, std::stod(arguments[2]));
}
