#pragma once

namespace featherparse {

/// Asks for an object's first and last cache lines, some time before they are used. The networks' tables push most
/// other things out of the cache.
template <class T>
void prefetch([[maybe_unused]] const T& object) {
#ifdef __GNUC__
  __builtin_prefetch(&object);
  if constexpr (sizeof(T) > 16) __builtin_prefetch(reinterpret_cast<const char*>(&object) + sizeof(T) - 1);
#endif
}

}  // namespace featherparse
