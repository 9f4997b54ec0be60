#include "models/segmenter/splitter.h"

#include <algorithm>

#include "text/atoms.h"
#include "text/spelling.h"
#include "text/unicode.h"

namespace featherparse::segmenter {
namespace {

constexpr size_t kMaxTokenBytes = 120;
/// In code points.
constexpr size_t kMaxEnding = 10;
/// An ending becomes a rule if this many different tokens split alike there.
constexpr size_t kLeastTokens = 2;

std::string keyOf(std::string_view text) { return lowercased(plain(text)); }

/// Where in the token the text with this key ends, if it starts at `from` and ends with a cluster. Otherwise npos.
size_t endOfKey(std::string_view token, size_t from, std::string_view key) {
  size_t found = key.empty() ? from : token.npos;
  for (size_t at = from; at < token.size();) {
    at = clusterEnd(token, at);
    if (keyOf(token.substr(from, at - from)) == key) found = at;
  }
  return found;
}

/// The token's own letters, if the words spell it.
std::vector<Piece> slices(std::string_view token, const Names& words) {
  std::vector<Piece> pieces;
  size_t start = 0;
  for (const std::string& word : words) {
    const size_t end = endOfKey(token, start, word);
    if (end == token.npos || end == start) return {};
    pieces.push_back(
        {static_cast<uint32_t>(start), static_cast<uint32_t>(end), std::string(token.substr(start, end - start))});
    start = end;
  }
  return start == token.size() ? pieces : std::vector<Piece>();
}

/// Words that do not spell the token, with its capitals. The first `stem` bytes of the first word are the token's own.
std::vector<Piece> rewritten(std::string_view token, const Names& words, size_t stem) {
  const Casing casing = casingOf(token);
  std::vector<Piece> pieces;
  for (const std::string& word : words) {
    std::string form = casing == Casing::kUpper ? uppercased(word) : word;
    if (pieces.empty() && casing != Casing::kUpper) {
      const size_t stemEnd = stem > 0 ? endOfKey(token, 0, word.substr(0, stem)) : token.npos;
      if (stemEnd != token.npos) {
        form.replace(0, stem, token.substr(0, stemEnd));
      } else if (casing == Casing::kTitle) {
        form = capitalised(form);
      }
    }
    pieces.push_back({0, static_cast<uint32_t>(token.size()), std::move(form)});
  }
  return pieces;
}

std::string ruleText(bool isMultiword, const Names& words) {
  std::string text = isMultiword ? "m" : "";
  for (const std::string& word : words) text.append(1, '\t').append(word);
  return text;
}

}  // namespace

Splitter::Splitter(const Names& rules) : rules_(rules) {
  for (const std::string& rule : rules) {
    const auto parts = featherparse::split(std::string_view(rule).substr(rule.find('\n')), '\t');
    const bool sound = parts.size() >= 3 && std::count(parts.begin() + (rule[0] == '\t' ? 2 : 1), parts.end(), "") == 0;
    if (!sound) throw std::invalid_argument("a rule for splitting tokens is malformed");
  }
}

Split Splitter::split(std::string_view token) const {
  if (token.size() > kMaxTokenBytes) return {};
  const std::string key = keyOf(token);
  const std::string* rule = rules_.find(key);
  size_t stem = 0;
  if (!rule) {
    const size_t first = std::max(firstPoints(key, 1).size(), key.size() - lastPoints(key, kMaxEnding).size());
    std::string marked = '\t' + key;
    for (stem = first; stem < key.size(); nextPoint(key, stem)) {
      marked[stem] = '\t';
      if ((rule = rules_.find(std::string_view(marked).substr(stem)))) break;
    }
  }
  if (!rule) return {};

  const auto parts = featherparse::split(*rule, '\t');
  Names words(parts.begin() + 1, parts.end());
  words[0].insert(0, key, 0, stem);
  Split result{slices(token, words), parts[0].starts_with('m'), parts[0].ends_with('!')};
  if (result.pieces.empty() && result.isMultiword) result.pieces = rewritten(token, words, stem);
  return result;
}

Names Splitter::learn(const std::vector<SplitExample>& examples) {
  std::map<std::string, Counts> votes;
  Counts whole;
  for (const auto& [token, words, isMultiword] : examples) {
    const std::string key = keyOf(token);
    Names keys;
    for (const std::string& word : words) keys.push_back(keyOf(word));
    if (keys.size() < 2 || key.empty() || std::count(keys.begin(), keys.end(), "") > 0) {
      whole[key]++;
      continue;
    }
    if (votes[key][ruleText(isMultiword, keys)]++ > 0) continue;
    size_t stem = 0;
    for (size_t a = 0, b = 0; a < key.size() && b < keys[0].size() && nextPoint(key, a) == nextPoint(keys[0], b);)
      stem = a;
    if (stem == 0 || stem == key.size()) continue;
    keys[0].erase(0, stem);
    votes['\t' + key.substr(stem)][ruleText(isMultiword, keys)]++;
  }

  Names rules;
  for (const auto& [key, counts] : votes) {
    const bool isEnding = key[0] == '\t';
    Names texts = commonest(counts, isEnding ? kLeastTokens : 1);
    if (texts.empty()) continue;
    if (!isEnding && !whole.contains(key)) texts[0].insert(texts[0].find('\t'), "!");
    rules.push_back(Dictionary::entry(key, texts[0]));
  }
  return rules;
}

}  // namespace featherparse::segmenter
