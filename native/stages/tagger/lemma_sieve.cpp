#include "stages/tagger/lemma_sieve.h"

namespace featherparse::tagger {
namespace {

/// Without all that `Lemmatiser::recased` can change, and vowel marks. It goes by characters, so it may be applied to a
/// word's parts.
std::string caseless(std::string_view text) {
  const bool isAscii = std::ranges::none_of(text, [](char byte) { return (byte & 0x80) != 0; });
  std::string result = isAscii ? lowercased(text) : lowercased(uppercased(lowercased(Lemmatiser::unvowelled(text))));
  std::erase(result, ',');
  return result;
}

}  // namespace

std::string LemmaSieve::sift(const Lemmatiser& lemmatiser, const Batch& batch, const Names& lemmas) {
  if (lemmas != lemmas_) seek(lemmatiser, lemmas);
  std::string marks(batch.sentenceCount(), 0);
  for (size_t sentence = 0; sentence < marks.size(); sentence++) {
    for (size_t word = batch.firstWord(sentence); word < batch.sentenceStarts[sentence + 1]; word++) {
      const Span form = batch.forms[word];
      if (known_.get(batch.hash(form), [&] { return passes(lemmatiser, batch[form]); })) marks[sentence] = 1;
    }
  }
  return marks;
}

void LemmaSieve::seek(const Lemmatiser& lemmatiser, const Names& lemmas) {
  *this = {};
  for (const std::string& lemma : lemmas) sought_.insert(caseless(lemma));
  sources_ = sought_;
  for (const Dictionary* listed : {&lemmatiser.overrides_, &lemmatiser.exceptions_}) {
    for (size_t i = 0; i < listed->values().size(); i++) {
      const std::string& key = listed->keys()[i];
      if (sought_.contains(caseless(listed->values()[i]))) sources_.insert(caseless(key.substr(key.find('\t') + 1)));
    }
  }
  const Names& rules = lemmatiser.rules_.values();
  for (const std::string_view scripts : std::unordered_set<std::string_view>(rules.begin(), rules.end())) {
    const std::string text = caseless(scripts);
    const auto parts = split(text, '\t');
    for (size_t i = 0; i + 4 <= parts.size(); i += 4) {
      const std::string_view newStart = parts[i + 1], newEnd = parts[i + 3];
      for (const std::string& lemma : sought_) {
        const size_t added = newStart.size() + newEnd.size();
        if (lemma.size() < added || !lemma.starts_with(newStart) || !lemma.ends_with(newEnd)) continue;
        sources_.insert(
            std::string(parts[i]).append(lemma, newStart.size(), lemma.size() - added).append(parts[i + 2]));
      }
    }
  }
  lemmas_ = lemmas;
}

bool LemmaSieve::passes(const Lemmatiser& lemmatiser, std::string_view form) const {
  const std::string lower = lemmatiser.lowered(plain(form));
  const auto gives = [&](size_t tail) {
    return std::ranges::any_of(
        lemmatiser.lexicon_.analyses(std::string_view(lower).substr(tail)),
        [&](const auto& analysis) { return sought_.contains(caseless(lower.substr(0, tail) + analysis.lemma)); });
  };
  const size_t tail = lower.rfind('-') + 1;
  return sources_.contains(caseless(lower)) || gives(0) || (tail > 1 && gives(tail));
}

}  // namespace featherparse::tagger
