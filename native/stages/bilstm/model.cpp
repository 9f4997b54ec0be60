#include "stages/bilstm/model.h"

#include "kernels/kernels.h"
#include "nn/core/network.h"
#include "stages/tagger/columns.h"
#include "text/characters/spelling.h"
#include "text/characters/unicode.h"

namespace featherparse::bilstm {
namespace {

const Settings& checked(const Settings& settings) {
  checkSize(settings.layers, 16, "the number of layers");
  checkSize(settings.nodes, 8192, "the number of nodes", 2);
  checkSize(settings.wordSize, 1024, "the size of a word's vector");
  checkSize(settings.characterSize, 1024, "the size of a character's vector");
  checkSize(settings.spellingSize, 1024, "the size of a spelling's vector", 2);
  checkSize(settings.arcSize, 4096, "the size of the arc layer");
  checkSize(settings.labelSize, 1024, "the size of the label layer", kWordBlock);
  if (settings.tagSize > 0) checkSize(settings.tagSize, 4096, "the size of the tag layer");
  return settings;
}

}  // namespace

Names charactersOf(std::string_view form, Decoder decoder, const Lexicon& lexicon) {
  const size_t most = decoder == Decoder::kPointer ? 45 : 20;
  const std::string text = plain(form);
  Names characters;
  for (size_t at = 0; at < text.size() && characters.size() < most;) {
    const size_t start = at;
    nextPoint(text, at);
    characters.push_back(text.substr(start, at - start));
  }
  if (std::string tags = lexicon.possibleTags(lowercased(text)); !tags.empty()) characters.push_back(std::move(tags));
  return characters;
}

Model::Model(const Settings& settings, const NameLists& names)
    : settings_(checked(settings)),
      forms_(namesIn(names, "form"), kFirstNamedSymbol),
      characters_(namesIn(names, "character"), kFirstNamedSymbol),
      lexicon_(names),
      labels_(namesIn(names, "label")) {
  constexpr size_t kMaxLabels = 1 << 10, kMaxClasses = 1 << 16;
  checkLabels(labels_.names());
  checkSize(labels_.end(), kMaxLabels, "the number of relations");
  // Each word has this many floats while its relation is scored.
  checkSize(labels_.end() * settings.labelSize, 1 << 18, "the number of relations times the size of the label layer");
  if (settings.decoder == Decoder::kLabelling) {
    brackets_ = Vocabulary(namesIn(names, "bracket"));
    checkSize(brackets_.end(), kMaxClasses, "the number of bracket labels");
  }
  if (settings.tagSize > 0) {
    tags_ = tagger::tagsIn(names);
    checkSize(tags_.names().size(), kMaxClasses, "the number of tags");
  }
}

int32_t Model::formSymbol(std::string_view form) const { return forms_.find(folded(form), kUnknownSymbol); }

std::vector<int32_t> Model::spell(std::string_view form) const {
  std::vector<int32_t> symbols;
  for (const std::string& character : charactersOf(form, settings_.decoder, lexicon_)) {
    symbols.push_back(characters_.find(character, kUnknownSymbol));
  }
  if (symbols.empty()) symbols.push_back(kUnknownSymbol);
  return symbols;
}

}  // namespace featherparse::bilstm
