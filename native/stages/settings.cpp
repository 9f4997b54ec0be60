#include "stages/settings.h"

#include "kernels/dispatch.h"

namespace featherparse {

Weights weightsOf(const Value& stored) {
  Weights weights;
  for (const auto& [list, names] : stored["vocabularies"].fields()) weights.names[list] = names.texts();
  for (const auto& [name, tensor] : stored["tensors"].fields()) {
    weights.tensors[name] = {tensor["shape"].sizes(), tensor["values"].floats()};
  }
  return weights;
}

Layout layoutOf(const Value& settings) {
  Layout layout{settings["features"].texts(), {}, settings["hidden"].sizes()};
  for (const auto& [table, size] : settings["dimensions"].fields()) layout.dimensions[table] = size.size();
  return layout;
}

const Kernels& kernelsOf(const Value& owner) { return kernelsNamed(owner["kernel"].text()); }

Inference inferenceOf(const Value& options, size_t tableMegabytes) {
  Inference inference{&kernelsOf(options), options["float"].flag()};
  const Value& precompute = options["precompute"];
  if (precompute.isAbsent()) {
    inference.maxTableBytes = tableMegabytes << 20;
    if (options["defaultForms"].isNumber()) inference.tabledForms = options["defaultForms"].size();
  } else if (precompute.isNumber()) {
    inference.tabledForms = precompute.size();
  } else {
    inference.useTables = precompute.choice({"none", "all"}) == 1;
  }
  return inference;
}

}  // namespace featherparse
