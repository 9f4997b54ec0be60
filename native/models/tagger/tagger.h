#pragma once

#include "models/tagger/model.h"
#include "nn/inference.h"
#include "text/batch.h"
#include "text/memo.h"

namespace featherparse::tagger {

/// For each word, its LEMMA, UPOS, XPOS and FEATS with tabs between them, or nothing if it keeps its own.
struct TagColumns {
  std::string bytes;
  std::vector<int32_t> ends;
};

/// Greedy tagging from left to right. Threads can share one, each with its own Workspace.
class Tagger {
 public:
  /// Sentences in flight, as in the parser.
  static constexpr size_t kLanes = 64;

  struct Workspace {
    AnyWorkspace network;
    Memo<Record> forms{15};
    Memo<std::string> lemmas{15};
    /// Each sentence's records, with padding between them.
    std::vector<Record> records;
    /// For each word, the place of its record.
    std::vector<size_t> places;
    std::vector<uint64_t> hashes;
    std::vector<std::vector<uint32_t>> byUpos;
    Buffer<int32_t> symbols;
    TagColumns columns;
  };

  Tagger(Layout layout, const NameLists& names, const Tensors& tensors, const Inference& inference);

  /// With `retag` it predicts every word's columns. Without, only the empty columns of words whose UPOS is "_".
  /// The result lives in the workspace.
  const TagColumns& tag(const Batch& batch, bool retag, Workspace& space) const;

  size_t tableBytes() const { return featherparse::tableBytes(network_); }

 private:
  void lookUpWords(const Batch& batch, Workspace& space) const;
  template <class Net>
  void predict(const Net& network, const Batch& batch, Workspace& space) const;
  template <class Net>
  void chooseTags(const Net& network, std::span<Record* const> words, Workspace& space) const;
  void writeColumns(const Batch& batch, bool retag, Workspace& space) const;
  void fillGaps(std::string& out, const Batch& batch, size_t word, std::string_view lemma, int32_t tag) const;

  Model model_;
  Lemmatiser lemmatiser_;
  AnyNetwork network_;
};

}  // namespace featherparse::tagger
