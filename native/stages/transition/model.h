// What training and parsing must agree on: the symbols, the features and the network's shape.
#pragma once

#include "nn/lookup/layout.h"
#include "stages/labels.h"
#include "syntax/features.h"
#include "syntax/static_oracle.h"
#include "text/forms.h"
#include "text/tags.h"

namespace featherparse::transition {

enum class Output {
  /// One head scores every labelled move, as in the paper.
  kJoint,
  /// One head scores the moves, and one for each direction the labels: most steps then score no label.
  kFactored,
};

struct Settings {
  Layout layout;
  System system = System::kArcStandard;
  Spelling spelling = Spelling::kExact;
  Output output = Output::kJoint;
  /// See lifts.h.
  bool marksLifts = false;
};

/// The heads of a factored network.
enum Head : size_t { kMoveHead, kLeftLabelHead, kRightLabelHead };

constexpr int32_t labelSymbol(int32_t label) { return label + 1; }

/// The symbols of a word that parsing does not change, in the order of Attribute.
using WordSymbols = std::array<int32_t, 4>;
static_assert(kForm == 0 && kUpos == 1 && kFeats == 2 && kTag == 3);

struct Action {
  Move move;
  int32_t label;
};

class Model {
 public:
  /// `names` has the lists form, upos, feats, tag and label. Throws if the parts do not fit together.
  Model(Settings settings, const NameLists& names);

  const Settings& settings() const { return settings_; }
  const FeatureTemplates& features() const { return features_; }
  const Forms& forms() const { return forms_; }
  const Tags& tags() const { return tags_; }
  const Vocabulary& labels() const { return labels_; }
  NameLists names() const;

  NetworkShape shape() const;
  /// This model's symbol that is nearest to one of a model with more names.
  int32_t standIn(const std::string& table, const Model& larger, int32_t symbol) const;

  /// Everything but the form. A tag or feature that is known only in other letter case counts as that one.
  WordSymbols tagSymbols(std::string_view upos, std::string_view feats) const;

  /// The joint head's classes: SHIFT, SWAP, the arc from the root, then a left and a right arc for each other label.
  static constexpr size_t kShiftClass = 0, kSwapClass = 1, kRootClass = 2;
  static size_t jointClass(Action action);
  static Action jointAction(size_t index) {
    if (index <= kSwapClass) return {index == kShiftClass ? Move::kShift : Move::kSwap, 0};
    return {index % 2 ? Move::kLeftArc : Move::kRightArc, static_cast<int32_t>((index - 1) / 2)};
  }

 private:
  Settings settings_;
  FeatureTemplates features_;
  Forms forms_;
  Vocabulary upos_;
  Vocabulary feats_;
  Tags tags_;
  Vocabulary labels_;
  /// Each known UPOS and single feature, by its lower case.
  std::unordered_map<std::string, std::string> spellings_;
};

/// Starts a configuration on a sentence. `symbolsOf` takes a word's index from 0.
template <class SymbolsOf>
void start(Configuration& state, size_t length, SymbolsOf symbolsOf) {
  state.reset(length);
  std::fill_n(state.node(kRootNode).symbols.begin(), WordSymbols().size(), kRootSymbol);
  for (size_t word = 0; word < length; word++) {
    const WordSymbols symbols = symbolsOf(word);
    std::copy(symbols.begin(), symbols.end(), state.node(static_cast<int32_t>(word) + 1).symbols.begin());
  }
}

}  // namespace featherparse::transition
