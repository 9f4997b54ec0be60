#include "nn/lookup/inference.h"

namespace featherparse {

AnyNetwork prepare(Network network, const Inference& inference, size_t specialForms) {
  if (inference.useFloat) return FloatNetwork(std::move(network), *inference.kernels);

  const NetworkShape& shape = network.shape;
  const auto isForm = [&](size_t table) { return shape.tables[table].name == "form"; };
  const size_t rowBytes = roundUp(shape.hidden[0], kShortBlock) * sizeof(int16_t);
  size_t smallRows = 0, formFeatures = 0;
  for (const size_t table : shape.features) {
    formFeatures += isForm(table);
    smallRows += isForm(table) ? specialForms : shape.tables[table].symbols;
  }
  const size_t spareRows = std::max(inference.maxTableBytes / rowBytes, smallRows) - smallRows;
  const size_t forms = std::min(inference.tabledForms, spareRows / std::max<size_t>(formFeatures, 1));

  TabledSymbols tabled(shape.tables.size());
  for (size_t table = 0; inference.useTables && table < tabled.size(); table++) {
    tabled[table] = isForm(table) ? specialForms + forms : kAllSymbols;
  }
  return QuantisedNetwork(network, tabled, *inference.kernels);
}

size_t tableBytes(const AnyNetwork& network) {
  return std::visit([](const auto& each) { return each.tableBytes(); }, network);
}

}  // namespace featherparse
