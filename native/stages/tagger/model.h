// What training and tagging must agree on: the symbols, the features and the network's shape.
#pragma once

#include "nn/lookup/layout.h"
#include "stages/tagger/columns.h"
#include "text/forms.h"
#include "text/window.h"

namespace featherparse::tagger {

/// All but the tag come from the word's spelling and the lexicon. The tag is known only for the words already passed.
enum Attribute : size_t {
  kForm,
  kTag,
  kShape,
  kPrefix1,
  kPrefix2,
  kPrefix3,
  kSuffix1,
  kSuffix2,
  kSuffix3,
  kSuffix4,
  kPossibleTags,
  kAttributeCount
};
inline constexpr std::array<std::string_view, kAttributeCount> kAttributeNames = {
    "form",    "tag",     "shape",   "prefix1", "prefix2",     "prefix3",
    "suffix1", "suffix2", "suffix3", "suffix4", "possibleTags"};

using Features = Window<kAttributeCount>;
using Record = Features::Record;

/// What a word has for an attribute from kShape on.
std::string traitOf(Attribute attribute, std::string_view form, std::string_view key, const Lexicon& lexicon);

/// The first head scores the UPOS, and then that
/// UPOS's own head scores its tags, so a large tag set costs little time.
class Model {
 public:
  static constexpr size_t kUposHead = 0;
  static constexpr size_t headOf(size_t upos) { return 1 + upos; }

  struct Place {
    size_t upos;
    size_t index;
  };

  /// `names` has a list for each attribute. Throws if the parts do not fit together.
  Model(Layout layout, const NameLists& names);

  const Layout& settings() const { return layout_; }
  const Features& features() const { return features_; }
  const Forms& forms() const { return forms_; }
  const Vocabulary& tags() const { return tags_; }
  const Vocabulary& possibleTags() const { return traits_[kPossibleTags - kShape]; }
  NetworkShape shape() const;
  int32_t standIn(const std::string& table, const Model& larger, int32_t symbol) const;

  Record recordOf(std::string_view form) const;

  size_t uposCount() const { return tagsByUpos_.size(); }
  const std::vector<int32_t>& tagsOf(size_t upos) const { return tagsByUpos_[upos]; }
  Place placeOf(int32_t tag) const { return places_[static_cast<size_t>(tag - kFirstNamedSymbol)]; }

 private:
  Layout layout_;
  Features features_;
  Forms forms_;
  Lexicon lexicon_;
  Vocabulary tags_;
  std::array<Vocabulary, kAttributeCount - kShape> traits_;
  std::vector<std::vector<int32_t>> tagsByUpos_;
  std::vector<Place> places_;
};

}  // namespace featherparse::tagger
