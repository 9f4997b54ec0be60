#include "syntax/validity/repair.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "syntax/validity/punctuation.h"

namespace featherparse::validity {

/// One pass over a sentence, which mends each fault that it meets.
class Repairer::Round {
 public:
  Round(const Repairer& owner, const Parse& parse, Workspace& below) : owner_(owner), parse_(parse), below_(below) {
    below_.assign(parse.heads.size(), 0);
    for (size_t word = 0; word < below_.size(); word++) {
      if (parse.heads[word] == 0) root_ = word;
      if (parse.heads[word] != 0) below_[headOf(word)] |= limits(word).is;
    }
  }

  void run() {
    // For each head, its subject and its object so far.
    std::vector<std::array<size_t, 2>> holders(below_.size(), {root_, root_});
    for (size_t word = 0; word < below_.size(); word++) {
      if (word == root_) continue;
      if (limits(word).is & barredByFunctionWord(word)) lift(word);
      if (limits(word).is & barred(word)) mend(word);
      if (!(limits(word).is & under(Demand::kUnique))) continue;
      size_t& holder = holders[headOf(word)][limits(word).is == kObj];
      if (holder == root_) {
        holder = word;
        continue;
      }
      const Choice own = alternative(word), rival = alternative(holder);
      if (own.loss < rival.loss) {
        relabel(word, own.label);
      } else {
        relabel(std::exchange(holder, word), rival.label);
      }
    }
  }

  bool hasLifted = false;
  bool hasRelabelled = false;

 private:
  struct Choice {
    int32_t label;
    /// How much less the parser likes it than the word's own.
    float loss;
  };

  size_t headOf(size_t word) const { return static_cast<size_t>(parse_.heads[word] - 1); }
  const LabelLimits& limits(size_t word) const { return owner_.labels_[parse_.labels[word]]; }
  Relations under(Demand demand) const { return owner_.rules_.under(demand); }

  Relations barredByFunctionWord(size_t word) const {
    const LabelLimits& head = limits(headOf(word));
    Relations bars = head.barsBelow;
    if (parse_.tags[word].isNegation && head.is != kPunct) bars &= ~kAdvmod;
    if (parse_.tags[headOf(word)].isPossessive && head.is == kDet) bars &= ~(kAppos | kAcl | kNmod);
    return bars;
  }

  Relations barred(size_t word) const {
    const size_t head = headOf(word);
    Relations bars = parse_.tags[head].barsBelow & limits(head).admitsBars;
    if (below_[head] & (kCop | kSubject | kOuterSubject)) bars &= ~kObl;
    if (word < head) bars |= under(Demand::kRightward);
    const bool goesOn =
        word > head && (word == head + 1 || (limits(word - 1).is == kGoeswith && headOf(word - 1) == head));
    return bars | parse_.tags[word].bars | barredByFunctionWord(word) | (goesOn ? 0 : under(Demand::kSplitWord));
  }

  /// The dependent of a function word belongs to that word's head.
  void lift(size_t word) {
    // Real chains of function words are short. A longer one would take quadratic time.
    constexpr int kLongestChain = 8;
    for (int step = 0; limits(word).is & barredByFunctionWord(word); step++) {
      parse_.heads[word] = step < kLongestChain ? parse_.heads[headOf(word)] : static_cast<int32_t>(root_ + 1);
    }
    below_[headOf(word)] |= limits(word).is;
    hasLifted = true;
  }

  /// Under a function word no label may fit. Then the word moves up, and the next round labels it.
  void mend(size_t word) {
    const int32_t label = alternative(word).label;
    if (label != parse_.labels[word] || !limits(headOf(word)).barsBelow) return relabel(word, label);
    parse_.heads[word] = parse_.heads[headOf(word)];
    hasLifted = true;
  }

  /// The best other label that the word may have, and if possible one that lets it keep its dependents.
  Choice alternative(size_t word) const {
    const int32_t own = parse_.labels[word];
    const Relations bars = barred(word) | kGoeswith | (below_[headOf(word)] & under(Demand::kUnique));
    const auto scoreOf = [&](int32_t label) {
      if (parse_.rows[word] != Parse::kNoScores) return parse_.scores[parse_.rows[word] + label];
      return label == owner_.standIns_[own] ? 2.0f : label == owner_.unspecified_ ? 1.0f : 0.0f;
    };
    for (const Relations dependents : {below_[word], Relations{0}}) {
      int32_t best = 0;
      for (int32_t label = 1; label < std::ssize(owner_.labels_); label++) {
        const LabelLimits& other = owner_.labels_[label];
        if (other.is & bars || other.barsBelow & dependents) continue;
        if (best == 0 || scoreOf(label) > scoreOf(best)) best = label;
      }
      if (best != 0) return {best, scoreOf(own) - scoreOf(best)};
    }
    return {own, INFINITY};
  }

  void relabel(size_t word, int32_t label) {
    hasRelabelled |= std::exchange(parse_.labels[word], label) != label;
    below_[headOf(word)] |= limits(word).is;
  }

  const Repairer& owner_;
  const Parse& parse_;
  Workspace& below_;
  size_t root_ = 0;
};

Repairer::Repairer(Rules rules, const Names& labels) : rules_(std::move(rules)), labels_(1), standIns_(1) {
  const Vocabulary ids(labels);
  unspecified_ = ids.find("dep");
  alwaysAtRisk_ = rules_.under(Demand::kUnique) | rules_.under(Demand::kSplitWord);
  for (const std::string& label : std::span(labels).subspan(1)) {
    labels_.push_back(rules_.ofLabel(label));
    const Relations is = labels_.back().is;
    // The subtype stays, if it can.
    const std::string standIn = is == kObl ? "nmod" : is == kCop ? "aux" : is == kFixed ? "flat" : "dep";
    standIns_.push_back(ids.find(standIn + label.substr(std::min(label.find(':'), label.size())), ids.find(standIn)));
  }
}

bool Repairer::isSuspect(const Parse& parse, Workspace& below) const {
  const size_t length = parse.heads.size();
  below.assign(length, 0);
  const Relations rightward = rules_.under(Demand::kRightward);
  Relations broken = 0, repeated = 0, present = 0;
  for (size_t word = 0; word < length; word++) {
    // The root, which is no relation at all, counts as a dependent of the last word.
    const size_t head = std::min(static_cast<size_t>(parse.heads[word] - 1), length - 1);
    const Relations is = labels_[parse.labels[word]].is;
    const LabelLimits& above = labels_[parse.labels[head]];
    broken |= is & (parse.tags[word].bars | above.barsBelow | (parse.tags[head].barsBelow & above.admitsBars) |
                    (rightward & -Relations{word < head}));
    repeated |= below[head] & is;
    below[head] |= is;
    present |= is;
  }
  return broken | (repeated & rules_.under(Demand::kUnique)) |
         (present & (rules_.under(Demand::kSplitWord) | (parse.mayCross ? rules_.under(Demand::kUncrossed) : 0)));
}

void Repairer::repair(const Parse& parse, Workspace& below) const {
  // One change seldom calls for a second, and that hardly ever for a third.
  constexpr int kMostRounds = 8;
  bool mayCross = parse.mayCross;
  for (int count = 0; count < kMostRounds; count++) {
    Round round(*this, parse, below);
    round.run();
    mayCross |= round.hasLifted;
    if (!round.hasLifted && !round.hasRelabelled) break;
  }
  if (!mayCross || !rules_.under(Demand::kUncrossed)) return;
  Heads heads(1, -1);
  heads.insert(heads.end(), parse.heads.begin(), parse.heads.end());
  std::vector<Relations> relations(1);
  for (const int32_t label : parse.labels) relations.push_back(relation(label));
  uncrossPunctuation(heads, relations);
  std::copy(heads.begin() + 1, heads.end(), parse.heads.begin());
}

}  // namespace featherparse::validity
