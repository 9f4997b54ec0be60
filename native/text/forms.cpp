#include "text/forms.h"

#include <algorithm>
#include <array>

#include "text/characters/letter_case.h"

namespace featherparse {
namespace {

/// Forms seen at most this often are like the ones that a model will not know.
constexpr size_t kRareCount = 3;
/// A suffix gets a symbol if it ends this many rare forms.
constexpr size_t kLeastSharing = 8;
constexpr size_t kMaxPrefix = 5;

bool isLetterlessNumber(std::string_view form) {
  size_t at = 0;
  if (form.empty() || kindOf(nextPoint(form, at)) != Kind::kDigit) return false;
  while (at < form.size()) {
    if (isLetter(kindOf(nextPoint(form, at)))) return false;
  }
  return true;
}

/// Calls `visit` with the marked name of each suffix, from the shortest.
template <class Visit>
void forEachSuffix(std::string_view key, Visit visit) {
  std::string name;
  for (size_t length = 1, previous = 0; length <= Forms::kMaxSuffix && previous < key.size(); length++) {
    const std::string_view suffix = lastPoints(key, length);
    previous = suffix.size();
    visit(name.assign(1, Forms::kSuffixMark).append(suffix));
  }
}

Names affixesOf(const std::string& name) {
  const bool isSuffix = !name.empty() && name[0] == Forms::kSuffixMark;
  Names affixes;
  forEachSuffix(std::string_view(name).substr(isSuffix), [&](const std::string& suffix) { affixes.push_back(suffix); });
  if (isSuffix) {
    // The empty suffix is what all unknown words share.
    affixes.emplace_back(1, Forms::kSuffixMark);
    return affixes;
  }
  for (size_t length = 3; length <= kMaxPrefix; length += 2) affixes.emplace_back(firstPoints(name, length));
  return affixes;
}

}  // namespace

std::string formKey(std::string_view form, Spelling spelling) {
  if (spelling == Spelling::kExact) return std::string(form);
  const bool differs = spelling == Spelling::kTurkic && (form.find('I') != form.npos || form.find("İ") != form.npos);
  return differs ? folded(LetterCase{true}.lowered(plain(form))) : folded(form);
}

int32_t Forms::symbol(std::string_view form) const {
  if (spelling_ == Spelling::kExact) return exactSymbol(form);
  return foldedSymbol(formKey(form, spelling_));
}

int32_t Forms::foldedSymbol(std::string_view key) const {
  const int32_t known = vocabulary_.find(key);
  return known == Vocabulary::kMissing ? suffixSymbol(key) : known;
}

int32_t Forms::suffixSymbol(std::string_view key) const {
  // The key's end with room for the mark before it, so that no suffix is copied.
  std::array<char, 1 + 4 * kMaxSuffix + 8> name{};
  const std::string_view end = lastPoints(key.substr(key.size() - std::min(key.size(), 4 * kMaxSuffix)), kMaxSuffix);
  std::copy(end.begin(), end.end(), name.begin() + 1);
  for (size_t at = 0; at < end.size(); nextPoint(end, at)) {
    name[at] = kSuffixMark;
    const int32_t symbol = vocabulary_.findHash(hashOf({&name[at], end.size() - at + 1}, name.size() - at));
    if (symbol != Vocabulary::kMissing) return symbol;
  }
  return kUnknownSymbol;
}

int32_t Forms::standIn(std::string_view name) const {
  return spelling_ == Spelling::kExact ? exactSymbol(name) : suffixSymbol(name.substr(name.starts_with(kSuffixMark)));
}

int32_t Forms::exactSymbol(std::string_view form) const {
  if (const int32_t known = vocabulary_.find(form); known != Vocabulary::kMissing) return known;
  const std::string first(firstPoints(form, 1));
  int32_t symbol = isLetterlessNumber(form) ? vocabulary_.find(first, kUnknownSymbol) : kUnknownSymbol;
  symbol = vocabulary_.find(lowercased(form), symbol);
  return vocabulary_.find(first + lowercased(form.substr(first.size())), symbol);
}

Forms chooseForms(Spelling spelling, const Counts& counts, size_t leastCount) {
  if (spelling == Spelling::kExact) return {spelling, commonest(counts, leastCount)};

  Counts suffixes;
  for (const auto& [form, count] : counts) {
    if (count <= kRareCount) forEachSuffix(form, [&](const std::string& suffix) { suffixes[suffix]++; });
  }
  // A suffix is ranked by how many of the forms that are left out fall back on it.
  const Forms fallbacks(spelling, commonest(suffixes, kLeastSharing));
  Counts uses;
  for (const std::string& suffix : fallbacks.vocabulary().names()) uses[suffix] = 1;
  for (const auto& [form, count] : counts) {
    if (count >= leastCount) {
      uses[form] = count;
    } else if (const int32_t symbol = fallbacks.suffixSymbol(form); symbol != kUnknownSymbol) {
      uses[fallbacks.vocabulary().name(symbol)] += count;
    }
  }
  return {spelling, commonest(uses)};
}

std::vector<std::vector<int32_t>> sharedAffixes(const Forms& forms) {
  if (forms.spelling() == Spelling::kExact) return {};
  std::vector<Names> affixes(kFirstNamedSymbol);
  affixes[kUnknownSymbol] = affixesOf(std::string(1, Forms::kSuffixMark));
  for (const std::string& name : forms.vocabulary().names()) affixes.push_back(affixesOf(name));
  return sharedParts(affixes, 3);
}

}  // namespace featherparse
