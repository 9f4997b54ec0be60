#pragma once

#include "syntax/tree.h"
#include "syntax/validity/rules.h"

namespace featherparse::validity {

/// Gives a new head to each mark of punctuation whose arc crosses another: the lower of the highest words that it can
/// reach on its two sides. `relations` are by word id, like the heads.
void uncrossPunctuation(Heads& heads, std::span<const Relations> relations);

}  // namespace featherparse::validity
