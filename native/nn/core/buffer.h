#pragma once

#include <cstddef>
#include <new>
#include <utility>
#include <vector>

namespace featherparse {

/// Under a sanitizer, buffers keep no spare room in which an overrun could hide.
#ifdef FEATHERPARSE_SANITIZED
inline constexpr bool kExactBuffers = true;
#else
inline constexpr bool kExactBuffers = false;
#endif

constexpr size_t roundUp(size_t value, size_t block) { return (value + block - 1) / block * block; }

/// Starts every buffer on a cache line.
template <class T>
struct AlignedAllocator {
  using value_type = T;
  static constexpr std::align_val_t kAlignment{64};

  AlignedAllocator() = default;
  template <class U>
  AlignedAllocator(const AlignedAllocator<U>&) {}

  T* allocate(size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), kAlignment)); }
  void deallocate(T* memory, size_t) { ::operator delete(memory, kAlignment); }
  bool operator==(const AlignedAllocator&) const = default;
};

template <class T>
using Buffer = std::vector<T, AlignedAllocator<T>>;

/// Scratch space that grows when it must and never shrinks.
template <class T>
T* atLeast(Buffer<T>& buffer, size_t size) {
  if (kExactBuffers || buffer.size() < size) buffer.resize(size);
  if (kExactBuffers) buffer.shrink_to_fit();
  return buffer.data();
}

/// Uninitialised memory for tables of many megabytes that are read at random: on huge pages where the system has
/// them, which saves page faults at start-up and TLB misses afterwards.
class LargeBlock {
 public:
  LargeBlock() = default;
  explicit LargeBlock(size_t bytes);
  LargeBlock(LargeBlock&& other) noexcept { *this = std::move(other); }
  LargeBlock& operator=(LargeBlock&& other) noexcept;
  ~LargeBlock();

  void* data() const { return data_; }

 private:
  void* data_ = nullptr;
  void* mapping_ = nullptr;
  size_t mappedBytes_ = 0;
};

}  // namespace featherparse
