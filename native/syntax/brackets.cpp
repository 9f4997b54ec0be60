#include "syntax/brackets.h"

#include <algorithm>
#include <stdexcept>

#include "syntax/configuration.h"

namespace featherparse {
namespace {

constexpr std::string_view kEmptyLabel = "-";

std::string spell(const Brackets& brackets) {
  std::string label;
  label.append(brackets.previousAwaitsHead ? 1 : 0, '<').append(brackets.previousRightDependents, '/');
  label.append(brackets.leftDependents, '\\').append(brackets.hasLeftHead ? 1 : 0, '>');
  return label.empty() ? std::string(kEmptyLabel) : label;
}

/// Unmatched brackets are ignored, and a later bracket overwrites an earlier head.
Heads match(std::span<const Brackets> labels, std::span<const uint8_t> labelledRoot) {
  struct OpenHead {
    int32_t word;
    uint32_t missing;
  };
  std::vector<int32_t> dependents;
  std::vector<OpenHead> openHeads;
  Heads heads(labels.size() + 1, kNoNode);
  for (int32_t word = 1; word < std::ssize(heads); word++) {
    const Brackets& label = labels[word - 1];
    if (labelledRoot[word - 1]) heads[word] = kRootNode;
    if (word > 1 && label.previousAwaitsHead) dependents.push_back(word - 1);
    if (word > 1 && label.previousRightDependents > 0) openHeads.push_back({word - 1, label.previousRightDependents});
    for (uint32_t i = 0; i < label.leftDependents && !dependents.empty(); i++) {
      heads[dependents.back()] = word;
      dependents.pop_back();
    }
    if (label.hasLeftHead && !openHeads.empty()) {
      heads[word] = openHeads.back().word;
      if (--openHeads.back().missing == 0) openHeads.pop_back();
    }
  }
  return heads;
}

/// Leaves one word under the root, gives it the other roots and the headless words, and returns it.
int32_t settleRoot(Heads& heads, std::span<const uint8_t> labelledRoot) {
  if (std::find(heads.begin(), heads.end(), kRootNode) == heads.end()) {
    for (size_t i = 0; i < labelledRoot.size(); i++) {
      if (labelledRoot[i]) heads[i + 1] = kRootNode;
    }
  }
  const auto first = std::find(heads.begin(), heads.end(), kRootNode);
  const int32_t root = first == heads.end() ? 1 : static_cast<int32_t>(first - heads.begin());
  std::replace_if(
      heads.begin() + 1, heads.end(), [](int32_t head) { return head <= kRootNode; }, root);
  heads[root] = kRootNode;
  return root;
}

/// Attaches to `root` the first word of each cycle that a climb meets twice.
void breakCycles(Heads& heads, int32_t root) {
  std::vector<int32_t> climbedFrom(heads.size(), kNoNode);
  climbedFrom[kRootNode] = kRootNode;
  for (int32_t start = 1; start < std::ssize(heads); start++) {
    int32_t word = start;
    for (; climbedFrom[word] == kNoNode; word = heads[word]) climbedFrom[word] = start;
    if (climbedFrom[word] == start) heads[word] = root;
  }
}

}  // namespace

std::vector<std::string> encodeBrackets(const Heads& heads) {
  std::vector<Brackets> byId(heads.size());
  for (int32_t word = 1; word < std::ssize(heads); word++) {
    const int32_t head = heads[word];
    if (head > word) {
      byId[word + 1].previousAwaitsHead = true;
      byId[head].leftDependents++;
    } else if (head > kRootNode && head < word) {
      byId[head + 1].previousRightDependents++;
      byId[word].hasLeftHead = true;
    }
  }
  std::vector<std::string> labels;
  for (size_t word = 1; word < byId.size(); word++) labels.push_back(spell(byId[word]));
  return labels;
}

Brackets readBrackets(std::string_view label) {
  const auto count = [&](char bracket) { return static_cast<uint32_t>(std::ranges::count(label, bracket)); };
  const Brackets brackets{count('<') > 0, count('/'), count('\\'), count('>') > 0};
  if (spell(brackets) != label) throw std::invalid_argument("a bracket label is malformed");
  return brackets;
}

Heads decodeBrackets(std::span<const Brackets> labels, std::span<const uint8_t> labelledRoot) {
  if (labels.size() != labelledRoot.size()) throw std::invalid_argument("brackets and relations differ in number");
  Heads heads = match(labels, labelledRoot);
  if (!labels.empty()) breakCycles(heads, settleRoot(heads, labelledRoot));
  return heads;
}

}  // namespace featherparse
