// Damaged models of every kind. An input chooses a tiny trained model and edits its settings and names; then perhaps
// gets tensors that fit the edits, so that loading goes deep; then edits tensors and sizes. The model must be refused
// as it loads, or else give sound output. The same goes for training on from it.
#include <cfloat>
#include <cmath>

#include "check.h"
#include "choices.h"
#include "specimens.h"

namespace featherparse::fuzz {
namespace {

using test::ModelKind;
using test::Specimen;

const char* anyTable(Choices& choices) {
  return choices.oneOf({"form", "tag", "shape", "pair", "upos", "feats", "label", "distance", "prefix1", "prefix3",
                        "suffix1", "suffix4", "", "x"});
}

std::string anyFeature(Choices& choices) {
  std::string text = choices.oneOf({"0", "-1", "1", "6", "-6", "7", "s0", "s1", "s3", "b0", "b3", "s4", ""});
  for (size_t links = choices.oneOf<size_t>({0, 0, 1, 2, 30, 70}); links > 0; links--) {
    text += choices.oneOf({".left1", ".right2", ".first2", ".last1", "."});
  }
  return text + '.' + anyTable(choices);
}

/// Names come from JavaScript, so they stay UTF-8.
void editText(std::string& text, Choices& choices) {
  const auto boundaryFrom = [&](size_t at) {
    while (at < text.size() && (text[at] & 0xc0) == 0x80) at++;
    return std::min(at, text.size());
  };
  const size_t start = boundaryFrom(choices.below(text.size() + 1));
  const size_t end = boundaryFrom(start + choices.oneOf<size_t>({0, 1, 2, 4, 999}));
  const char* const piece =
      choices.oneOf({"",   "\t", "\n", "\r", " ", "\t\t", "_", "|", "m",  "!",      "#", "3",      "a",     "s",   "el",
                     "ed", "<",  "/",  "\\", ">", "-",    "'", "ë", "語", "\u0301", "İ", "\u200b", "title", "NOUN"});
  text.replace(start, end - start, choices.below(32) == 31 ? std::string(1, '\0') : piece);
}

template <class T, class Edit>
void editList(std::vector<T>& list, Choices& choices, Edit edit) {
  const size_t how = choices.below(8);
  if (how == 0) return list.clear();
  if (how == 1 || list.empty()) return edit(list.emplace_back());
  const auto place = choices.placeIn(list);
  if (how == 2) {
    list.erase(place);
  } else if (how == 3) {
    list.insert(list.begin(), choices.oneOf<size_t>({1, 1, 3, 20}), T(*place));
  } else if (how == 4) {
    std::iter_swap(place, list.begin());
  } else {
    edit(*place);
  }
}

void editNames(NameLists& lists, Choices& choices) {
  const auto list = choices.placeIn(lists);
  if (list == lists.end()) return;
  if (choices.below(32) == 31) {
    lists.erase(list);
  } else {
    editList(list->second, choices, [&](std::string& name) { editText(name, choices); });
  }
}

void editSettings(Specimen& specimen, Choices& choices, size_t size) {
  if (specimen.isBilstm()) {
    bilstm::Settings& s = specimen.sizes;
    if (choices.below(8) == 7) s.decoder = static_cast<bilstm::Decoder>(choices.below(3));
    *choices.oneOf({&s.layers, &s.nodes, &s.wordSize, &s.characterSize, &s.spellingSize, &s.arcSize, &s.labelSize,
                    &s.tagSize}) = size;
    return;
  }
  Layout& layout = specimen.settings.layout;
  switch (choices.below(4)) {
    case 0:
      return editList(layout.features, choices, [&](std::string& feature) {
        feature = anyFeature(choices);
        layout.dimensions.emplace(feature.substr(feature.rfind('.') + 1), 3);
      });
    case 1:
      return editList(layout.hidden, choices, [&](size_t& units) { units = size; });
    case 2:
      layout.dimensions[anyTable(choices)] = size;
      return;
    default:
      specimen.settings.system = static_cast<System>(choices.flag());
      specimen.settings.spelling = static_cast<Spelling>(choices.flag());
      specimen.settings.output = static_cast<transition::Output>(choices.flag());
  }
}

void editValues(std::vector<float>& values, Choices& choices) {
  const float extreme = choices.oneOf<float>(
      {0, 1, -1, 65504, -65504, 65504, 0x1p-24f, -0x1p-24f, 1000, 1e-40f, 0x1p-24f, FLT_MAX, INFINITY, NAN});
  const size_t step = choices.oneOf<size_t>({1, 1, 2, 7, 1 << 20});
  const bool keepsSign = choices.flag();
  for (size_t i = choices.below(4); i < values.size(); i += step)
    values[i] = keepsSign && values[i] < 0 ? -extreme : extreme;
}

void editTensors(Tensors& tensors, Choices& choices) {
  const auto place = choices.placeIn(tensors);
  if (place == tensors.end()) return;
  auto& [shape, values] = place->second;
  switch (choices.below(16)) {
    case 0:
      for (auto& [name, tensor] : tensors) {
        Choices same = choices;
        if (!name.ends_with(".range")) editValues(tensor.values, same);
      }
      return;
    case 1:
      tensors.erase(place);
      return;
    case 2:
      tensors[place->first + "x"] = place->second;
      return;
    case 3:
      editList(shape, choices, [&](size_t& size) {
        size = choices.oneOf<size_t>({0, 1, size - 1, size + 1, 0xffffffff});
      });
      if (shape.size() == 2 && shape[0] < 999 && shape[1] < 999 && choices.flag()) values.resize(shape[0] * shape[1]);
      return;
    case 4:
      return values.resize(choices.below(256));
    default:
      return editValues(values, choices);
  }
}

/// Whether the work was not refused.
bool accepts(const std::function<void()>& work) { return !test::isRefused(work); }

void tryModel(Choices choices) {
  Specimen specimen = test::specimenOf(*choices.placeIn(test::kModelKinds));
  Inference inference = choices.inference();
  const bool refits = choices.below(4) > 0, adapts = choices.below(4) == 3;
  for (size_t edits = choices.below(4); edits > 0; edits--) {
    editSettings(specimen, choices, choices.oneOf<size_t>({1, 2, 3, 4, 6, 15, 16, 17, 32, 33, 34, 48, 65, 0}));
  }
  for (size_t edits = choices.below(6); edits > 0; edits--) editNames(specimen.weights.names, choices);
  if (refits) accepts([&] { refit(specimen); });
  for (size_t edits = choices.below(6); edits > 0; edits--) editTensors(specimen.weights.tensors, choices);
  if (choices.below(16) == 15) editSettings(specimen, choices, choices.oneOf<size_t>({1024, 4096, 8192, 0xffffffff}));

  const auto tryOut = [&] {
    test::Trial trial;
    if (accepts([&] { trial = test::load(specimen, inference); })) trial();
  };
  tryOut();
  inference.useFloat = !inference.useFloat;
  if (!adapts || accepts([&] { specimen = test::adapted(specimen); })) tryOut();
}

}  // namespace
}  // namespace featherparse::fuzz

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  featherparse::fuzz::tryModel({bytes, size});
  return 0;
}
