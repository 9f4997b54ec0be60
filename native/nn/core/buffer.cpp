#include "nn/core/buffer.h"

#include <cstdint>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace featherparse {

#if defined(__linux__) && !defined(FEATHERPARSE_SANITIZED)

LargeBlock::LargeBlock(size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  const size_t used = bytes < kHugePage / 4 ? bytes : roundUp(bytes, kHugePage);
  void* mapping = mmap(nullptr, used + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  mapping_ = mapping;
  mappedBytes_ = used + kHugePage;
  const auto address = reinterpret_cast<uintptr_t>(mapping);
  data_ = static_cast<char*>(mapping) + (roundUp(address, kHugePage) - address);
  // Only advice: ordinary pages work too.
  if (used >= kHugePage) madvise(data_, used, MADV_HUGEPAGE);
}

LargeBlock::~LargeBlock() {
  if (mapping_) munmap(mapping_, mappedBytes_);
}

#else

LargeBlock::LargeBlock(size_t bytes)
    : data_(AlignedAllocator<char>().allocate(bytes)), mapping_(data_), mappedBytes_(bytes) {}

LargeBlock::~LargeBlock() { AlignedAllocator<char>().deallocate(static_cast<char*>(mapping_), mappedBytes_); }

#endif

LargeBlock& LargeBlock::operator=(LargeBlock&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(mapping_, other.mapping_);
  std::swap(mappedBytes_, other.mappedBytes_);
  return *this;
}

}  // namespace featherparse
