#include "models/bilstm/model.h"

#include "kernels/kernels.h"
#include "models/tagger/columns.h"
#include "text/spelling.h"
#include "text/unicode.h"

namespace featherparse::bilstm {
namespace {

void checkSize(size_t size, size_t multiple, size_t most, const std::string& what) {
  if (size > 0 && size <= most && size % multiple == 0) return;
  throw std::invalid_argument(what + " must be from " + std::to_string(multiple) + " to " + std::to_string(most) +
                              (multiple > 1 ? ", and a multiple of " + std::to_string(multiple) : ""));
}

const Settings& checked(const Settings& settings) {
  checkSize(settings.layers, 1, 16, "the number of layers");
  checkSize(settings.nodes, 2, 8192, "the number of nodes");
  checkSize(settings.wordSize, 1, 1024, "the size of a word's vector");
  checkSize(settings.characterSize, 1, 1024, "the size of a character's vector");
  checkSize(settings.spellingSize, 2, 1024, "the size of a spelling's vector");
  checkSize(settings.arcSize, 1, 4096, "the size of the arc layer");
  checkSize(settings.labelSize, kWordBlock, 1024, "the size of the label layer");
  if (settings.tagSize > 0) checkSize(settings.tagSize, 1, 4096, "the size of the tag layer");
  return settings;
}

}  // namespace

Names charactersOf(std::string_view form, Decoder decoder) {
  const size_t most = decoder == Decoder::kPointer ? 45 : 20;
  const std::string text = plain(form);
  Names characters;
  for (size_t at = 0; at < text.size() && characters.size() < most;) {
    const size_t start = at;
    nextPoint(text, at);
    characters.push_back(text.substr(start, at - start));
  }
  return characters;
}

Model::Model(const Settings& settings, const NameLists& names)
    : settings_(checked(settings)),
      forms_(namesIn(names, "form"), kFirstNamedSymbol),
      characters_(namesIn(names, "character"), kFirstNamedSymbol),
      labels_(namesIn(names, "label")) {
  constexpr size_t kMaxLabels = 1 << 10, kMaxClasses = 1 << 16;
  checkLabels(labels_.names());
  checkSize(labels_.end(), 1, kMaxLabels, "the number of relations");
  if (settings.decoder == Decoder::kLabelling) {
    brackets_ = Vocabulary(namesIn(names, "bracket"));
    checkSize(brackets_.end(), 1, kMaxClasses, "the number of bracket labels");
  }
  if (settings.tagSize > 0) {
    tags_ = tagger::tagsIn(names);
    checkSize(tags_.names().size(), 1, kMaxClasses, "the number of tags");
  }
}

int32_t Model::formSymbol(std::string_view form) const { return forms_.find(folded(form), kUnknownSymbol); }

std::vector<int32_t> Model::spell(std::string_view form) const {
  std::vector<int32_t> symbols;
  for (const std::string& character : charactersOf(form, settings_.decoder)) {
    symbols.push_back(characters_.find(character, kUnknownSymbol));
  }
  if (symbols.empty()) symbols.push_back(kUnknownSymbol);
  return symbols;
}

}  // namespace featherparse::bilstm
