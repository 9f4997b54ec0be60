#include "kernels/dispatch.h"

#include <array>
#include <stdexcept>
#include <string>

#if defined(__x86_64__) || defined(_M_X64)
#define FEATHERPARSE_X64
#include <xmmintrin.h>
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif
#endif

#ifdef __APPLE__
#include <sys/sysctl.h>
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

namespace featherparse {
namespace {

[[maybe_unused]] bool hasAll(uint64_t value, uint64_t bits) { return (value & bits) == bits; }

/// Only macOS has these.
[[maybe_unused]] bool hasSystemFlag([[maybe_unused]] const char* name) {
  int value = 0;
#ifdef __APPLE__
  size_t size = sizeof value;
  if (sysctlbyname(name, &value, &size, nullptr, 0) != 0) return false;
#endif
  return value != 0;
}

#ifdef FEATHERPARSE_X64

/// EAX, EBX, ECX and EDX.
std::array<uint32_t, 4> cpuid(uint32_t leaf, uint32_t subleaf = 0) {
  std::array<uint32_t, 4> registers{};
#ifdef _MSC_VER
  __cpuidex(reinterpret_cast<int*>(registers.data()), static_cast<int>(leaf), static_cast<int>(subleaf));
#else
  __cpuid_count(leaf, subleaf, registers[0], registers[1], registers[2], registers[3]);
#endif
  return registers;
}

/// The register sets that the operating system saves.
uint32_t savedState() {
#ifdef _MSC_VER
  return static_cast<uint32_t>(_xgetbv(0));
#else
  uint32_t low = 0, high = 0;
  __asm__("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
#endif
}

std::vector<const Kernels*> vectorKernels() {
  constexpr uint32_t kFmaMovbePopcntOsxsaveAvx = 1u << 12 | 1u << 22 | 1u << 23 | 1u << 27 | 1u << 28;
  constexpr uint32_t kBmiAvx2Bmi2 = 1u << 3 | 1u << 5 | 1u << 8;
  constexpr uint32_t kAvx512FDqCdBwVl = 1u << 16 | 1u << 17 | 1u << 28 | 1u << 30 | 1u << 31;
  constexpr uint32_t kVnni = 1u << 11, kAvxVnni = 1u << 4;
  constexpr uint32_t kYmmState = 0x06, kZmmState = 0xe6;

  if (cpuid(0)[0] < 7 || !hasAll(cpuid(1)[2], kFmaMovbePopcntOsxsaveAvx)) return {};
  const auto extended = cpuid(7);
  if (!hasAll(extended[1], kBmiAvx2Bmi2) || !hasAll(savedState(), kYmmState)) return {};
  // macOS turns the wide registers on for a thread only when it first uses them.
  const bool savesZmm = hasAll(savedState(), kZmmState) || hasSystemFlag("hw.optional.avx512f");
  std::vector<const Kernels*> tables;
  if (hasAll(extended[1], kAvx512FDqCdBwVl) && hasAll(extended[2], kVnni) && savesZmm) {
    tables.push_back(&kAvx512Kernels);
  }
  if (extended[0] >= 1 && hasAll(cpuid(7, 1)[0], kAvxVnni)) tables.push_back(&kAvxVnniKernels);
  tables.push_back(&kAvx2Kernels);
  return tables;
}

#elif defined(__aarch64__) || defined(_M_ARM64)

std::vector<const Kernels*> vectorKernels() {
#ifdef __linux__
  constexpr uint64_t kDotprod = 1 << 20, kI8mm = 1 << 13;
  const bool hasDotprod = hasAll(getauxval(AT_HWCAP), kDotprod), hasI8mm = hasAll(getauxval(AT_HWCAP2), kI8mm);
#else
  // Every arm64 Mac has dot products.
  const bool hasDotprod = hasSystemFlag("hw.optional.arm64"), hasI8mm = false;
#endif
  if (!hasDotprod) return {&kNeonKernels};
  if (!hasI8mm) return {&kDotprodKernels, &kNeonKernels};
  return {&kI8mmKernels, &kDotprodKernels, &kNeonKernels};
}

#elif defined(__wasm_simd128__)

std::vector<const Kernels*> vectorKernels() { return {&kWasmKernels}; }

#else

std::vector<const Kernels*> vectorKernels() { return {}; }

#endif

}  // namespace

const std::vector<const Kernels*>& supportedKernels() {
  static const std::vector<const Kernels*> supported = [] {
    auto tables = vectorKernels();
    tables.push_back(&kScalarKernels);
    return tables;
  }();
  return supported;
}

const Kernels& kernelsNamed(std::string_view name) {
  for (const Kernels* kernels : supportedKernels()) {
    if (name == kernels->name) return *kernels;
  }
  throw std::invalid_argument("this CPU cannot run the kernel " + std::string(name));
}

const PairKernels* pairKernelsFor([[maybe_unused]] const Kernels& kernels) {
#ifdef FEATHERPARSE_X64
  // AMD's cores start a bfloat16 product as often as a float one, which does half the work. Intel's do not.
  constexpr uint32_t kAmdVendor = 0x68747541, kBfloat16 = 1u << 5;
  if (&kernels == &kAvx512Kernels && cpuid(0)[1] == kAmdVendor && hasAll(cpuid(7, 1)[0], kBfloat16)) {
    return &kAvx512PairKernels;
  }
#endif
  return nullptr;
}

#ifdef FEATHERPARSE_X64
FlushDenormals::FlushDenormals() : saved_(_mm_getcsr()) {
  constexpr unsigned kFlushResultsAndInputs = 0x8040;
  _mm_setcsr(saved_ | kFlushResultsAndInputs);
}
FlushDenormals::~FlushDenormals() { _mm_setcsr(saved_); }
#else
FlushDenormals::FlushDenormals() = default;
FlushDenormals::~FlushDenormals() = default;
#endif

}  // namespace featherparse
