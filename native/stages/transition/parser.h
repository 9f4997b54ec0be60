#pragma once

#include "batch/batch.h"
#include "nn/lookup/inference.h"
#include "stages/arcs.h"
#include "stages/transition/lifts.h"
#include "stages/transition/model.h"
#include "stages/validity/tree_rules.h"
#include "text/memo.h"

namespace featherparse::transition {

/// Greedy parsing.
class Parser final : public Stage {
 public:
  /// Sentences in flight. They advance in step, so that their cache misses overlap and each pass over the output
  /// weights serves many.
  static constexpr size_t kLanes = 32;

  struct Lane {
    Configuration state;
    size_t firstWord = 0;
    size_t swapsLeft = 0;
  };
  struct Workspace {
    std::array<Lane, kLanes> lanes;
    Buffer<int32_t> symbols;
    AnyWorkspace network;
    Memo<int32_t> forms;
    Memo<std::pair<WordSymbols, validity::TagLimits>> tags;
    std::vector<uint64_t> hashes;
    std::vector<WordSymbols> words;
    validity::TreeRules::Workspace rules;
  };

  /// `names` may have the lists of TreeRules.
  Parser(Model model, const Tensors& tensors, const Inference& inference, const NameLists& names = {});

  void run(Batch& batch, const Request& request, Scratch& scratch) const override;
  size_t tableBytes() const override { return featherparse::tableBytes(network_); }

 private:
  Model model_;
  Lifts lifts_;
  validity::TreeRules rules_;
  AnyNetwork network_;
};

}  // namespace featherparse::transition
