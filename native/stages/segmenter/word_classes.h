#pragma once

#include <array>

#include "text/characters/spelling.h"
#include "text/symbols.h"
#include "text/vocabulary.h"

namespace featherparse::segmenter {

/// The words that a segmenter knows, in classes that training chose. Each class is one name, which has its words
/// between spaces: in plain lower case, or abbreviations as they are written, with their full stop.
class WordClasses {
 public:
  explicit WordClasses(const Names& classes = {}) : end_(kFirstNamedSymbol + classes.size()) {
    Names words;
    for (size_t i = 0; i < classes.size(); i++) {
      for (const std::string_view word : split(classes[i], ' ')) words.emplace_back(word);
      symbols_.resize(words.size(), static_cast<int32_t>(kFirstNamedSymbol + i));
    }
    words_ = Vocabulary(std::move(words));
  }

  size_t end() const { return end_; }
  bool has(std::string_view key) const { return symbolOf(key, kUnknownSymbol) != kUnknownSymbol; }

  /// Of an atom alone, and before a full stop. An abbreviation matches as written, with a first capital or in capitals.
  std::array<int32_t, 2> symbolsOf(std::string_view atom) const {
    if (symbols_.empty()) return {kUnknownSymbol, kUnknownSymbol};
    const std::string written = plain(atom), lower = lowercased(written);
    const int32_t alone = symbolOf(lower, kUnknownSymbol), dotted = symbolOf(lower + '.', alone);
    if (written == lower) return {alone, dotted};
    return {alone, symbolOf(written + '.', symbolOf(capitalised(lower) + '.', dotted))};
  }

 private:
  int32_t symbolOf(std::string_view key, int32_t otherwise) const {
    const int32_t id = words_.find(key);
    return id == Vocabulary::kMissing ? otherwise : symbols_[static_cast<size_t>(id)];
  }

  size_t end_;
  Vocabulary words_;
  std::vector<int32_t> symbols_;
};

}  // namespace featherparse::segmenter
