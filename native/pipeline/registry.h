#pragma once

#include "stages/stage.h"

namespace featherparse {

/// Kinds of stage, in the order in which a model's stages run.
using Registry = std::vector<StageKind>;

const Registry& knownKinds();

/// Throws if there is none.
const StageKind& kindNamed(std::string_view name, const Registry& registry = knownKinds());

}  // namespace featherparse
