#pragma once

#include "nn/lookup/inference.h"
#include "stages/arcs.h"
#include "stages/bilstm/network.h"
#include "stages/tagger/columns.h"
#include "stages/weights.h"

namespace featherparse::bilstm {

enum class Tagging { kNone, kGaps, kAll };

/// Parses sentences of like length together. A sentence's tree does not depend on its companions. Threads can share
/// one, each with its own Workspace.
class Parser {
 public:
  struct Workspace {
    std::optional<Compute> compute;
    Input input;
    /// The words of `input`, by the hash of their form.
    std::unordered_map<uint64_t, Input::Word> words;
    Prediction prediction;
    Network::Tape tape;
    tagger::ColumnWriter::Workspace writer;
  };

  Parser(const Settings& settings, const Weights& weights, const Inference& inference);

  /// Returns the tags' columns, which live in the workspace; or null if they are not wanted or not predicted.
  const tagger::TagColumns* parse(const Arcs& arcs, const Batch& batch, Tagging tagging, Workspace& space) const;

  size_t tableBytes() const { return 0; }

 private:
  void parseTogether(const Arcs& arcs, const Batch& batch, std::span<const size_t> sentences, Workspace& space) const;

  const Kernels& kernels_;
  Model model_;
  Parameters parameters_;
  Network network_;
  std::optional<tagger::ColumnWriter> writer_;
};

}  // namespace featherparse::bilstm
