// A tag is a UPOS, XPOS and FEATS seen together, with tabs between them. Tags are numbered from kFirstNamedSymbol.
#pragma once

#include <array>

#include "batch/appender.h"
#include "batch/batch.h"
#include "stages/tagger/lemmatiser.h"
#include "text/memo.h"

namespace featherparse::tagger {

std::string tagOf(const Batch& batch, size_t word);
/// From the list "tag". Throws if one is malformed.
Vocabulary tagsIn(const NameLists& names);
LemmaTags lemmaTagsOf(const Vocabulary& tags, int32_t tag);

/// For each word, its LEMMA, UPOS, XPOS and FEATS with tabs between them, or nothing if it keeps its own.
struct TagColumns {
  std::string_view bytes;
  std::vector<int32_t> ends;
};

/// Turns predicted tags into columns, with their lemmas.
class ColumnWriter {
 public:
  /// A lemma that is too long for it is found again each time, so that the memo's memory is bounded.
  struct ShortLemma {
    std::array<char, 55> bytes;
    /// 0 if it is too long.
    uint8_t size;
  };
  struct Workspace {
    /// For each word, set before `write`: its tag, and the hash of its form, which `write` spoils.
    std::vector<int32_t> tags;
    std::vector<uint64_t> hashes;

    Memo<ShortLemma> lemmas;
    std::vector<char> room;
    TagColumns columns;
  };

  explicit ColumnWriter(const NameLists& names);

  /// With `retag` it writes every word's columns. Without, only the empty columns of words whose UPOS is "_".
  /// The result lives in the workspace.
  const TagColumns& write(const Batch& batch, bool retag, Workspace& space) const;

 private:
  void fillGaps(Appender& out, const Batch& batch, size_t word, std::string_view lemma, int32_t tag) const;

  Vocabulary tags_;
  /// The tags' names, each after a tab and with room to spare after the last, and where each starts.
  std::string tagBytes_;
  std::vector<size_t> tagStarts_;
  Lemmatiser lemmatiser_;
};

}  // namespace featherparse::tagger
