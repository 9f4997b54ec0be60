// Finds which rules a treebank obeys, and the words that they need.
#include "batch/column.h"
#include "stages/labels.h"
#include "stages/validity/tree_rules.h"

namespace featherparse::validity {
namespace {

/// A rule is obeyed if no more than this share of the words with its relation break it. Treebanks have slips.
constexpr double kMostSlips = 0.02;
/// A list of lemmas is complete if a new word would be missing from it with no more than this chance.
constexpr double kMostUnlisted = 0.005;
/// Rarer words get no reading: theirs may be a slip, or private.
constexpr size_t kLeastReadings = 3;

class Examiner {
 public:
  explicit Examiner(const Batch& gold) : batch_(gold), heads_(gold.heads), names_(chooseLabels(gold, gold.heads)) {
    const GoldLabels ids(names_);
    for (size_t word = 0; word < gold.wordCount(); word++) {
      labels_.push_back(ids.find(gold.column(word, Column::kDeprel), heads_[word]));
    }
  }

  /// Counts the arcs that enforcing the rule would change.
  bool obeys(const Rule& rule) {
    const TreeRules rules(names_, {{kRuleList, {std::string(rule.name)}}});
    TreeRules::Workspace space;
    batch_.heads = heads_;
    Arcs arcs(batch_, {});
    arcs.labels = labels_;
    rules.start(batch_, true, space);
    rules.readTags(batch_, space);
    rules.enforce(batch_, arcs, false, space);
    std::vector<uint8_t> applies;
    for (const std::string& name : names_) applies.push_back((relationOf(name) & rule.relations) != 0);
    double cases = 0, slips = 0;
    for (size_t word = 0; word < labels_.size(); word++) {
      cases += applies[labels_[word]];
      slips += arcs.heads[word] != heads_[word] || arcs.labels[word] != labels_[word];
    }
    return slips <= kMostSlips * cases;
  }

 private:
  Batch batch_;
  std::vector<int32_t> heads_, labels_;
  Names names_;
};

/// Empty unless the list is complete. The lemmas seen once tell how many are yet to come (Good, 1953).
Names closedList(const Counts& counts, Names known) {
  double words = 0, unlisted = known.empty();
  const Vocabulary before(known);
  for (const auto& [lemma, count] : counts) {
    words += static_cast<double>(count);
    unlisted += count == 1 && before.find(lemma) == Vocabulary::kMissing;
  }
  if (unlisted > kMostUnlisted * words) return {};
  for (const std::string& lemma : commonest(counts, 2)) {
    if (before.find(lemma) == Vocabulary::kMissing) known.push_back(lemma);
  }
  return known;
}

/// The commonest reading of each word with a relation that limits its tag. Those of the base stay.
Names readingsOf(const Batch& gold, const Rules& rules, Names readings) {
  const Relations limited = rules.under(Demand::kOnlyTags) | rules.under(Demand::kNeverTags);
  Counts counts;
  for (size_t word = 0; word < gold.wordCount(); word++) {
    const std::string_view label = gold.column(word, Column::kDeprel), form = gold.column(word, Column::kForm);
    if (!(relationOf(label) & limited) || form.find_first_of("0123456789") != form.npos) continue;
    const std::string reading = std::string(gold[gold.lemmas[word]]) + '\t' + std::string(gold[gold.tags[word]]);
    counts[Dictionary::entry(TreeRules::readingKey(label, form), reading)]++;
  }
  Counts keys;
  const auto isNew = [&](const std::string& entry) { return keys[entry.substr(0, entry.find('\n'))]++ == 0; };
  for (const std::string& entry : readings) isNew(entry);
  for (const std::string& entry : commonest(counts, kLeastReadings)) {
    const auto columns = split(std::string_view(entry).substr(entry.find('\n') + 1), '\t');
    const bool fits = std::ranges::all_of(columns, fitsColumn) && columns[1] != kNoValue &&
                      !(rules.ofTag(columns[1], columns.back()).bars & relationOf(split(entry, '\t')[0]));
    if (fits && isNew(entry)) readings.push_back(entry);
  }
  return readings;
}

}  // namespace

NameLists findRules(const Batch& gold, const NameLists& base) {
  if (gold.heads.size() != gold.wordCount()) throw std::invalid_argument("rules can only be found from trees");
  NameLists found;
  Examiner examiner(gold);
  for (const Rule& rule : allRules()) {
    const bool isOpen = !base.contains(kRuleList) || std::ranges::count(base.at(kRuleList), rule.name);
    if (isOpen && examiner.obeys(rule)) found[kRuleList].emplace_back(rule.name);
  }
  Counts auxiliaries, copulas;
  for (size_t word = 0; word < gold.wordCount(); word++) {
    const std::string lemma(gold[gold.lemmas[word]]);
    if (gold.column(word, Column::kUpos) != "AUX" || lemma == kNoValue || !fitsColumn(lemma)) continue;
    auxiliaries[lemma]++;
    if (relationOf(gold.column(word, Column::kDeprel)) == kCop) copulas[lemma]++;
  }
  found[kAuxiliaryList] = closedList(auxiliaries, optionalList(base, kAuxiliaryList));
  found[kCopulaList] = closedList(copulas, optionalList(base, kCopulaList));
  found[kReadingList] = readingsOf(gold, Rules(found[kRuleList]), optionalList(base, kReadingList));
  return found;
}

}  // namespace featherparse::validity
