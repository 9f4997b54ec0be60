#include "stages/tagger/model.h"

#include "text/characters/unicode.h"

namespace featherparse::tagger {

std::string traitOf(Attribute attribute, std::string_view form, std::string_view key, const Lexicon& lexicon) {
  if (attribute == kPossibleTags) return lexicon.possibleTags(lowercased(plain(form)));
  if (attribute == kShape) return shapeOf(form);
  return std::string(attribute < kSuffix1 ? firstPoints(key, attribute - kPrefix1 + 1)
                                          : lastPoints(key, attribute - kSuffix1 + 1));
}

Model::Model(Layout layout, const NameLists& names)
    : layout_(std::move(layout)),
      features_(layout_.features, kAttributeNames),
      forms_(spellingIn(names), namesIn(names, "form")),
      lexicon_(names),
      tags_(tagsIn(names)) {
  for (size_t i = 0; i < traits_.size(); i++) {
    const std::string table(kAttributeNames[kShape + i]);
    if (kShape + i == kPossibleTags && !layout_.reads(table)) continue;
    traits_[i] = Vocabulary(namesIn(names, table), kFirstNamedSymbol);
  }
  std::map<std::string_view, size_t> uposNumbers;
  for (const std::string& name : tags_.names()) {
    const size_t upos = uposNumbers.emplace(split(name, '\t')[0], uposNumbers.size()).first->second;
    tagsByUpos_.resize(uposNumbers.size());
    tagsByUpos_[upos].push_back(kFirstNamedSymbol + static_cast<int32_t>(places_.size()));
    places_.push_back({upos, tagsByUpos_[upos].size() - 1});
  }
}

NetworkShape Model::shape() const {
  std::map<std::string, size_t> counts = {{"form", forms_.vocabulary().end()}, {"tag", tags_.end()}};
  for (size_t i = 0; i < traits_.size(); i++) counts[std::string(kAttributeNames[kShape + i])] = traits_[i].end();
  std::vector<NetworkShape::Head> heads = {{"upos", uposCount()}};
  for (size_t upos = 0; upos < uposCount(); upos++)
    heads.push_back({"tag." + std::to_string(upos), tagsOf(upos).size()});
  return layout_.shape(counts, std::move(heads));
}

int32_t Model::standIn(const std::string& table, const Model& larger, int32_t symbol) const {
  if (table == "form") return forms_.standIn(larger.forms_.vocabulary().name(symbol));
  if (table != "tag" || larger.placeOf(symbol).upos >= uposCount()) return kUnknownSymbol;
  return tagsOf(larger.placeOf(symbol).upos)[0];
}

Record Model::recordOf(std::string_view form) const {
  const std::string key = formKey(form, forms_.spelling());
  Record record{forms_.foldedSymbol(key)};
  for (size_t i = 0; i < traits_.size(); i++) {
    const auto attribute = static_cast<Attribute>(kShape + i);
    record[attribute] = traits_[i].names().empty()
                            ? kUnknownSymbol
                            : traits_[i].find(traitOf(attribute, form, key, lexicon_), kUnknownSymbol);
  }
  return record;
}

}  // namespace featherparse::tagger
