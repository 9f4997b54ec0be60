// A tag is a UPOS, XPOS and FEATS seen together, with tabs between them. Tags are numbered from kFirstNamedSymbol.
#pragma once

#include "models/tagger/lemmatiser.h"
#include "text/batch.h"
#include "text/memo.h"

namespace featherparse::tagger {

std::string tagOf(const Batch& batch, size_t word);
/// From the list "tag". Throws if one is malformed.
Vocabulary tagsIn(const NameLists& names);
LemmaTags lemmaTagsOf(const Vocabulary& tags, int32_t tag);

/// For each word, its LEMMA, UPOS, XPOS and FEATS with tabs between them, or nothing if it keeps its own.
struct TagColumns {
  std::string bytes;
  std::vector<int32_t> ends;
};

/// Turns predicted tags into columns, with their lemmas.
class ColumnWriter {
 public:
  struct Workspace {
    /// For each word, set before `write`: its tag, and the hash of its form, which `write` spoils.
    std::vector<int32_t> tags;
    std::vector<uint64_t> hashes;

    Memo<std::string> lemmas;
    TagColumns columns;
  };

  explicit ColumnWriter(const NameLists& names) : tags_(tagsIn(names)), lemmatiser_(names) {}

  /// With `retag` it writes every word's columns. Without, only the empty columns of words whose UPOS is "_".
  /// The result lives in the workspace.
  const TagColumns& write(const Batch& batch, bool retag, Workspace& space) const;

 private:
  void fillGaps(std::string& out, const Batch& batch, size_t word, std::string_view lemma, int32_t tag) const;

  Vocabulary tags_;
  Lemmatiser lemmatiser_;
};

}  // namespace featherparse::tagger
