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

Splitter::Splitter(const Names& rules, const Names& clitics) : rules_(rules), clitics_(clitics) {
  if (!std::all_of(rules.begin(), rules.end(), isSound)) {
    throw std::invalid_argument("a rule for splitting tokens is malformed");
  }
}

Splitter Splitter::of(const NameLists& names) {
  return Splitter(namesIn(names, "split"), names.contains("clitic") ? names.at("clitic") : Names());
}

bool Splitter::isSound(std::string_view rule) {
  constexpr size_t kMaxWords = 32, kMaxBytes = 1024;
  const size_t feed = rule.find('\n');
  if (feed == rule.npos || rule.size() - feed > kMaxBytes || rule.find('\r', feed) != rule.npos) return false;
  const auto parts = featherparse::split(rule.substr(feed), '\t');
  const bool isEnding = rule.starts_with('\t'), isStart = !isEnding && feed > 0 && rule[feed - 1] == '\t';
  if (parts.size() < (isEnding || isStart ? 4 : 3) || parts.size() > 2 + kMaxWords) return false;
  return std::count(parts.begin() + 2 + isEnding, parts.end() - isStart, "") == 0;
}

Splitter::Match Splitter::match(std::string_view key, std::string_view before, std::string_view after,
                                const WordClasses& known) const {
  const std::string* rule = rules_.find(key);
  if (!rule) return {};
  const auto parts = featherparse::split(*rule, '\t');
  Match found{Names(parts.begin() + 2, parts.end()), parts[0], 0, before.size()};
  std::from_chars(parts[1].data(), parts[1].data() + parts[1].size(), found.support);
  found.words.front().insert(0, before);
  found.words.back().append(after);
  const bool needsStem = found.flags.find('k') != key.npos;
  return needsStem && !known.has(before.empty() ? found.words.back() : found.words.front()) ? Match() : found;
}

Splitter::Match Splitter::longestEnding(const std::string& key, const WordClasses& known) const {
  std::string marked = key;
  const size_t first = std::max(firstPoints(key, 1).size(), key.size() - lastPoints(key, kMaxAffix).size());
  for (size_t rest = first; rest < key.size(); nextPoint(key, rest)) {
    marked[rest - 1] = '\t';
    Match found = match(std::string_view(marked).substr(rest - 1), {key.data(), rest}, {}, known);
    if (!found.words.empty()) return found;
  }
  return {};
}

Splitter::Match Splitter::longestStart(const std::string& key, const WordClasses& known) const {
  std::string marked = key;
  for (std::string_view start = firstPoints(key, kMaxAffix + 1); !start.empty();) {
    start.remove_suffix(std::max<size_t>(lastPoints(start, 1).size(), 1));
    if (start.empty()) break;
    marked[start.size()] = '\t';
    Match found = match({marked.data(), start.size() + 1}, {}, std::string_view(key).substr(start.size()), known);
    if (!found.words.empty()) return found;
  }
  return {};
}

Split Splitter::split(std::string_view token, const WordClasses& known) const {
  if (token.size() > kMaxTokenBytes || (rules_.keys().empty() && clitics_.empty())) return {};
  const std::string key = keyOf(token);
  Match found = match(key, {}, {}, known);
  if (found.words.empty()) {
    if (clitics_.covers(token)) return {clitics_.split(token, known), clitics_.areMultiword(), true};
    Match ending = longestEnding(key, known), start = longestStart(key, known);
    found = std::move(start.support > ending.support ? start : ending);
  }
  if (found.words.size() < 2) return {};
  Split result{slices(token, found.words), found.flags.starts_with('m'), found.flags.ends_with('!')};
  if (result.pieces.empty() && result.isMultiword) result.pieces = rewritten(token, found.words, found.stem);
  return result;
}

}  // namespace featherparse::segmenter
