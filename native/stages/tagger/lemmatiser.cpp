#include "stages/tagger/lemmatiser.h"

#include <algorithm>
#include <tuple>

#include "batch/column.h"
#include "text/characters/addresses.h"
#include "text/characters/unicode.h"
#include "text/edit_script.h"

namespace featherparse::tagger {
namespace {

/// The bytes of a word that an edit must keep, unless it gives a known lemma.
constexpr size_t kLeastStem = 3;

template <size_t kCount>
const std::string* findFirst(const Dictionary& dictionary, const std::array<std::string, kCount>& keys) {
  for (const std::string& key : keys) {
    if (const std::string* found = dictionary.find(key)) return found;
  }
  return nullptr;
}

/// The features that the two share, less twice those to which they give different values.
int agreement(std::string_view some, std::string_view others) {
  int score = 0;
  for (size_t at = 0, end = 0; at < some.size(); at = end + 1) {
    end = std::min(some.find('|', at), some.size());
    const std::string_view feature = some.substr(at, end - at), name = feature.substr(0, feature.find('=') + 1);
    if (!name.empty() && others.find(name) != others.npos) score += others.find(feature) != others.npos ? 1 : -2;
  }
  return score;
}

/// Drops each comma between a digit and three more.
std::string withoutDigitGroups(std::string text) {
  constexpr std::string_view kDigits = "0123456789";
  for (size_t at = 0; (at = text.find(',', at + 1)) != text.npos;) {
    const size_t end = std::min(text.find_first_not_of(kDigits, at + 1), text.size());
    if (end == at + 4 && kDigits.find(text[at - 1]) != text.npos) text.erase(at, 1);
  }
  return text;
}

/// Reads the script at `at` in a rule, and moves past it.
EditScript scriptAt(std::string_view scripts, size_t& at) {
  const auto part = [&] {
    const size_t start = at;
    while (at < scripts.size() && scripts[at] != '\t') at++;
    return scripts.substr(start, at++ - start);
  };
  return {part(), part(), part(), part()};
}

/// A lexicon need not tell auxiliaries from verbs.
bool isOfUpos(const Lexicon::Analysis& analysis, std::string_view upos) {
  return analysis.upos() == upos || (upos == "AUX" && analysis.upos() == "VERB");
}

}  // namespace

Lemmatiser::Lemmatiser(const NameLists& names, Dictionary overrides)
    : hasLemmas_(!namesIn(names, "lemma").empty()),
      isOfFormat1_(!names.contains("lemmaFormat")),
      letterCase_(letterCaseIn(names)),
      overrides_(std::move(overrides)),
      lexicon_(names),
      rules_(namesIn(names, "lemmaRule")),
      sources_(isOfFormat1_ ? Names() : namesIn(names, "lemmaSource")),
      cases_(namesIn(names, "lemmaCase")),
      exceptions_(namesIn(names, "lemmaException")),
      vowels_(names.contains("lemmaVowels") ? names.at("lemmaVowels") : Names()),
      lemmas_(namesIn(names, "lemma")) {
  for (const std::string& lemma : exceptions_.values()) checkColumn(lemma, "a lemma");
  for (const std::string& lemma : vowels_.values()) checkColumn(lemma, "a lemma");
  for (const std::string& scripts : rules_.values()) {
    const bool sound = scripts.size() <= kMaxColumnBytes && scripts.find('\r') == scripts.npos &&
                       std::count(scripts.begin(), scripts.end(), '\t') % 4 == 3;
    if (!sound) throw std::invalid_argument("a rule for lemmas is malformed");
  }
  for (const std::string& how : cases_.values()) {
    if (std::ranges::find(kCases, how) == kCases.end()) {
      throw std::invalid_argument("a rule for the capitals of lemmas is malformed");
    }
  }
}

std::string Lemmatiser::lemma(std::string_view form, const LemmaTags& tags) const {
  const std::string word = plain(form);
  const Casing casing = casingOf(word);
  const std::string lower = casing == Casing::kLower ? word : lowered(word);
  if (!overrides_.values().empty()) {
    const std::array keys = {key(tags.upos, word), key("", word), key(tags.upos, lower), key("", lower)};
    if (const std::string* own = findFirst(overrides_, keys)) return *own;
  }
  if (!hasLemmas_ || word.empty()) return "_";
  if (findAddress(word, 0).end == word.size()) return word;
  const std::string* listed = exceptions_.find(key(tags.tag, word));
  if (!listed && casing != Casing::kLower) listed = exceptions_.find(key(tags.tag, lower));
  if (!listed) listed = exceptions_.find(key(tags.upos, lower));
  if (listed) return *listed;

  Finding finding = find(lower, tags);
  const std::string* how = findFirst(cases_, caseKeys(casing, tags, finding));
  return recased(std::move(finding.lemma), word, how ? std::string_view(*how) : kSameCase);
}

Lemmatiser::Finding Lemmatiser::find(const std::string& lower, const LemmaTags& tags) const {
  auto analysis = bestAnalysis(lower, tags);
  if (!analysis) return {byRules(lower, tags), {}};
  const bool isPlain = analysis->lemma == lower && isOfUpos(*analysis, tags.upos);
  const std::string* source = isPlain ? nullptr : findFirst(sources_, sourceKeys(lower, tags, *analysis));
  return {source && *source == kRules ? byRules(lower, tags) : analysis->lemma, std::move(analysis)};
}

std::optional<Lexicon::Analysis> Lemmatiser::bestAnalysis(const std::string& lower, const LemmaTags& tags) const {
  std::vector<Lexicon::Analysis> all = lexicon_.analyses(lower);
  if (const size_t tail = lower.rfind('-') + 1; all.empty() && tail > 1) {
    all = lexicon_.analyses(std::string_view(lower).substr(tail));
    std::erase_if(all, [&](const auto& analysis) { return analysis.upos() != tags.upos; });
    for (auto& analysis : all) analysis.lemma.insert(0, lower, 0, tail);
  }
  if (all.size() < 2) return all.empty() ? std::nullopt : std::optional(std::move(all[0]));
  // The tags may be wrong, so a feature that agrees counts as much as a lemma that is twice as common.
  const auto fit = [&](const Lexicon::Analysis& analysis) {
    const bool hasUpos = isOfUpos(analysis, tags.upos);
    const auto unknown = static_cast<int32_t>(std::min<size_t>(4 * lemmas_.end(), INT32_MAX));
    const auto rank = static_cast<uint64_t>(lemmas_.find(key(analysis.upos(), analysis.lemma), unknown)) + 8;
    const int score =
        (hasUpos ? 2 * agreement(analysis.feats(), tags.feats) : 0) - static_cast<int>(std::bit_width(rank * rank));
    return std::tuple(hasUpos, analysis.casing() == Casing::kLower, score, analysis.lemma == lower);
  };
  return *std::ranges::max_element(all, {}, fit);
}

std::array<std::string, 3> Lemmatiser::sourceKeys(std::string_view lower, const LemmaTags& tags,
                                                  const Lexicon::Analysis& analysis) {
  const auto [oldEnd, newEnd] = std::ranges::mismatch(lower, analysis.lemma);
  const uint64_t tag = hashOf(analysis.tag),
                 edit = hashOf({oldEnd, lower.end()}, 0, hashOf({newEnd, analysis.lemma.end()}, 0, tag));
  const auto keyOf = [&](uint64_t hash) { return key(tags.upos, std::to_string(static_cast<uint32_t>(hash))); };
  if (isOfUpos(analysis, tags.upos)) return {keyOf(edit)};
  // A name may look like any word. Other words that the lexicon has with another UPOS are likely to be mistagged.
  return {keyOf(edit), keyOf(tag), tags.upos == "PROPN" || tags.upos == "X" ? tags.upos : ""};
}

std::array<std::string, 2> Lemmatiser::caseKeys(Casing casing, const LemmaTags& tags, const Finding& finding) {
  const std::string general = key(tags.upos, std::to_string(static_cast<int>(casing)));
  const auto& analysis = finding.analysis;
  return {key(general, !analysis ? "none" : analysis->casing() == Casing::kLower ? "lower" : "capital"), general};
}

bool Lemmatiser::isLemma(const std::string& lower, const LemmaTags& tags) const {
  const auto isItself = [&](const auto& analysis) { return analysis.lemma == lower && isOfUpos(analysis, tags.upos); };
  const std::string name = key(tags.upos, lower);
  return lemmas_.find(name) != Vocabulary::kMissing || (!vowels_.keys().empty() && vowels_.find(name)) ||
         std::ranges::any_of(lexicon_.analyses(lower), isItself);
}

std::string Lemmatiser::unvowelled(std::string_view text) {
  if (text.find_first_of("\xd6\xd7\xd9") == text.npos) return std::string(text);
  std::string result;
  for (size_t at = 0; at < text.size();) {
    const char32_t point = nextPoint(text, at);
    const bool isVowel = (point >= 0x5b0 && point <= 0x5c7 && kindOf(point) == Kind::kMark) ||
                         (point >= 0x64b && point <= 0x652) || point == 0x670;
    if (!isVowel) appendPoint(result, point == U'ٱ' ? U'ا' : point);
  }
  return result;
}

std::string Lemmatiser::byRules(const std::string& lower, const LemmaTags& tags) const {
  if (vowels_.keys().empty()) return edited(lower, tags);
  const std::string bare = edited(unvowelled(lower), tags);
  const std::string* whole = vowels_.find(key(tags.upos, bare));
  return whole ? *whole : bare.empty() ? lower : bare;
}

std::string Lemmatiser::edited(const std::string& lower, const LemmaTags& tags) const {
  std::optional<std::string> first;
  for (const std::string* tag : {&tags.tag, &tags.upos}) {
    const std::string_view ending = lastPoints(lower, kMaxEnding);
    for (size_t at = 0;; nextPoint(ending, at)) {
      const std::string* scripts = rules_.find(key(*tag, ending.substr(at)));
      for (size_t next = 0; scripts && next < scripts->size();) {
        const EditScript script = scriptAt(*scripts, next);
        auto candidate = script.apply(lower);
        if (!candidate) continue;
        if (isLemma(*candidate, tags)) return *candidate;
        if (first) continue;
        const bool keepsStem = lower.size() - script.oldStart.size() - script.oldEnd.size() >= kLeastStem;
        first = keepsStem || isOfFormat1_ ? *candidate : lower;
      }
      if (at == ending.size()) break;
    }
    // An edit that gives no known lemma may be the wrong tag's, so the other tags of the UPOS get their turn.
    if (first && (isOfFormat1_ || first == lower)) break;
  }
  return first.value_or(lower);
}

std::string Lemmatiser::recased(std::string lemma, std::string_view word, std::string_view how) const {
  if (how == kLowerCase) return lemma;
  if (how == kUngrouped) return withoutDigitGroups(std::move(lemma));
  if (how == kTitleCase) return letterCase_.withCapital(lemma);
  // The word's own letters, as far as the lemma follows them.
  size_t inWord = 0, inLemma = 0;
  for (size_t w = 0, l = 0;
       w < word.size() && l < lemma.size() && letterCase_.lower(nextPoint(word, w)) == nextPoint(lemma, l);) {
    inWord = w;
    inLemma = l;
  }
  return lemma.replace(0, inLemma, word.substr(0, inWord));
}

}  // namespace featherparse::tagger
