#include "stages/segmenter/clitics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "nn/core/random.h"
#include "text/characters/atoms.h"
#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

constexpr size_t kWeightCount = 1 << 16, kMaxRuns = 24, kMaxRunLetters = 3, kMaxWordBytes = 120;
/// A weight is stored as this character, plus its value in steps.
constexpr int kZeroWeight = 'P', kMostSteps = 45;
constexpr float kWeightStep = 0.08f, kCliticRate = 0.1f;
constexpr size_t kCliticEpochs = 4;
/// How many of the commonest clitics on each side are tried on a stem, to see if that gives known words.
constexpr size_t kProbes = 3;

/// A word without its marks, such as Arabic's short vowels.
struct Skeleton {
  explicit Skeleton(std::string_view word) {
    for (size_t at = 0, end; at < word.size(); at = end) {
      end = clusterEnd(word, at);
      size_t next = at;
      char32_t point = nextPoint(word, next);
      while (next < end) {
        if (const char32_t whole = composed(point, nextPoint(word, next))) point = whole;
      }
      isAllLetters &= isLetter(kindOf(point));
      appendPoint(letters, lowercase(point));
      ends.push_back(end);
    }
  }

  std::string letters;
  /// Of each letter in the word.
  std::vector<size_t> ends;
  bool isAllLetters = true;
};

/// A token of the data whose words spell it.
struct Cutting {
  std::string letters;
  std::vector<size_t> cuts;
};

std::string runsText(const Counts& counts) {
  Names runs = commonest(counts, 2);
  runs.resize(std::min(runs.size(), kMaxRuns));
  std::string text;
  for (const std::string& run : runs) text.append(text.empty() ? "" : "\t").append(run);
  return text;
}

/// Counts the words on one side of the stem, and says whether there are any.
bool countRun(Counts& counts, std::span<const std::string> words) {
  std::string run;
  for (const std::string& word : words) run.append(run.empty() ? "" : " ").append(word);
  if (run.empty() || pointCount(run) + 1 - words.size() > kMaxRunLetters) return false;
  counts[run]++;
  return true;
}

}  // namespace

Clitics::Clitics(const Names& names) {
  if (names.empty()) return;
  const auto fail = [] { throw std::invalid_argument("the model of clitics is malformed"); };
  if (names.size() != 4 || names[1].size() != kWeightCount) fail();
  areMultiword_ = names[0] == "multiword";
  weights_ = names[1];
  const auto runsIn = [&](std::string_view text) {
    std::vector<Run> runs(1);
    if (text.empty()) return runs;
    for (const std::string_view words : featherparse::split(text, '\t')) {
      Run& run = runs.emplace_back();
      for (const std::string_view word : featherparse::split(words, ' ')) {
        if (word.empty() || Skeleton(word).letters != word || runs.size() > 1 + kMaxRuns) fail();
        run.letters += word;
        run.lengths.push_back(pointCount(word));
      }
    }
    return runs;
  };
  proclitics_ = runsIn(names[2]);
  enclitics_ = runsIn(names[3]);
}

bool Clitics::covers(std::string_view token) const {
  return !empty() && !token.empty() && Skeleton(token).isAllLetters;
}

std::vector<uint16_t> Clitics::featuresOf(const Run& before, std::string_view stem, const Run& after, bool isWholeKnown,
                                          const WordClasses& known) const {
  std::string word;
  const auto isKnown = [&](std::string_view start, std::string_view end) {
    return known.has(word.assign(start).append(end));
  };
  size_t starts = 0, ends = 0;
  for (size_t i = 1; i <= kProbes; i++) {
    starts += i < proclitics_.size() && isKnown(proclitics_[i].letters, stem);
    ends += i < enclitics_.size() && isKnown(stem, enclitics_[i].letters);
  }
  const uint64_t proclitic = hashOf(before.letters), enclitic = hashOf(after.letters);
  const uint64_t sides = 2 * before.letters.empty() + after.letters.empty();
  const uint64_t length = std::min<size_t>(pointCount(stem), 6), knowledge = 2 * known.has(stem) + isWholeKnown;
  // Arabic's article loses its first letter after one proclitic, and its feminine ending changes before an enclitic.
  const bool isDefinite = stem.starts_with("ل") && isKnown("ا", stem);
  const bool isFeminine = stem.ends_with("ت") && isKnown(stem.substr(0, stem.size() - 2), "ة");

  std::vector<uint16_t> features;
  features.reserve(24);
  const auto add = [&](uint64_t context, uint64_t value) {
    features.push_back(static_cast<uint16_t>(mixHash(mixHash(features.size() + 1, context), value)));
  };
  for (const uint64_t context : {proclitic, enclitic, sides}) {
    add(context, 0);
    add(context, knowledge);
  }
  add(proclitic, length);
  add(sides, 2 * length + knowledge / 2);
  add(0, hashOf(stem));
  for (size_t letters = 1; letters <= 3; letters++) {
    add(proclitic, hashOf(firstPoints(stem, letters)));
    add(enclitic, hashOf(lastPoints(stem, letters)));
    add(0, hashOf(firstPoints(stem, letters)));
  }
  add(sides, starts);
  add(sides, ends);
  add(sides, isKnown("ال", stem));
  add(proclitic, isDefinite);
  add(sides, isFeminine);
  return features;
}

std::vector<Clitics::Reading> Clitics::readingsOf(std::string_view letters, const WordClasses& known) const {
  std::vector<std::pair<const Run*, const Run*>> pairs;
  for (const Run& before : proclitics_) {
    if (!letters.starts_with(before.letters)) continue;
    for (const Run& after : enclitics_) {
      if (before.letters.size() + after.letters.size() < letters.size() && letters.ends_with(after.letters))
        pairs.emplace_back(&before, &after);
    }
  }
  std::vector<Reading> readings;
  if (pairs.size() < 2) return readings;
  const bool isWholeKnown = known.has(letters);
  for (const auto& [before, after] : pairs) {
    const std::string_view stem =
        letters.substr(0, letters.size() - after->letters.size()).substr(before->letters.size());
    std::vector<size_t> cuts = before->lengths;
    cuts.push_back(pointCount(stem));
    cuts.insert(cuts.end(), after->lengths.begin(), after->lengths.end());
    std::partial_sum(cuts.begin(), cuts.end(), cuts.begin());
    cuts.pop_back();
    readings.push_back({std::move(cuts), featuresOf(*before, stem, *after, isWholeKnown, known)});
  }
  return readings;
}

std::vector<Piece> Clitics::split(std::string_view token, const WordClasses& known) const {
  const Skeleton skeleton(token);
  const std::vector<Reading> readings = readingsOf(skeleton.letters, known);
  const auto best = std::ranges::max_element(readings, {}, [&](const Reading& reading) {
    int score = 0;
    for (const uint16_t feature : reading.features) score += static_cast<uint8_t>(weights_[feature]);
    return score;
  });
  std::vector<Piece> pieces;
  if (best == readings.end() || best->cuts.empty() || best->cuts.back() >= skeleton.ends.size()) return pieces;
  for (size_t i = 0, start = 0; i <= best->cuts.size(); i++) {
    const size_t end = i < best->cuts.size() ? skeleton.ends[best->cuts[i] - 1] : token.size();
    pieces.push_back(
        {static_cast<uint32_t>(start), static_cast<uint32_t>(end), std::string(token.substr(start, end - start))});
    start = end;
  }
  return pieces;
}

Names Clitics::learn(const std::vector<SplitExample>& examples, const WordClasses& known) {
  std::vector<Cutting> cuttings;
  Counts proclitics, enclitics;
  size_t splits = 0, respelled = 0, multiwords = 0, prefixed = 0;
  for (const auto& [token, words, isMultiword] : examples) {
    const Skeleton skeleton(token);
    if (!skeleton.isAllLetters || words.empty() || token.size() > kMaxWordBytes) continue;
    Names parts;
    Cutting cutting;
    for (const std::string& word : words) {
      if (!parts.empty()) cutting.cuts.push_back(pointCount(cutting.letters));
      cutting.letters += parts.emplace_back(Skeleton(word).letters);
    }
    splits += words.size() > 1;
    multiwords += isMultiword;
    if (cutting.letters != skeleton.letters || std::ranges::count(parts, "") > 0) {
      respelled++;
      continue;
    }
    const auto stem = std::ranges::max_element(parts, {}, pointCount);
    prefixed += countRun(proclitics, {parts.begin(), stem});
    countRun(enclitics, {stem + 1, parts.end()});
    cuttings.push_back(std::move(cutting));
  }
  if (prefixed < 20 || 50 * prefixed < cuttings.size() || 10 * respelled > splits) return {};

  Names names = {2 * multiwords > splits ? "multiword" : "tokens", std::string(kWeightCount, kZeroWeight),
                 runsText(proclitics), runsText(enclitics)};
  const Clitics untrained(names);
  std::vector<float> weights(kWeightCount), shares;
  Random random(1);
  for (size_t step = 0; step < kCliticEpochs * cuttings.size(); step++) {
    const Cutting& gold = cuttings[random.below(cuttings.size())];
    const std::vector<Reading> readings = untrained.readingsOf(gold.letters, known);
    if (std::ranges::count(readings, gold.cuts, &Reading::cuts) == 0) continue;
    shares.clear();
    float all = 0, right = 0;
    for (const Reading& reading : readings) {
      float score = 0;
      for (const uint16_t feature : reading.features) score += weights[feature];
      all += shares.emplace_back(std::exp(std::clamp(score, -60.0f, 60.0f)));
      if (reading.cuts == gold.cuts) right += shares.back();
    }
    for (size_t i = 0; i < readings.size(); i++) {
      const float wanted = readings[i].cuts == gold.cuts ? shares[i] / right : 0;
      for (const uint16_t feature : readings[i].features) weights[feature] += kCliticRate * (wanted - shares[i] / all);
    }
  }
  for (size_t i = 0; i < kWeightCount; i++) {
    const auto steps = static_cast<int>(std::lround(weights[i] / kWeightStep));
    names[1][i] = static_cast<char>(kZeroWeight + std::clamp(steps, -kMostSteps, kMostSteps));
  }
  return names;
}

}  // namespace featherparse::segmenter
