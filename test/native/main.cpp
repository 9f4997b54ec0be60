// With no argument, runs every case. `--list` prints their names, and names run those.
#include <cstdio>
#include <set>
#include <string_view>

#include "check.h"
#include "kernels/dispatch.h"

int main(int count, char** arguments) {
  const std::set<std::string_view> wanted(arguments + 1, arguments + count);
  int passed = 0, failed = 0;
  for (const auto& [name, run] : featherparse::test::cases()) {
    if (wanted.contains("--list")) std::puts(name.c_str());
    if (!wanted.empty() && !wanted.contains(name)) continue;
    try {
      run();
      passed++;
    } catch (const std::exception& error) {
      std::printf("%s failed: %s\n", name.c_str(), error.what());
      failed++;
    }
  }
  if (wanted.contains("--list")) return 0;
  std::printf("kernels:");
  for (const auto* kernels : featherparse::supportedKernels()) std::printf(" %s", kernels->name);
  std::printf("\n%d passed, %d failed\n", passed, failed);
  return failed > 0 || passed == 0;
}
