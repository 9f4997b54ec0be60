#pragma once

#include <string_view>
#include <vector>

#include "kernels/kernels.h"

namespace featherparse {

/// The tables that this CPU can run, fastest first. The last is the scalar one.
const std::vector<const Kernels*>& supportedKernels();

/// Throws if this CPU cannot run the table of that name.
const Kernels& kernelsNamed(std::string_view name);

/// The bfloat16 products that go with a table, where this CPU runs them faster than floats; else null.
const PairKernels* pairKernelsFor(const Kernels& kernels);

/// While one lives, this thread treats denormal floats as zero. Decaying gradients would otherwise make training
/// many times slower on some x86 CPUs.
class FlushDenormals {
 public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  [[maybe_unused]] unsigned saved_ = 0;
};

}  // namespace featherparse
