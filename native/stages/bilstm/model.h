// What training and parsing must agree on for the BiLSTM parsers: their sizes and their symbols.
#pragma once

#include "stages/labels.h"
#include "text/lexicon.h"
#include "text/symbols.h"

namespace featherparse::bilstm {

/// The longest sentence. Its arc scores take 16 MB, and the time to choose among them is quadratic too.
inline constexpr size_t kMaxWords = 2000;

enum class Decoder { kBiaffine, kLabelling, kPointer };

struct Settings {
  Decoder decoder = Decoder::kBiaffine;
  size_t layers = 2;
  /// Of both directions together.
  size_t nodes = 400;
  size_t wordSize = 100;
  size_t characterSize = 32;
  /// Of the vector made from a word's characters.
  size_t spellingSize = 100;
  /// Of the MLPs for arcs, or for brackets.
  size_t arcSize = 512;
  /// A multiple of kWordBlock.
  size_t labelSize = 128;
  /// Of the MLP for tags. At zero the model predicts none.
  size_t tagSize = 0;
};

/// A word's characters as a model of this kind reads them: composed, cased, and only the first few. The tags that
/// the lexicon allows it follow as one more.
Names charactersOf(std::string_view form, Decoder decoder, const Lexicon& lexicon);

class Model {
 public:
  /// `names` has the lists form, character and label; bracket for sequence labelling; and tag if it predicts tags.
  /// Throws if the parts do not fit together.
  Model(const Settings& settings, const NameLists& names);

  const Settings& settings() const { return settings_; }
  const Vocabulary& forms() const { return forms_; }
  const Vocabulary& characters() const { return characters_; }
  const Vocabulary& labels() const { return labels_; }
  const Vocabulary& brackets() const { return brackets_; }
  const Vocabulary& tags() const { return tags_; }

  int32_t formSymbol(std::string_view form) const;
  /// One symbol at least.
  std::vector<int32_t> spell(std::string_view form) const;

 private:
  Settings settings_;
  Vocabulary forms_;
  Vocabulary characters_;
  Lexicon lexicon_;
  Vocabulary labels_;
  Vocabulary brackets_;
  Vocabulary tags_;
};

}  // namespace featherparse::bilstm
