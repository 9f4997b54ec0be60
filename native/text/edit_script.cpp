#include "text/edit_script.h"

#include "text/characters/unicode.h"

namespace featherparse {

std::optional<EditScript> EditScript::between(std::string_view word, std::string_view lemma) {
  // The search is cubic, and nothing this long inflects.
  constexpr size_t kMaxBytes = 128;
  if (word == lemma) return EditScript{};
  if (word.size() > kMaxBytes || lemma.size() > kMaxBytes) return std::nullopt;

  size_t longest = 0, inWord = 0, inLemma = 0;
  for (size_t w = 0; w < word.size(); nextPoint(word, w)) {
    for (size_t l = 0; l < lemma.size(); nextPoint(lemma, l)) {
      size_t length = 0;
      for (size_t a = w, b = l;
           a < word.size() && b < lemma.size() && nextPoint(word, a) == nextPoint(lemma, b) && a - w == b - l;) {
        length = a - w;
      }
      if (length > longest) longest = length, inWord = w, inLemma = l;
    }
  }
  if (longest == 0) return std::nullopt;
  // A short stem that the lemma only marks off, as in Korean's "꽃+에서", is still the part to keep.
  if (inWord > 0 && lemma.starts_with(word.substr(0, inWord)) && lemma[inWord] == '+')
    return EditScript{{}, {}, word.substr(inWord), lemma.substr(inWord)};
  return EditScript{word.substr(0, inWord), lemma.substr(0, inLemma), word.substr(inWord + longest),
                    lemma.substr(inLemma + longest)};
}

std::optional<std::string> EditScript::apply(std::string_view word) const {
  if (word.size() <= oldStart.size() + oldEnd.size() || !word.starts_with(oldStart) || !word.ends_with(oldEnd)) {
    return std::nullopt;
  }
  word.remove_prefix(oldStart.size());
  word.remove_suffix(oldEnd.size());
  std::string edited;
  edited.reserve(newStart.size() + word.size() + newEnd.size());
  edited.append(newStart).append(word).append(newEnd);
  return edited;
}

std::string EditScript::text() const {
  return std::string(oldStart).append(1, '\t').append(newStart).append(1, '\t').append(oldEnd).append(1, '\t').append(
      newEnd);
}

}  // namespace featherparse
