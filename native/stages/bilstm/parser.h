#pragma once

#include "nn/lookup/inference.h"
#include "stages/arcs.h"
#include "stages/bilstm/network.h"
#include "stages/tagger/columns.h"
#include "stages/validity/tree_rules.h"

namespace featherparse::bilstm {

/// Parses sentences of like length together. A sentence's tree does not depend on its companions.
class Parser final : public Stage {
 public:
  struct Workspace {
    std::optional<Compute> compute;
    Input input;
    /// The words of `input`, by the hash of their form.
    std::unordered_map<uint64_t, Input::Word> words;
    Prediction prediction;
    Network::Tape tape;
    tagger::ColumnWriter::Workspace writer;
    validity::TreeRules::Workspace rules;
  };

  Parser(const Settings& settings, const Weights& weights, const Inference& inference, Dictionary overrides = {});

  void run(Batch& batch, const Request& request, Scratch& scratch) const override;
  std::string mayHaveLemmas(const Batch& batch, const Names& lemmas, Scratch& scratch) const override {
    return writer_ ? writer_->mayHaveLemmas(batch, lemmas, scratch) : Stage::mayHaveLemmas(batch, lemmas, scratch);
  }

 private:
  void parseTogether(Arcs& arcs, const Batch& batch, std::span<const size_t> sentences, Workspace& space) const;

  const Kernels& kernels_;
  Model model_;
  validity::TreeRules rules_;
  Parameters parameters_;
  Network network_;
  std::optional<tagger::ColumnWriter> writer_;
};

}  // namespace featherparse::bilstm
