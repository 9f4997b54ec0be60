#include "stages/enhancer/graph.h"

#include <algorithm>

namespace featherparse::enhancing {
namespace {

/// A longer label is not copied, since a small tree could make an enormous graph.
constexpr size_t kMaxLabelBytes = 256;
constexpr Relations kArgument = kSubject | kObj | kIobj;

/// Of several markers, the one nearest to the word.
int32_t markerOf(const BasicTree& tree, int32_t word, Relations relation) {
  const Relations markers = relation & (kAcl | kAdvcl) ? kCase | kMark : kCase;
  int32_t nearest = 0;
  for (int32_t each = tree.child(word, markers); each; each = tree.sister(each, markers)) {
    if (!nearest || each < word) nearest = each;
  }
  if (nearest || relation != kAdvcl) return nearest;
  // "When" and "where" are adverbs in the basic tree.
  const int32_t adverb = tree.child(word, kAdvmod);
  return adverb && adverb < word && tree.hasFeature(adverb, "PronType", "Int") ? adverb : 0;
}

bool isRelativiser(const BasicTree& tree, const Language& language, int32_t word) {
  if (!(tree[word].is & (kArgument | kObl | kNmod | kAdvmod | kDet | kXcomp | kCcomp))) return false;
  if (tree.hasFeature(word, "PronType", "Rel")) return true;
  return tree.column(word, Column::kFeats) == kNoValue && language.relativisers.find(tree.lemma(word)) >= 0;
}

bool isPassive(const BasicTree& tree, int32_t word) {
  int32_t auxiliary = tree.child(word, kAux);
  while (auxiliary && tree[auxiliary].label != "aux:pass") auxiliary = tree.sister(auxiliary, kAux);
  return auxiliary || tree.hasFeature(word, "Voice", "Pass");
}

Edge subjectEdge(const BasicTree& tree, int32_t predicate, int32_t subject) {
  return {predicate, subject, kNsubj, isPassive(tree, predicate) ? "nsubj:pass" : "nsubj"};
}

/// Whether the later of two coordinated predicates shows by its form that it has another subject, or none.
bool disagrees(const BasicTree& tree, int32_t first, int32_t later) {
  const auto differs = [&](std::string_view name) {
    const std::string_view one = tree.feature(first, name), other = tree.feature(later, name);
    return !one.empty() && !other.empty() && one != other;
  };
  if (tree.hasFeature(later, "Mood", "Imp")) return !tree.hasFeature(first, "Mood", "Imp");
  return tree.hasUpos(first, "VERB") && tree.hasUpos(later, "VERB") && (differs("Person") || differs("Number"));
}

/// A preposition without its noun, as in "the house we live in".
int32_t strandedUnder(const BasicTree& tree, int32_t word) {
  int32_t each = tree.child(word, kObl | kNmod);
  while (each && (tree[each].has & kCase || !tree.hasUpos(each, "ADP"))) each = tree.sister(each, kObl | kNmod);
  return each;
}

}  // namespace

void Graph::build(const BasicTree& tree, const Language& language) {
  tree_ = &tree;
  language_ = &language;
  nodes_.resize(std::max(nodes_.size(), static_cast<size_t>(tree.length()) + 1));
  Relations present = 0;
  bool hasRelativeClause = false;
  for (int32_t word = 1; word <= tree.length(); word++) {
    at(word).edges.resize(1);
    Edge& basic = at(word).edges[0] = {tree[word].head, word, tree[word].is, tree[word].label};
    if (tree[word].takesMarker) basic.marker = markerOf(tree, word, basic.is);
    at(word).arguments.clear();
    present |= basic.is;
    hasRelativeClause |= tree[word].isRelativeClause;
  }
  if (hasRelativeClause) linkRelativeClauses();
  if (!(present & (kConj | kXcomp)) && !hasRelativeClause) return;

  for (const int32_t word : tree.topDown()) {
    if (tree[word].has & kConj) markConjuncts(word);
    if (tree[word].is == kConj) inheritHeads(word);
  }
  for (int32_t word = 1; word <= tree.length(); word++) {
    for (const Edge& edge : at(word).edges) {
      if (edge.is & kArgument && at(edge.head).arguments.size() < kMaxShared) at(edge.head).arguments.push_back(edge);
    }
  }
  for (const int32_t word : tree.topDown()) {
    if (tree[word].is == kConj) shareArguments(word);
    if (tree[word].is == kXcomp) addController(word);
  }
}

void Graph::add(const Edge& edge) {
  std::vector<Edge>& edges = at(edge.dependent).edges;
  const auto place = std::ranges::lower_bound(edges, edge.head, {}, &Edge::head);
  const bool isKnown = place != edges.end() && place->head == edge.head;
  if (isKnown || edge.head == edge.dependent || (*tree_)[edge.dependent].is == kGoeswith) return;
  if (edges.size() < kMaxShared && edge.label.size() <= kMaxLabelBytes) edges.insert(place, edge);
}

/// In "A, B and C", B has the conjunction of C.
void Graph::markConjuncts(int32_t first) {
  const BasicTree& tree = *tree_;
  int32_t unmarked = tree.child(first, kConj), conjunction = 0;
  const auto markUpTo = [&](int32_t end) {
    for (; unmarked != end; unmarked = tree.sister(unmarked, kConj)) {
      for (Edge& edge : at(unmarked).edges) edge.marker = edge.is == kConj ? conjunction : edge.marker;
    }
  };
  for (int32_t conjunct = unmarked; conjunct; conjunct = tree.sister(conjunct, kConj)) {
    if (!(tree[conjunct].has & kCc)) continue;
    conjunction = tree.child(conjunct, kCc);
    markUpTo(tree.sister(conjunct, kConj));
  }
  markUpTo(0);
}

void Graph::linkRelativeClauses() {
  const BasicTree& tree = *tree_;
  for (const int32_t word : tree.topDown()) {
    const int32_t head = tree[word].head;
    at(word).antecedent = tree[word].isRelativeClause ? head : tree[word].is == kConj ? at(head).antecedent : 0;
    at(word).clause = at(word).antecedent ? word : at(head).clause;
    at(word).relativiser = 0;
  }
  for (int32_t word = 1; word <= tree.length(); word++) {
    Node& clause = at(at(word).clause);
    if (word < at(word).clause && !clause.relativiser && isRelativiser(tree, *language_, word))
      clause.relativiser = word;
  }
  for (int32_t word = 1; word <= tree.length(); word++) {
    const int32_t antecedent = at(word).antecedent, relativiser = at(word).relativiser;
    if (relativiser) {
      std::vector<Edge>& edges = at(relativiser).edges;
      const auto basic = std::ranges::find(edges, tree[relativiser].head, &Edge::head);
      Edge role = *basic;
      edges.erase(basic);
      add({antecedent, relativiser, kLoose, "ref"});
      role.dependent = antecedent;
      // In "He left, which was sad", the subject is a clause.
      if (role.label == "nsubj" && tree[word].is == kAdvcl) role = {role.head, antecedent, kCsubj, "csubj"};
      if (role.is == kAdvmod && tree[word].is != kAdvcl) role = {role.head, antecedent, kObl, "obl"};
      add(role);
    } else if (antecedent && tree[word].is != kConj && language_->hasBareRelatives) {
      fillGap(word, antecedent);
    }
  }
}

/// A relative clause without a pronoun: the noun takes the first role that is free.
void Graph::fillGap(int32_t clause, int32_t antecedent) {
  const BasicTree& tree = *tree_;
  if (tree.hasUpos(antecedent, "ADV") && tree[clause].is == kAdvcl) return add({clause, antecedent, kAdvmod, "advmod"});
  if (tree[clause].is == kAdvcl) return;
  if (!(tree[clause].has & (kSubject | kExpl | kMark))) return add(subjectEdge(tree, clause, antecedent));
  int32_t verb = clause;
  while (!strandedUnder(tree, verb) && tree[verb].has & (kXcomp | kCcomp)) {
    const int32_t inner = tree.child(verb, kXcomp | kCcomp);
    if (tree[inner].is == kCcomp && !(tree[inner].has & (kSubject | kExpl))) {
      return add(subjectEdge(tree, inner, antecedent));
    }
    if (!tree.hasUpos(inner, "VERB") && !strandedUnder(tree, inner)) break;
    verb = inner;
  }
  if (const int32_t preposition = strandedUnder(tree, verb)) {
    const bool isOblique = tree[preposition].is == kObl;
    add({verb, antecedent, tree[preposition].is, isOblique ? "obl" : "nmod", preposition});
  } else if (language_->circumstances.find(tree.lemma(antecedent)) >= 0) {
    add({clause, antecedent, kObl, "obl"});
  } else if (tree.hasUpos(verb, "VERB") || tree.hasUpos(verb, "AUX")) {
    if (!(tree[verb].has & kObj)) add({verb, antecedent, kObj, "obj"});
  }
}

void Graph::inheritHeads(int32_t conjunct) {
  const BasicTree& tree = *tree_;
  const int32_t first = tree[conjunct].head;
  for (Edge edge : at(first).edges) {
    if (edge.is & (kLoose | kConj | kFixed | kGoeswith)) continue;
    // A relative clause before a conjunct is not about it.
    if (first < edge.head && edge.head < conjunct && edge.head != tree[first].head) continue;
    edge.dependent = conjunct;
    const int32_t own = markerOf(tree, conjunct, edge.is);
    if (own && roleOf(edge.label).takesMarker) edge.marker = own;
    add(edge);
  }
}

void Graph::shareArguments(int32_t conjunct) {
  const BasicTree& tree = *tree_;
  const int32_t first = tree[conjunct].head;
  std::vector<Edge>& own = at(conjunct).arguments;
  if (at(first).arguments.empty()) return;
  Relations filled = tree[conjunct].has & kExpl ? kSubject : 0;
  for (const Edge& edge : own) filled |= edge.is & kSubject ? kSubject : edge.is;
  if (!(filled & kSubject) && disagrees(tree, first, conjunct)) filled |= kSubject;
  for (Edge edge : at(first).arguments) {
    if (edge.is & filled || own.size() == kMaxShared) continue;
    // An object is shared where it follows both verbs, as in "bought and sold shares".
    const bool isSharedObject = edge.is == kObj && edge.dependent > conjunct && tree.hasUpos(conjunct, "VERB");
    if (!(edge.is & kSubject) && !isSharedObject) continue;
    // A bare participle has the voice of the verb whose auxiliary it shares.
    const bool keepsVoice = !(tree[conjunct].has & kAux) && tree.hasFeature(conjunct, "VerbForm", "Part");
    if (edge.label == "nsubj" || (edge.label == "nsubj:pass" && !keepsVoice)) {
      edge = subjectEdge(tree, conjunct, edge.dependent);
    }
    edge.head = conjunct;
    add(edge);
    own.push_back(edge);
  }
}

/// The subject of an xcomp is its head's object, or else its indirect object, or else its subject.
void Graph::addController(int32_t complement) {
  const BasicTree& tree = *tree_;
  if (tree[complement].has & kSubject) return;
  const int32_t verb = tree[complement].head;
  Relations present = 0;
  for (const Edge& edge : at(verb).arguments) present |= edge.is;
  if (present & (kObj | kIobj) && language_->subjectControllers.find(tree.lemma(verb)) >= 0) present = 0;
  const Relations controller = present & kObj ? kObj : present & kIobj ? kIobj : kSubject;
  for (const Edge& edge : at(verb).arguments) {
    if (!(edge.is & controller) || edge.label.ends_with(":outer")) continue;
    const Edge subject = edge.is == kCsubj ? Edge{complement, edge.dependent, kCsubj, "csubj:xsubj"}
                                           : Edge{complement, edge.dependent, kNsubj, "nsubj:xsubj"};
    add(subject);
    if (at(complement).arguments.size() < kMaxShared) at(complement).arguments.push_back(subject);
  }
}

}  // namespace featherparse::enhancing
