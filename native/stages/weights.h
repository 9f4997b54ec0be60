#pragma once

#include "nn/core/network.h"
#include "text/vocabulary.h"

namespace featherparse {

/// What a stage has learned, as a model file holds it.
struct Weights {
  NameLists names;
  Tensors tensors;
};

}  // namespace featherparse
