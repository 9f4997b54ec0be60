#pragma once

#include "batch/batch.h"
#include "nn/lookup/inference.h"
#include "stages/stage.h"
#include "stages/tagger/model.h"
#include "text/memo.h"

namespace featherparse::tagger {

/// Greedy tagging from left to right.
class Tagger final : public Stage {
 public:
  /// Sentences in flight, as in the parser.
  static constexpr size_t kLanes = 64;

  struct Workspace {
    AnyWorkspace network;
    Memo<Record> forms;
    /// Each sentence's records, with padding between them.
    std::vector<Record> records;
    /// For each word, the place of its record.
    std::vector<size_t> places;
    std::vector<std::vector<uint32_t>> byUpos;
    Buffer<int32_t> symbols;
    ColumnWriter::Workspace writer;
  };

  Tagger(Layout layout, const NameLists& names, const Tensors& tensors, const Inference& inference,
         Dictionary overrides = {});

  void run(Batch& batch, const Request& request, Scratch& scratch) const override;
  size_t tableBytes() const override { return featherparse::tableBytes(network_); }
  std::string mayHaveLemmas(const Batch& batch, const Names& lemmas, Scratch& scratch) const override {
    return writer_.mayHaveLemmas(batch, lemmas, scratch);
  }

 private:
  void lookUpWords(const Batch& batch, Workspace& space) const;
  template <class Net>
  void predict(const Net& network, const Batch& batch, Workspace& space) const;
  template <class Net>
  void chooseTags(const Net& network, std::span<Record* const> words, Workspace& space) const;

  Model model_;
  ColumnWriter writer_;
  AnyNetwork network_;
};

}  // namespace featherparse::tagger
