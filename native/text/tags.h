#pragma once

#include "text/symbols.h"
#include "text/vocabulary.h"

namespace featherparse {

/// Gives each pair of UPOS and FEATS one symbol. Its name is the two with a tab between them.
class Tags {
 public:
  explicit Tags(Names names);

  static std::string nameOf(std::string_view upos, std::string_view feats);

  const Vocabulary& vocabulary() const { return vocabulary_; }
  /// A pair that was never seen gets the symbol of the one with the same UPOS and the most similar features.
  int32_t symbol(std::string_view upos, std::string_view feats) const;

 private:
  Vocabulary vocabulary_;
  /// For each name, the sorted hashes of its features.
  std::vector<std::vector<uint64_t>> features_;
};

/// For each symbol of tab-separated tag columns, the ids of its tags and of its single features.
std::vector<std::vector<int32_t>> sharedFeatures(const Vocabulary& tags);

}  // namespace featherparse
