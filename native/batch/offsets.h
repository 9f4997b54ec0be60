#pragma once

#include "batch/batch.h"

namespace featherparse {

/// Fills `offsets` and `documentStarts`, which views and JSON need, but CoNLL-U not.
/// Words that do not spell their multiword token share its offsets.
void addOffsets(Batch& batch);

}  // namespace featherparse
