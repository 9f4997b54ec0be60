// The hot loop of the CoNLL-U writer. Its plain twin is in test/support.
#pragma once

#include "batch/appender.h"
#include "batch/batch.h"

namespace featherparse {

/// Given CoNLL-U keeps every byte that was not predicted. Sentences of raw text are numbered from `firstId`.
void writeConllu(Appender& out, const Batch& batch, size_t firstId);

}  // namespace featherparse
