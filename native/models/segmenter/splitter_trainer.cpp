#include "models/segmenter/splitter_trainer.h"

#include <algorithm>

#include "models/segmenter/splitter.h"
#include "text/unicode.h"

namespace featherparse::segmenter {
namespace {

/// An ending or a start becomes a rule if this many different tokens split alike there.
constexpr size_t kLeastTokens = 2;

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

}  // namespace

Names learnSplits(const std::vector<SplitExample>& examples) {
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

  Names rules;
  for (const auto& [key, counts] : votes) {
    const bool isAffix = key.find('\t') != key.npos;
    const Names outcomes = commonest(counts, isAffix ? kLeastTokens : 1);
    if (outcomes.empty()) continue;
    std::string text = outcomes[0];
    const std::string middle =
        std::string(!isAffix && !whole.contains(key), '!').append(1, '\t').append(std::to_string(counts.at(text)));
    rules.push_back(Dictionary::entry(key, text.insert(text.find('\t'), middle)));
  }
  return rules;
}

}  // namespace featherparse::segmenter
