// The hot loop of the JSON Lines writer. Its plain twin is JSON.stringify of the views in src/core/document.
#pragma once

#include "batch/appender.h"
#include "batch/batch.h"

namespace featherparse {

/// A line for each document of a batch that has its offsets; with `onlySentences`, that field's value alone. It returns
/// false, and leaves the batch to its twin, at a given HEAD and at FEATS that an object cannot spell.
bool writeJson(Appender& out, const Batch& batch, bool onlySentences);

}  // namespace featherparse
