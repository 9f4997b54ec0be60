#include "stages/segmenter/user_words.h"

#include <algorithm>
#include <stdexcept>

#include "text/characters/spelling.h"
#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

/// Matching may take this many steps at every atom of a text.
constexpr size_t kMaxAtoms = 600;

uint64_t extend(uint64_t hash, std::string_view text, const std::vector<Atom>& atoms, size_t index, bool isFirst) {
  const bool afterSpace = !isFirst && atoms[index - 1].gap != Gap::kNone;
  return hashOf(plain(atoms[index].in(text)), 0, mixHash(hash, afterSpace));
}

/// Whether the atom and the next are letters and digits of one word.
bool runsOn(std::string_view text, const std::vector<Atom>& atoms, size_t index) {
  const auto isWordLike = [&](size_t at) {
    const Kind kind = kindOf(nextPoint(text, at));
    return kind == Kind::kDigit || (isLetter(kind) && kind != Kind::kUnspaced);
  };
  return atoms[index].gap == Gap::kNone && isWordLike(atoms[index].start) && isWordLike(atoms[index + 1].start);
}

}  // namespace

UserWords::UserWords(const Names& words, const Names& abbreviations) {
  for (const auto& [list, role] : {std::pair(&words, Role::kWord), std::pair(&abbreviations, Role::kAbbreviation)}) {
    for (const std::string& word : *list) {
      for (const std::string& spelling : {word, capitalised(word), uppercased(word)}) {
        // Some models find names, and some do not.
        for (const bool findsNames : {false, true}) add(spelling, role, findsNames);
      }
    }
  }
}

void UserWords::add(std::string_view word, Role role, bool findsNames) {
  std::vector<Atom> atoms;
  findAtoms(atoms, word, findsNames);
  if (atoms.size() > kMaxAtoms) throw std::invalid_argument("a whole word or abbreviation is too long");
  uint64_t hash = 0;
  for (size_t i = 0; i < atoms.size(); i++) {
    hash = extend(hash, word, atoms, i, i == 0);
    prefixes_[hash] = std::max(prefixes_[hash], i + 1 == atoms.size() ? role : Role::kPrefix);
  }
}

UserWords::Match UserWords::match(std::string_view text, const std::vector<Atom>& atoms, size_t first) const {
  Match longest;
  if (first > 0 && runsOn(text, atoms, first - 1)) return longest;
  uint64_t hash = 0;
  for (size_t i = first; i == first || atoms[i - 1].gap <= Gap::kSpace; i++) {
    hash = extend(hash, text, atoms, i, i == first);
    const auto found = prefixes_.find(hash);
    if (found == prefixes_.end()) break;
    if (found->second != Role::kPrefix && !runsOn(text, atoms, i))
      longest = {i - first + 1, found->second == Role::kAbbreviation};
  }
  return longest;
}

}  // namespace featherparse::segmenter
