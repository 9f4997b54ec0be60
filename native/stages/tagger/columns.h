// A tag is a UPOS, XPOS and FEATS seen together, with tabs between them. Tags are numbered from kFirstNamedSymbol.
#pragma once

#include <array>

#include "stages/stage.h"
#include "stages/tagger/lemma_sieve.h"

namespace featherparse::tagger {

std::string tagOf(const Batch& batch, size_t word);
/// From the list "tag". Throws if one is malformed.
Vocabulary tagsIn(const NameLists& names);
LemmaTags lemmaTagsOf(const Vocabulary& tags, int32_t tag);
/// From the option `lemmas`.
Dictionary overridesOf(const Value& options);
/// A model of format 1 gives lemmas only along with tags, and so not as a layer of their own.
Layers layersWritten(const ListReader& list);

/// Fills the layers of tags and lemmas from the numbers of predicted tags.
class ColumnWriter {
 public:
  /// A lemma that is too long for it is found again each time, so that the memo's memory is bounded.
  struct ShortLemma {
    std::array<char, 22> bytes;
    bool isForm;
    /// 0 if it is too long.
    uint8_t size;
  };
  struct Workspace {
    /// For each word, set before `write`: its tag, and the hash of its form, which `write` spoils.
    std::vector<int32_t> tags;
    std::vector<uint64_t> hashes;

    Memo<ShortLemma> lemmas;
  };

  explicit ColumnWriter(const NameLists& names, Dictionary overrides = {});

  /// With `retag` it writes every word's columns. Without, the empty columns of words whose UPOS is "_", and the
  /// lemmas that other words lack.
  void write(Batch& batch, bool retag, Workspace& space) const;

  std::string mayHaveLemmas(const Batch& batch, const Names& lemmas, Scratch& scratch) const {
    return scratch.as<LemmaSieve>().sift(lemmatiser_, batch, lemmas);
  }

 private:
  void completeLemmas(Batch& batch, const Workspace& space) const;
  /// For a word whose UPOS is given: its given tag, or else the predicted one, as far as the model knows and it fits.
  LemmaTags givenTags(const Batch& batch, size_t word, int32_t predicted) const;

  Vocabulary tags_;
  Lemmatiser lemmatiser_;
};

}  // namespace featherparse::tagger
