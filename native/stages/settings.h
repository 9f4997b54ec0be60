// Reads the settings that several kinds of stage have.
#pragma once

#include "nn/lookup/inference.h"
#include "nn/lookup/layout.h"
#include "stages/stage.h"

namespace featherparse {

/// From the fields `vocabularies` and `tensors`.
Weights weightsOf(const Value& stored);

Layout layoutOf(const Value& settings);

/// From the field `kernel` of some options or a job.
const Kernels& kernelsOf(const Value& owner);

/// Unless the options say how much to precompute, the tables take at most `tableMegabytes`.
Inference inferenceOf(const Value& options, size_t tableMegabytes = 0);

}  // namespace featherparse
