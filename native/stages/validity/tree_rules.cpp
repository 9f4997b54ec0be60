#include "stages/validity/tree_rules.h"

#include "batch/column.h"
#include "text/characters/spelling.h"

namespace featherparse::validity {

/// Settles what a word's tag and lemma say against its relation. Where they cannot change, it bars the relation.
class TreeRules::Tagging {
 public:
  Tagging(const TreeRules& owner, Batch& batch, const Arcs& arcs, bool retag, std::span<TagLimits> limits)
      : owner_(owner), batch_(batch), arcs_(arcs), retag_(retag), limits_(limits) {}

  /// An auxiliary with an unknown lemma is a known one that the lemmatiser missed, or else a verb.
  void checkAuxiliary(size_t word) {
    if (!allows(owner_.auxiliaries_, word) && isPredicted(word) && !takeReading(word, "aux") &&
        !takeReading(word, "cop") && !takeSimilarLemma(word)) {
      setTag(word, "VERB" + std::string(batch_[batch_.tags[word]].substr(3)));
    }
    if (!allows(owner_.copulas_, word)) limits_[word].bars |= kCop;
  }

  /// Before the repair. The relation is believed if the training data has this word with it.
  void checkRelation(size_t word) {
    const Relations relation = owner_.repairer_.relation(arcs_.labels[word]);
    if (relation & limits_[word].bars && isPredicted(word) && takeReading(word, owner_.labels_[arcs_.labels[word]]) &&
        limits_[word].isAuxiliary) {
      checkAuxiliary(word);
    }
    if (isSplit(word) && !mayBeSplit(word)) limits_[word].bars |= kGoeswith;
  }

  /// After the repair. The first part of a split word has the lemma, and is marked as a typo.
  void finishSplitWord(size_t word, size_t head) {
    if (!isSplit(word) || batch_[batch_.tags[word]] == kNoTag) return;
    if (isPredicted(word)) batch_.lemmas[word] = batch_.add(kNoValue);
    if (isTypo(head) || !isPredicted(head)) return;
    const std::string_view tag = batch_[batch_.tags[head]], feats = batch_.column(head, Column::kFeats);
    auto features = feats == kNoValue ? std::vector<std::string_view>() : split(feats, '|');
    const auto follows = [](std::string_view feature) { return lowercased(feature) > "typo"; };
    features.insert(std::ranges::find_if(features, follows), "Typo=Yes");
    std::string marked(tag.substr(0, tag.size() - feats.size()));
    for (const std::string_view feature : features) marked.append(feature).append(1, '|');
    marked.pop_back();
    setTag(head, marked);
  }

 private:
  bool isPredicted(size_t word) const {
    if (batch_.lines.empty()) return !batch_.passages.empty() || retag_;
    const uint32_t start = batch_.forms[word].end, end = batch_.lines[word].head;
    return retag_ || (start <= end && batch_[{start, end}] == "\t_\t_\t_\t_\t");
  }

  bool allows(const Vocabulary& lemmas, size_t word) const {
    return lemmas.findHash(batch_.hash(batch_.lemmas[word])) != Vocabulary::kMissing || lemmas.names().empty() ||
           batch_[batch_.lemmas[word]] == kNoValue;
  }

  void setTag(size_t word, std::string_view tag) {
    batch_.tags[word] = batch_.add(tag);
    limits_[word] = owner_.limitsOf(batch_, word);
  }

  bool takeReading(size_t word, std::string_view label) {
    const std::string* reading = owner_.readings_.find(readingKey(label, batch_[batch_.forms[word]]));
    if (!reading) return false;
    const size_t tab = reading->find('\t');
    batch_.lemmas[word] = batch_.add(reading->substr(0, tab));
    setTag(word, reading->substr(tab + 1));
    return true;
  }

  /// An auxiliary that the word's lemma begins, or that begins it.
  bool takeSimilarLemma(size_t word) {
    constexpr size_t kLeastShared = 3;
    const std::string lemma = lowercased(batch_[batch_.lemmas[word]]);
    for (const std::string& known : owner_.auxiliaries_.names()) {
      const size_t shared = std::min(lemma.size(), known.size());
      if (shared < kLeastShared || lemma.compare(0, shared, known, 0, shared) != 0) continue;
      batch_.lemmas[word] = batch_.add(known);
      return true;
    }
    return false;
  }

  bool isSplit(size_t word) const {
    return owner_.repairer_.relation(arcs_.labels[word]) & owner_.repairer_.rules().under(Demand::kSplitWord);
  }
  bool isTypo(size_t word) const { return !featureValue(batch_.column(word, Column::kFeats), "Typo").empty(); }

  bool followsSpace(size_t word) const {
    if (batch_.lines.empty()) return batch_.forms[word - 1].end != batch_.forms[word].start;
    const GivenLine& before = batch_.lines[word - 1];
    return batch_[{before.misc, before.end}].find("SpaceAfter=No") == std::string_view::npos;
  }

  bool mayBeSplit(size_t word) const {
    if (word == 0 || !followsSpace(word)) return false;
    if (batch_[batch_.tags[word]] == kNoTag) return true;
    const bool followsMarkedPart = isSplit(word - 1) || isTypo(word - 1) || isPredicted(word - 1);
    return followsMarkedPart && batch_.column(word, Column::kUpos) == "X" &&
           batch_.column(word, Column::kFeats) == kNoValue &&
           (isPredicted(word) || batch_[batch_.lemmas[word]] == kNoValue);
  }

  const TreeRules& owner_;
  Batch& batch_;
  const Arcs& arcs_;
  bool retag_;
  std::span<TagLimits> limits_;
};

const Names& optionalList(const NameLists& lists, const std::string& list) {
  static const Names kNone;
  return lists.contains(list) ? lists.at(list) : kNone;
}

TreeRules::TreeRules(const Names& labels, const NameLists& names)
    : labels_(labels),
      isActive_(!optionalList(names, kRuleList).empty()),
      repairer_(Rules(optionalList(names, kRuleList)), labels_),
      auxiliaries_(optionalList(names, kAuxiliaryList)),
      copulas_(optionalList(names, kCopulaList)),
      readings_(optionalList(names, kReadingList)) {
  for (const std::string& lemma : auxiliaries_.names()) checkColumn(lemma, "the lemma of an auxiliary");
  for (const std::string& reading : readings_.values()) {
    const auto columns = split(reading, '\t');
    if (columns.size() != 4) throw std::invalid_argument("a word's reading is malformed");
    for (const std::string_view column : columns) checkColumn(column, "a part of a word's reading");
  }
}

std::string TreeRules::readingKey(std::string_view label, std::string_view form) {
  return std::string(label.substr(0, label.find(':'))) + '\t' + lowercased(plain(form));
}

void TreeRules::start(const Batch& batch, bool mayCross, Workspace& space) const {
  space.tags.resize(batch.wordCount());
  space.mayCross.assign(batch.wordCount(), mayCross);
  space.rows.assign(batch.wordCount(), Parse::kNoScores);
  space.scores.clear();
}

TagLimits TreeRules::limitsOf(const Batch& batch, size_t word) const {
  if (!isActive_) return {};
  return repairer_.rules().ofTag(batch.column(word, Column::kUpos), batch.column(word, Column::kFeats));
}

void TreeRules::readTags(const Batch& batch, Workspace& space) const {
  for (size_t word = 0; word < batch.wordCount(); word++) {
    space.tags[word] = space.knownTags.get(batch.hash(batch.tags[word]), [&] { return limitsOf(batch, word); });
  }
}

std::span<float> TreeRules::scoresFor(size_t word, Workspace& space) const {
  const size_t start = space.scores.size();
  if (start + labels_.size() >= Parse::kNoScores) throw std::invalid_argument("too many words at once");
  space.rows[word] = static_cast<uint32_t>(start);
  space.scores.resize(start + labels_.size());
  return std::span(space.scores).subspan(start);
}

void TreeRules::enforce(Batch& batch, Arcs& arcs, bool retag, Workspace& space) const {
  if (!isActive_) return;
  Tagging tagging(*this, batch, arcs, retag, space.tags);
  for (size_t word = 0; word < batch.wordCount(); word++) {
    if (space.tags[word].isAuxiliary) tagging.checkAuxiliary(word);
  }
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    const size_t first = batch.firstWord(sentence), length = batch.length(sentence);
    const auto own = [&](auto& layer) { return std::span(layer).subspan(first, length); };
    const Parse parse{own(arcs.heads), own(arcs.labels), own(space.tags),
                      own(space.rows), space.scores,     space.mayCross[first] != 0};
    if (!repairer_.isSuspect(parse, space.repairer)) continue;

    space.oldHeads.assign(parse.heads.begin(), parse.heads.end());
    space.oldLabels.assign(parse.labels.begin(), parse.labels.end());
    for (size_t i = 0; i < length; i++) tagging.checkRelation(first + i);
    repairer_.repair(parse, space.repairer);
    for (size_t i = 0; i < length; i++) {
      tagging.finishSplitWord(first + i, first + static_cast<size_t>(parse.heads[i]) - 1);
      const bool isChanged = parse.heads[i] != space.oldHeads[i] || parse.labels[i] != space.oldLabels[i];
      if (!isChanged || arcs.confidences.empty()) continue;
      // The parser gave the new arc no more than the old one, nor more than the old one left.
      float& confidence = arcs.confidences[first + i];
      confidence = std::min(confidence, 1 - confidence);
    }
  }
}

}  // namespace featherparse::validity
