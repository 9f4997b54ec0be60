// Enhanced Universal Dependencies from basic trees, by rule. It needs no model, and makes no empty nodes.
#pragma once

#include "batch/batch.h"

namespace featherparse {

/// Fills `deps`. `language` is a code such as "en" or "pt-BR"; if it is empty, the words tell. Those of the whole batch
/// do for given trees. Predicted ones go each by its own, so that they do not depend on how the text was cut.
void addGraphs(Batch& batch, std::string_view language, bool areTreesGiven);

}  // namespace featherparse
