// The adpositions and conjunctions that enhanced labels end with.
#pragma once

#include "stages/enhancer/language.h"

namespace featherparse::enhancing {

/// The marker that `word` and its `fixed` parts spell. It is empty if the relation can have no such marker.
std::string markerAt(const BasicTree& tree, const Language& language, int32_t word, Relations relation);

}  // namespace featherparse::enhancing
