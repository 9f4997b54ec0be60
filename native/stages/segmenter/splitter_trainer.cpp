#include "stages/segmenter/splitter_trainer.h"

#include <algorithm>
#include <optional>
#include <set>

#include "stages/segmenter/splitter.h"
#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

/// A token seen split fewer times may be an ordinary word that was mistyped, like "wits" for "wit's".
constexpr size_t kLeastCertain = 4;
/// How many letters of the stem an ending or start may take in, to tell the tokens that split from those that do not.
constexpr size_t kMaxContext = 4;

/// A token of the data, with the counts of its outcomes: "m" for a multiword token, then each word after a tab.
struct TokenType {
  Counts splits;
  size_t whole = 0;
  /// Empty if it is mostly whole.
  std::string usual;
};

/// The different tokens that have an ending or a start, and how many of them split as its outcome says.
struct Affix {
  Counts outcomes;
  std::string outcome;
  size_t tokens = 0, right = 0;
  /// The same among those whose stem would be a known word.
  size_t knownTokens = 0, knownRight = 0;

  bool splitsShare(double share) const { return static_cast<double>(right) >= share * static_cast<double>(tokens); }
};

std::string outcomeOf(bool isMultiword, const Names& words) {
  std::string text(isMultiword, 'm');
  for (const std::string& word : words) text.append(1, '\t').append(Splitter::keyOf(word));
  return text;
}

std::string ruleOf(const std::string& key, std::string outcome, std::string_view flags, size_t support) {
  return Dictionary::entry(key,
                           outcome.insert(outcome.find('\t'), std::string(flags) + '\t' + std::to_string(support)));
}

bool isLetters(std::string_view key) {
  for (size_t at = 0; at < key.size();) {
    const char32_t point = nextPoint(key, at);
    if (point != '\t' && !isLetter(kindOf(point)) && kindOf(point) != Kind::kMark) return false;
  }
  return true;
}

std::string spelledBy(std::string outcome) {
  outcome.erase(0, outcome.find('\t'));
  std::erase(outcome, '\t');
  return outcome;
}

/// Whether the token is only letters, which its words spell.
bool couldBeOneWord(const std::string& key, const std::string& outcome) {
  return isLetters(key) && spelledBy(outcome) == key;
}

/// Calls `visit` with the rule's key for each of the token's endings or starts, from the shortest, and the rest.
template <class Visit>
void forEachAffix(std::string_view key, bool endings, Visit visit) {
  for (size_t length = 1; length <= Splitter::kMaxAffix; length++) {
    const std::string affix(endings ? lastPoints(key, length) : firstPoints(key, length));
    if (affix.size() == key.size()) return;
    visit(endings ? '\t' + affix : affix + '\t', key.substr(endings ? 0 : affix.size(), key.size() - affix.size()));
  }
}

/// The outcome without the rest of the token. Empty unless its first word starts with that, or its last ends with it.
std::string without(std::string outcome, std::string_view rest, bool isEnding) {
  if (outcome.size() <= rest.size()) return {};
  const size_t at = isEnding ? outcome.find('\t') + 1 : outcome.size() - rest.size();
  return outcome.compare(at, rest.size(), rest) == 0 ? outcome.erase(at, rest.size()) : std::string();
}

std::map<std::string, Affix> weighAffixes(const std::map<std::string, TokenType>& types, const WordClasses& words) {
  std::map<std::string, Affix> affixes;
  for (const bool isEnding : {true, false}) {
    for (const auto& [key, type] : types) {
      size_t context = 0;
      forEachAffix(type.usual.empty() ? "" : key, isEnding, [&](const std::string& affix, std::string_view rest) {
        const std::string outcome = without(type.usual, rest, isEnding);
        // "thats" and "whats" say nothing of words that end in "hats".
        const bool isNearlyWhole = rest.size() < 2 && isLetters(affix);
        // Nor do "darle" and "darse" of words that start with "dar".
        const bool isStem = !isEnding && rest.size() < affix.size() && isLetters(key);
        if (!outcome.empty() && !isNearlyWhole && !isStem && context++ <= kMaxContext)
          affixes[affix].outcomes[outcome]++;
      });
    }
  }
  for (auto& [key, affix] : affixes) affix.outcome = commonest(affix.outcomes)[0];
  for (const bool isEnding : {true, false}) {
    for (const auto& [key, type] : types) {
      forEachAffix(key, isEnding, [&](const std::string& affixKey, std::string_view rest) {
        const auto found = affixes.find(affixKey);
        if (found == affixes.end()) return;
        Affix& affix = found->second;
        const auto parts = split(affix.outcome, '\t');
        const bool isKnown =
            words.has(isEnding ? std::string(rest).append(parts[1]) : std::string(parts.back()).append(rest));
        const bool isRight = without(type.usual, rest, isEnding) == affix.outcome;
        affix.tokens++;
        affix.right += isRight;
        affix.knownTokens += isKnown;
        affix.knownRight += isKnown && isRight;
      });
    }
  }
  return affixes;
}

/// A rule is certain only where punctuation marks the affix off. One that often errs needs its stem to be a word.
std::optional<std::string_view> flagsOf(const std::string& key, const Affix& affix) {
  const bool isEnding = key.starts_with('\t');
  // A start that is respelled, like "n" for "em", mostly belongs to a few contractions, and would make up words.
  if (!isEnding && spelledBy(affix.outcome) + '\t' != key && !(affix.right >= 20 && affix.splitsShare(0.85)))
    return std::nullopt;
  if (affix.right >= 2 && affix.splitsShare(0.85) && !isLetters(key)) return "!";
  if ((affix.right >= 5 && affix.splitsShare(0.35)) || (isEnding && affix.right >= 2 && affix.splitsShare(0.9)))
    return "";
  if (affix.knownRight >= 2 && 2 * affix.knownRight > affix.knownTokens) return "k";
  return std::nullopt;
}

/// An affix is left out if the next shorter one does the same, at least as freely.
Names affixRules(const std::map<std::string, Affix>& affixes) {
  Names rules;
  for (const auto& [key, affix] : affixes) {
    const auto flags = flagsOf(key, affix);
    if (!flags) continue;
    const bool isEnding = key.starts_with('\t');
    const std::string text = key.substr(isEnding, key.size() - 1);
    const std::string_view letter = isEnding ? firstPoints(text, 1) : lastPoints(text, 1);
    const auto shorter =
        affixes.find(std::string(key).erase(isEnding ? 1 : text.size() - letter.size(), letter.size()));
    if (shorter != affixes.end() && shorter->second.outcome == without(affix.outcome, letter, isEnding)) {
      const auto its = flagsOf(shorter->first, shorter->second);
      if (its == flags || its == "!" || (its == "" && flags == "k")) continue;
    }
    rules.push_back(ruleOf(key, affix.outcome, *flags, affix.right));
  }
  return rules;
}

std::string_view keyIn(std::string_view rule) { return rule.substr(0, rule.find('\n')); }
std::string_view lastWordIn(std::string_view rule) { return rule.substr(rule.rfind('\t') + 1); }

}  // namespace

Names learnSplits(const std::vector<SplitExample>& examples, const Names& known, const WordClasses& words) {
  std::map<std::string, TokenType> types;
  for (const auto& [token, parts, isMultiword] : examples) {
    TokenType& type = types[Splitter::keyOf(token)];
    const std::string outcome = parts.size() < 2 ? "" : outcomeOf(isMultiword, parts);
    (outcome.empty() || !Splitter::isSound(ruleOf("a", outcome, "", 1)) ? type.whole : type.splits[outcome])++;
  }
  types.erase("");
  for (auto& [key, type] : types) {
    if (const Names outcomes = commonest(type.splits, std::max<size_t>(type.whole, 1)); !outcomes.empty())
      type.usual = outcomes[0];
  }

  const Dictionary knownRules(known);
  const auto affixes = weighAffixes(types, words);
  Names rules = affixRules(affixes);
  // Of two rules for one key the first counts, so a doubtful one must not hide what the model knew.
  std::erase_if(rules,
                [&](const std::string& rule) { return !Splitter::isSound(rule) || knownRules.find(keyIn(rule)); });
  const Splitter byAffix(rules);
  for (const auto& [key, type] : types) {
    const Names outcomes = commonest(type.splits, 2);
    const size_t count = outcomes.empty() ? 0 : type.splits.at(outcomes[0]);
    bool isAttested = count > 0;
    const bool isRare = count < kLeastCertain;
    if (isAttested &&
        (couldBeOneWord(key, outcomes[0]) ? isRare || 4 * count < type.whole : isRare && type.whole > 0)) {
      isAttested = false;
      for (const bool isEnding : {true, false}) {
        forEachAffix(key, isEnding, [&](const std::string& affix, std::string_view) {
          const auto found = affixes.find(affix);
          isAttested |= found != affixes.end() && found->second.right >= 5 && found->second.splitsShare(0.15);
        });
      }
    }
    std::string rule;
    if (isAttested) {
      const bool isSupported = !isRare || known.empty();
      if (isSupported || !knownRules.find(key))
        rule = ruleOf(key, outcomes[0], isSupported && type.whole == 0 ? "!" : "", count);
    } else if (type.whole >= 2 && !knownRules.find(key) && !byAffix.split(key, words).pieces.empty()) {
      rule = ruleOf(key, '\t' + key, "", type.whole);
    }
    if (Splitter::isSound(rule)) rules.push_back(std::move(rule));
  }
  for (std::string rule : known) {
    const size_t feed = rule.find('\n'), flag = rule.find('\t', feed) - 1;
    const auto type = types.find(rule.substr(0, feed));
    if (flag < rule.size() && rule[flag] == '!' && type != types.end() && type->second.whole > 0) rule.erase(flag, 1);
    rules.push_back(std::move(rule));
  }
  return rules;
}

Names withGiven(const Names& given, const Names& learned) {
  std::set<std::string_view> clitics;
  for (const std::string& rule : given) {
    if (rule.starts_with('\t')) clitics.insert(lastWordIn(rule));
  }
  Names rules = given;
  std::ranges::copy_if(learned, std::back_inserter(rules), [&](std::string_view rule) {
    return !(rule.starts_with('\t') && isLetters(keyIn(rule)) && clitics.contains(lastWordIn(rule)));
  });
  return rules;
}

Names withCommonWordsWhole(Names rules, const Names& ranked, const WordClasses& words) {
  const Splitter splitter(rules);
  const Dictionary decided(rules);
  std::set<std::string> commoner;
  for (const std::string& word : ranked) {
    const Split split = splitter.split(word, words);
    const bool leavesRarer = std::ranges::any_of(split.pieces, [&](const Piece& piece) {
      const bool isStem = &piece == split.pieces.data() || 2 * piece.form.size() > word.size();
      return isStem && !commoner.contains(piece.form);
    });
    if (leavesRarer && !split.isCertain && !decided.find(word)) rules.push_back(ruleOf(word, '\t' + word, "", 0));
    commoner.insert(word);
  }
  return rules;
}

std::string givenRule(std::string_view line) {
  const auto tokenAndWords = split(line, ' ');
  std::string key = Splitter::keyOf(tokenAndWords.at(0));
  Names words(tokenAndWords.begin() + 1, tokenAndWords.end());
  if (words.empty()) throw std::invalid_argument("a token to split has no words");
  if (key.starts_with('*')) {
    key[0] = '\t';
    words[0].erase(0, 1);
  }
  // Its support is more than any treebank gives to a start.
  return ruleOf(key, outcomeOf(true, words), "!", 1'000'000);
}

}  // namespace featherparse::segmenter
