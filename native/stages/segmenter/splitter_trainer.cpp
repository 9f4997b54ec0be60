#include "stages/segmenter/splitter_trainer.h"

#include <algorithm>

#include "stages/segmenter/splitter.h"
#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

/// An ending or a start becomes a rule if this many different tokens split alike there.
constexpr size_t kLeastTokens = 2;

/// A token seen split fewer times may be an ordinary word that was once mistyped, like "wits" for "wit's".
constexpr size_t kLeastCertain = 3;

/// For each key, the counts of its flags and words.
using Votes = std::map<std::string, Counts>;

std::string outcome(bool isMultiword, const Names& words) {
  std::string text(isMultiword, 'm');
  for (const std::string& word : words) text.append(1, '\t').append(word);
  return text;
}

void voteOnEnding(Votes& votes, const std::string& key, Names words, bool isMultiword) {
  size_t stem = 0;
  for (size_t a = 0, b = 0; a < key.size() && b < words[0].size() && nextPoint(key, a) == nextPoint(words[0], b);)
    stem = a;
  if (stem == 0 || stem == key.size()) return;
  words[0].erase(0, stem);
  votes['\t' + key.substr(stem)][outcome(isMultiword, words)]++;
}

void voteOnStart(Votes& votes, const std::string& key, Names words, bool isMultiword) {
  if (key.size() <= words.back().size() || !key.ends_with(words.back())) return;
  const std::string start = key.substr(0, key.size() - words.back().size());
  words.back().clear();
  votes[start + '\t'][outcome(isMultiword, words)]++;
}

/// Whether the token is only letters, which its words spell.
bool couldBeOneWord(const std::string& key, std::string outcome) {
  for (size_t at = 0; at < key.size();) {
    const Kind kind = kindOf(nextPoint(key, at));
    if (!isLetter(kind) && kind != Kind::kMark) return false;
  }
  outcome.erase(0, outcome.find('\t'));
  std::erase(outcome, '\t');
  return outcome == key;
}

}  // namespace

Names learnSplits(const std::vector<SplitExample>& examples, const Names& known) {
  Votes votes;
  Counts whole;
  for (const auto& [token, words, isMultiword] : examples) {
    const std::string key = Splitter::keyOf(token);
    Names keys;
    for (const std::string& word : words) keys.push_back(Splitter::keyOf(word));
    if (keys.size() < 2 || key.empty() || std::count(keys.begin(), keys.end(), "") > 0) {
      whole[key]++;
    } else if (votes[key][outcome(isMultiword, keys)]++ == 0) {
      voteOnEnding(votes, key, keys, isMultiword);
      voteOnStart(votes, key, keys, isMultiword);
    }
  }

  const Dictionary knownRules(known);
  Names rules;
  for (const auto& [key, counts] : votes) {
    const bool isAffix = key.find('\t') != key.npos;
    const Names outcomes = commonest(counts, isAffix ? kLeastTokens : 1);
    if (outcomes.empty()) continue;
    std::string text = outcomes[0];
    const size_t count = counts.at(text);
    const bool isSupported = count >= kLeastCertain || (known.empty() && !couldBeOneWord(key, text));
    const std::string middle =
        std::string(!isAffix && isSupported && !whole.contains(key), '!').append(1, '\t').append(std::to_string(count));
    // Of two rules for one key the first counts, so a doubtful one must not hide what the model knew.
    if (!isSupported && knownRules.find(key)) continue;
    std::string rule = Dictionary::entry(key, text.insert(text.find('\t'), middle));
    if (Splitter::isSound(rule)) rules.push_back(std::move(rule));
  }
  for (std::string rule : known) {
    const size_t feed = rule.find('\n'), flag = rule.find('\t', feed) - 1;
    if (flag < rule.size() && rule[flag] == '!' && whole.contains(rule.substr(0, feed))) rule.erase(flag, 1);
    rules.push_back(std::move(rule));
  }
  return rules;
}

}  // namespace featherparse::segmenter
