#pragma once

#include <memory>

#include "nn/core/matrix.h"
#include "nn/core/team.h"

namespace featherparse {

/// The kernels, threads and scratch space that one line of work computes with. Work is only ever divided between
/// outputs, so no result depends on the number of threads.
class Compute {
 public:
  /// With `pairKernels`, products round their operands to bfloat16.
  explicit Compute(const Kernels& table, const PairKernels* pairKernels = nullptr, Team* team = nullptr)
      : kernels(table), pairs(pairKernels), team_(team) {}

  /// Calls `work(first, end)` on ranges that cover `count` items, none but the last shorter than `least`.
  template <class Work>
  void share(size_t count, size_t least, Work work) const {
    if (!team_ || team_->size() == 1 || count <= least) return work(size_t{0}, count);
    const size_t each = std::max(least, (count + 2 * team_->size() - 1) / (2 * team_->size()));
    team_->each((count + each - 1) / each, [&](size_t i) { work(i * each, std::min(count, (i + 1) * each)); });
  }

  /// Calls `work(side, compute)` for sides 0 and 1, perhaps at once, each with a Compute of one thread.
  template <class Work>
  void bothSides(Work work) {
    if (!team_ || team_->size() == 1) {
      for (size_t side = 0; side < 2; side++) work(side, *this);
      return;
    }
    for (auto& side : sides_) {
      if (!side) side = std::make_unique<Compute>(kernels, pairs);
    }
    team_->each(2, [&](size_t side) { work(side, *sides_[side]); });
  }

  const Kernels& kernels;
  const PairKernels* const pairs;

  /// For the products, which leave nothing in it that outlives a call.
  struct Scratch {
    Buffer<float> left, packed;
    Buffer<uint8_t> bytes;
    Buffer<int32_t> products;
  } scratch;

 private:
  Team* team_;
  std::unique_ptr<Compute> sides_[2];
};

}  // namespace featherparse
