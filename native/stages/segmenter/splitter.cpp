#include "stages/segmenter/splitter.h"

#include <algorithm>
#include <charconv>

#include "text/characters/atoms.h"
#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

constexpr size_t kMaxTokenBytes = 120;

/// Where in the token the text with this key ends, if it starts at `from` and ends with a cluster. Otherwise npos.
size_t endOfKey(std::string_view token, size_t from, std::string_view key) {
  size_t found = key.empty() ? from : token.npos;
  for (size_t at = from; at < token.size();) {
    at = clusterEnd(token, at);
    if (Splitter::keyOf(token.substr(from, at - from)) == key) found = at;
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

}  // namespace

Splitter::Splitter(const Names& rules) : rules_(rules) {
  if (!std::all_of(rules.begin(), rules.end(), isSound)) {
    throw std::invalid_argument("a rule for splitting tokens is malformed");
  }
}

bool Splitter::isSound(std::string_view rule) {
  constexpr size_t kMaxWords = 32, kMaxBytes = 1024;
  const size_t feed = rule.find('\n');
  if (feed == rule.npos || rule.size() - feed > kMaxBytes || rule.find('\r', feed) != rule.npos) return false;
  const auto parts = featherparse::split(rule.substr(feed), '\t');
  if (parts.size() < 4 || parts.size() > 2 + kMaxWords) return false;
  const bool isEnding = rule.starts_with('\t'), isStart = !isEnding && feed > 0 && rule[feed - 1] == '\t';
  return std::count(parts.begin() + 2 + isEnding, parts.end() - isStart, "") == 0;
}

size_t Splitter::Match::support() const {
  size_t tokens = 0;
  if (!parts.empty()) std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), tokens);
  return tokens;
}

Splitter::Match Splitter::longestEnding(const std::string& key) const {
  std::string marked = key;
  const size_t first = std::max(firstPoints(key, 1).size(), key.size() - lastPoints(key, kMaxAffix).size());
  for (size_t rest = first; rest < key.size(); nextPoint(key, rest)) {
    marked[rest - 1] = '\t';
    if (const std::string* rule = rules_.find(std::string_view(marked).substr(rest - 1)))
      return {featherparse::split(*rule, '\t'), rest};
  }
  return {};
}

Splitter::Match Splitter::longestStart(const std::string& key) const {
  std::string marked = key;
  for (std::string_view start = firstPoints(key, kMaxAffix + 1); !start.empty();) {
    start.remove_suffix(std::max<size_t>(lastPoints(start, 1).size(), 1));
    marked[start.size()] = '\t';
    const std::string* rule =
        start.empty() ? nullptr : rules_.find(std::string_view(marked).substr(0, start.size() + 1));
    if (rule) return {featherparse::split(*rule, '\t'), key.size() - start.size()};
  }
  return {};
}

Split Splitter::split(std::string_view token) const {
  if (token.size() > kMaxTokenBytes) return {};
  const std::string key = keyOf(token);
  Match match;
  size_t before = 0, after = 0;
  if (const std::string* rule = rules_.find(key)) {
    match.parts = featherparse::split(*rule, '\t');
  } else {
    const Match ending = longestEnding(key), start = longestStart(key);
    const bool byStart = start.support() > ending.support();
    match = byStart ? start : ending;
    (byStart ? after : before) = match.rest;
  }
  if (match.parts.empty()) return {};

  Names words(match.parts.begin() + 2, match.parts.end());
  words.front().insert(0, key, 0, before);
  words.back().append(key, key.size() - after);
  Split result{slices(token, words), match.parts[0].starts_with('m'), match.parts[0].ends_with('!')};
  if (result.pieces.empty() && result.isMultiword) result.pieces = rewritten(token, words, before);
  return result;
}

}  // namespace featherparse::segmenter
