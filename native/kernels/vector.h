// Builds the table of kernels for one vector layer.
#pragma once

// Tiles stay in registers only if the loops over them are unrolled before registers are allocated. A sanitizer
// would take minutes to compile that.
#if defined(__GNUC__) && !defined(FEATHERPARSE_SANITIZED)
#define FEATHERPARSE_UNROLL _Pragma("GCC unroll 32")
#else
#define FEATHERPARSE_UNROLL
#endif

#include "kernels/vector_float.h"
#include "kernels/vector_integer.h"
#include "kernels/vector_recurrent.h"

namespace featherparse::vector {

template <class V>
constexpr Kernels kernelsFor(const char* name) {
  return {name,
          multiplyFloats<V>,
          transpose<V>,
          addScaled<V>,
          adam<V>,
          sumRows<V>,
          activate<V>,
          multiplyBytes<V>,
          multiplyFour<V>,
          rescale<V>,
          argmax<V>,
          findDelimiters<V>,
          V::kTileVectors * V::kWords,
          recurrentKernelsFor<V>()};
}

/// The same table for a layer that differs only in `addDots`.
template <class V>
constexpr Kernels withDotsOf(Kernels kernels, const char* name) {
  kernels.name = name;
  kernels.multiplyBytes = multiplyBytes<V>;
  kernels.multiplyFour = multiplyFour<V>;
  return kernels;
}

}  // namespace featherparse::vector
