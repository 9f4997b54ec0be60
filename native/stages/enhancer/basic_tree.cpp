#include "stages/enhancer/basic_tree.h"

#include <algorithm>
#include <utility>

#include "syntax/validity/rules.h"
#include "text/characters/spelling.h"

namespace featherparse::enhancing {

Role roleOf(std::string_view label) {
  // In the order of their bits, and then the loose ones.
  static const auto kNames = split(
      "nsubj csubj obj iobj obl nmod xcomp ccomp acl advcl advmod conj cc case mark fixed aux cop expl det goeswith "
      "root parataxis punct dep orphan reparandum discourse list",
      ' ');
  const std::string_view universal = label.substr(0, label.find(':')), subtype = label.substr(universal.size());
  const auto name = std::ranges::find(kNames, universal);
  const Relations is = name == kNames.end() ? kOther : std::min(Relations{1} << (name - kNames.begin()), kLoose);
  return {is, is & (kNmod | kObl | kAcl | kAdvcl) && (subtype.empty() || subtype == ":arg"),
          is & (kAcl | kAdvcl) && subtype == ":relcl"};
}

void BasicTree::read(size_t sentence) {
  first_ = batch_.firstWord(sentence);
  const size_t words = batch_.length(sentence);
  nodes_.assign(words + 1, {});
  for (size_t word = words; word > 0; word--) {
    Node& node = nodes_[word];
    node.head = batch_.heads[first_ + word - 1];
    if (static_cast<size_t>(node.head) > words) throw std::invalid_argument("a head is outside its sentence");
    const Span label = batch_.labels[first_ + word - 1];
    const uint64_t hash = batch_.hash(label);
    auto& [known, role] = roles_[hash % roles_.size()];
    node.label = batch_[label];
    if (std::exchange(known, hash) != hash) role = roleOf(node.label);
    static_cast<Role&>(node) = node.head ? role : Role{kLoose};
    Node& head = nodes_[static_cast<size_t>(node.head)];
    node.nextSister = head.firstChild;
    head.firstChild = static_cast<int32_t>(word);
    head.has |= node.is;
  }
  topDown_.clear();
  for (size_t done = 0; done <= topDown_.size(); done++) {
    const Node& head = (*this)[done ? topDown_[done - 1] : 0];
    for (int32_t word = head.firstChild; word; word = (*this)[word].nextSister) topDown_.push_back(word);
  }
  if (topDown_.size() < words) throw std::invalid_argument("the heads form a cycle");
}

bool BasicTree::hasUpos(int32_t word, std::string_view tag) const {
  const auto isSame = [](char own, char capital) { return own == capital || own == capital + ('a' - 'A'); };
  return std::ranges::equal(column(word, Column::kUpos), tag, isSame);
}

std::string_view BasicTree::feature(int32_t word, std::string_view name) const {
  return validity::featureValue(column(word, Column::kFeats), name);
}

std::string BasicTree::lemma(int32_t word) const {
  const std::string_view given = column(word, Column::kLemma);
  return lowercased(given == kNoValue ? column(word, Column::kForm) : given);
}

}  // namespace featherparse::enhancing
