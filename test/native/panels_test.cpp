// The packed products against a naive one.
#include "nn/sequence/products/panels.h"

#include <bit>

#include "check.h"
#include "kernels/dispatch.h"
#include "matrices.h"
#include "nn/sequence/products/byte_panels.h"

namespace featherparse {
namespace {

using test::isNear;
using test::randomMatrix;
using test::valuesOf;

struct Operands {
  Matrix a, b, bias;
};

/// Sizes on both sides of every tile, panel and block. Large ones come early, to leave their values in the scratch.
std::vector<Operands> allOperands() {
  const size_t shapes[][3] = {{131, 261, 273}, {1, 1, 1},    {7, 3, 17},   {49, 129, 63}, {121, 17, 65},
                              {6, 16, 64},     {2, 33, 100}, {13, 259, 5}, {243, 2, 33}};
  Random random(1);
  std::vector<Operands> all;
  for (const auto& [rows, depth, columns] : shapes) {
    all.push_back(
        {randomMatrix(rows, depth, random), randomMatrix(depth, columns, random), randomMatrix(1, columns, random)});
  }
  return all;
}

Matrix naiveProduct(const Matrix& a, const Matrix& b, const float* bias = nullptr) {
  Matrix c(a.rows(), b.columns());
  for (size_t row = 0; row < c.rows(); row++) {
    for (size_t column = 0; column < c.columns(); column++) {
      double sum = bias ? bias[column] : 0;
      for (size_t k = 0; k < a.columns(); k++) sum += double{a[row][k]} * b[k][column];
      c[row][column] = static_cast<float>(sum);
    }
  }
  return c;
}

Matrix transposed(const Matrix& matrix) {
  Matrix out(matrix.columns(), matrix.rows());
  for (size_t row = 0; row < out.rows(); row++) {
    for (size_t column = 0; column < out.columns(); column++) out[row][column] = matrix[column][row];
  }
  return out;
}

Matrix toBfloat16(Matrix matrix) {
  std::for_each_n(matrix.data(), matrix.size(), [](float& value) {
    value = std::bit_cast<float>((std::bit_cast<uint32_t>(value) + 0x8000) & 0xffff0000);
  });
  return matrix;
}

/// Checks every way to make a · b, and returns the values.
std::vector<float> checkProducts(Compute& compute) {
  std::vector<float> all;
  Panels panels;
  Matrix c;
  for (const auto& [a, b, bias] : allOperands()) {
    const Matrix left = compute.pairs ? toBfloat16(a) : a, right = compute.pairs ? toBfloat16(b) : b;
    const Matrix product = naiveProduct(left, right), biased = naiveProduct(left, right, bias.data());
    const auto gives = [&](const Matrix& expected) {
      all.insert(all.end(), c.data(), c.data() + c.size());
      return isNear(c, expected, 1e-4);
    };
    panels.pack(b, compute);
    panels.multiply(c, a, bias.data(), compute);
    CHECK(gives(biased));
    panels.packTransposed(transposed(b), compute);
    panels.multiply(c, a, nullptr, compute);
    CHECK(gives(product));
    for (size_t row = 0; row < c.rows(); row++) std::copy_n(bias.data(), c.columns(), c[row]);
    panels.multiplyOnto(c, a, compute);
    CHECK(gives(biased));
    multiplyTransposed(c, transposed(a), b, compute);
    CHECK(gives(product));
  }
  return all;
}

std::vector<float> checkOnAnyThreads(const Kernels& kernels, const PairKernels* pairs) {
  Team team(3);
  Compute alone(kernels, pairs), shared(kernels, pairs, &team);
  const std::vector<float> values = checkProducts(alone);
  CHECK(checkProducts(shared) == values);
  return values;
}

TEST(floatPanelsMultiply) {
  std::vector<float> fastest;
  for (const Kernels* kernels : supportedKernels()) {
    const std::vector<float> values = checkOnAnyThreads(*kernels, nullptr);
    if (fastest.empty()) fastest = values;
    CHECK(kernels == &kScalarKernels || values == fastest);
  }
}

TEST(bfloat16PanelsMultiplyWhereTheCpuHasThem) {
  CHECK(!pairKernelsFor(kScalarKernels));
  for (const Kernels* kernels : supportedKernels()) {
    if (const PairKernels* pairs = pairKernelsFor(*kernels)) checkOnAnyThreads(*kernels, pairs);
  }
}

TEST(bytePanelsMultiplyAlikeOnEveryKernel) {
  std::vector<std::vector<float>> results;
  for (const Kernels* kernels : supportedKernels()) {
    Compute compute(*kernels);
    BytePanels panels;
    Matrix c;
    std::vector<float>& all = results.emplace_back();
    for (const auto& [a, b, bias] : allOperands()) {
      panels.pack(b, *kernels);
      for (const float* added : {bias.data(), static_cast<const float*>(nullptr)}) {
        panels.multiply(c, a, added, compute);
        // Each term's rounding has a deviation of 0.003, and this is six deviations of their sum.
        CHECK(isNear(c, naiveProduct(a, b, added), 0.018 * std::sqrt(a.columns())));
        all.insert(all.end(), c.data(), c.data() + c.size());
      }
    }
    CHECK(all == results[0]);
  }
}

TEST(bytePanelsMultiplyChosenRowsAsTheyDoAMatrix) {
  Compute compute(*supportedKernels()[0]);
  BytePanels panels;
  ByteRows bytes;
  for (const auto& [a, b, bias] : allOperands()) {
    std::vector<size_t> rows(100);
    for (size_t i = 0; i < rows.size(); i++) rows[i] = 7 * i % a.rows();
    Matrix whole, chosen;
    panels.pack(b, compute.kernels);
    panels.multiply(whole, a, bias.data(), compute);
    bytes.set(a, compute.kernels);
    panels.multiply(chosen, bytes, rows, bias.data(), compute);
    for (size_t i = 0; i < rows.size(); i++) CHECK(std::equal(chosen[i], chosen[i] + b.columns(), whole[rows[i]]));
  }
}

TEST(bytePanelsTreatEachRowAlone) {
  Compute compute(*supportedKernels()[0]);
  BytePanels panels;
  for (const auto& [a, b, bias] : allOperands()) {
    Matrix lastRow(1, a.columns()), whole, alone;
    std::copy_n(a[a.rows() - 1], a.columns(), lastRow[0]);
    panels.pack(b, compute.kernels);
    panels.multiply(whole, a, bias.data(), compute);
    panels.multiply(alone, lastRow, bias.data(), compute);
    CHECK(std::equal(alone[0], alone[0] + alone.size(), whole[a.rows() - 1]));
    lastRow.clear();
    panels.multiply(alone, lastRow, bias.data(), compute);
    CHECK(valuesOf(alone) == valuesOf(bias));
  }
}

}  // namespace
}  // namespace featherparse
