#include "stages/enhancer/markers.h"

#include "text/characters/spelling.h"
#include "text/characters/unicode.h"

namespace featherparse::enhancing {
namespace {

constexpr size_t kMaxMarkerBytes = 64;

/// Words of letters without capitals, with single underscores between them.
bool fitsLabel(std::string_view marker) {
  bool isInWord = false;
  for (size_t at = 0; at < marker.size();) {
    const char32_t point = nextPoint(marker, at);
    const Kind kind = kindOf(point);
    if (point == '_' ? !isInWord : kind == Kind::kUpper || !(isLetter(kind) || kind == Kind::kMark)) return false;
    isInWord = point != '_';
  }
  return isInWord;
}

std::string_view spelledOut(std::string_view sign) {
  if (sign == "vs" || sign == "vs.") return "versus";
  return sign == "&" ? "and" : sign == "/" ? "slash" : sign == "+" ? "plus" : sign == "@" ? "at" : sign;
}

}  // namespace

std::string markerAt(const BasicTree& tree, const Language& language, int32_t word, Relations relation) {
  const Vocabulary& listed = relation == kConj    ? language.ofConjuncts
                             : relation == kAdvcl ? language.ofAdverbialClauses
                             : relation == kAcl   ? language.ofNounClauses
                                                  : language.ofNominals;
  const auto fits = [&](std::string_view marker) {
    if (!language.listsMarkers()) return marker.size() <= kMaxMarkerBytes && fitsLabel(marker);
    return listed.find(marker) >= 0 || (relation == kNmod && language.ofNounModifiers.find(marker) >= 0);
  };
  const std::string_view written = tree.column(word, Column::kForm);
  if (written.size() > kMaxMarkerBytes) return {};
  // "And/or" is a coordination.
  const Relations parts = relation == kConj ? kFixed | kConj : kFixed;
  if (tree[word].has & parts) {
    std::string phrase = lowercased(written);
    for (int32_t part = tree.child(word, parts); part && phrase.size() <= kMaxMarkerBytes;
         part = tree.sister(part, parts)) {
      phrase.append(1, '_').append(lowercased(tree.column(part, Column::kForm)));
    }
    if (fits(phrase)) return phrase;
  }
  // The form comes first, since "including" has the lemma "include".
  if (language.listsMarkers()) {
    if (fits(written)) return std::string(written);
    if (std::string form(spelledOut(lowercased(written))); fits(form)) return form;
  }
  std::string lemma = tree.lemma(word);
  return fits(lemma) ? lemma : std::string();
}

}  // namespace featherparse::enhancing
