// Commits the fault that its argument names. scripts/test-sanitizers.mjs demands that each one is caught.
#include <climits>
#include <string_view>
#include <thread>

#include "kernels/dispatch.h"
#include "nn/core/matrix.h"

int main(int count, char** arguments) {
  using namespace featherparse;
  const std::string_view fault = count > 1 ? arguments[1] : "";
  volatile int value = INT_MAX;
  if (fault == "scratch") {
    Buffer<int> scratch;
    atLeast(scratch, 1000);
    value = atLeast(scratch, 10)[8 + count];
  } else if (fault == "table") {
    const LargeBlock block(1 << 20);
    value = static_cast<char*>(block.data())[1 << 20];
  } else if (fault == "kernel") {
    Matrix a(1, kWordBlock), b(2, kWordBlock);
    supportedKernels()[0]->addScaled(a.data(), b.data(), 1, b.size());
  } else if (fault == "overflow") {
    value = value + count;
  } else if (fault == "cast") {
    value = static_cast<int>(1e20f * static_cast<float>(count));
  } else if (fault == "race") {
    std::thread other([&] { value = 1; });
    value = 2;
    other.join();
  }
  return 0;
}
