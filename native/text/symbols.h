#pragma once

#include <cstdint>

namespace featherparse {

/// A table of word symbols starts with the absent word's, the root's and the unknown word's. Its names follow.
inline constexpr int32_t kRootSymbol = 1;
inline constexpr int32_t kUnknownSymbol = 2;
inline constexpr int32_t kFirstNamedSymbol = 3;

}  // namespace featherparse
