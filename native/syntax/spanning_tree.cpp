#include "syntax/spanning_tree.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <span>

#include "syntax/configuration.h"

namespace featherparse {
namespace {

/// So that scores can be compared and subtracted.
float finite(float score) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  return score > -kLargest ? std::min(score, kLargest) : -kLargest;
}

Heads greedyHeads(const ArcScores& scores) {
  Heads heads{kNoNode};
  heads.reserve(scores.nodes);
  for (size_t word = 1; word < scores.nodes; word++) {
    size_t best = 0;
    float highest = finite(scores.at(word, 0));
    for (size_t head = 1; head < scores.nodes; head++) {
      if (head == word || !(scores.at(word, head) > highest)) continue;
      best = head;
      highest = scores.at(word, head);
    }
    heads.push_back(static_cast<int32_t>(best));
  }
  return heads;
}

struct Arc {
  /// Less the scores of the arcs that it would displace in the groups that it enters.
  double score;
  int32_t dependent;
  int32_t head;
};

/// A word, or a cycle of smaller groups.
struct Group {
  /// For a cycle, the best arc into it from each node. A word's arcs are read from the scores.
  std::vector<Arc> entries;
  Arc chosen{};
  int32_t parent = kNoNode;
  bool onPath = false;
};

/// Tarjan's (1977) form for dense graphs: follow the best arcs backwards, and contract the path where it meets itself.
/// The root is left out until one group holds every word, so exactly one arc leaves it (Gabow and Tarjan, 1984).
class Contraction {
 public:
  explicit Contraction(const ArcScores& scores)
      : scores_(scores), nodes_(static_cast<int32_t>(scores.nodes)), groups_(scores.nodes), outermost_(scores.nodes) {
    std::iota(outermost_.begin(), outermost_.end(), 0);
    std::vector<int32_t> path;
    for (int32_t group = 1; group != kRootNode;) {
      if (groups_[group].onPath) {
        const auto start = std::find(path.begin(), path.end(), group);
        group = contract({start, path.end()});
        path.erase(start, path.end());
      }
      path.push_back(group);
      groups_[group].onPath = true;
      groups_[group].chosen = bestEntry(group);
      group = outermost_[groups_[group].chosen.head];
    }
  }

  /// From the outside in, each group keeps its chosen arc unless an outer group's arc ends in it.
  Heads expand() const {
    Heads heads(scores_.nodes, kNoNode);
    std::vector<bool> entered(groups_.size());
    for (auto group = static_cast<int32_t>(groups_.size()) - 1; group > 0; group--) {
      if (entered[group]) continue;
      const Arc& arc = groups_[group].chosen;
      heads[arc.dependent] = arc.head;
      for (int32_t inner = arc.dependent; inner != group; inner = groups_[inner].parent) entered[inner] = true;
    }
    return heads;
  }

 private:
  Arc entry(int32_t group, int32_t head) const {
    if (group >= nodes_) return groups_[group].entries[head];
    return {finite(scores_.at(group, head)), group, head};
  }

  /// From another word if any is left outside, else from the root.
  Arc bestEntry(int32_t group) const {
    Arc best = entry(group, kRootNode);
    for (int32_t head = 1; head < nodes_; head++) {
      if (outermost_[head] == group) continue;
      const Arc arc = entry(group, head);
      if (best.head == kRootNode || arc.score > best.score) best = arc;
    }
    return best;
  }

  int32_t contract(std::span<const int32_t> cycle) {
    const auto id = static_cast<int32_t>(groups_.size());
    for (const int32_t member : cycle) groups_[member].parent = id;
    for (int32_t& group : outermost_) {
      if (groups_[group].parent == id) group = id;
    }
    Group merged;
    merged.entries.assign(scores_.nodes, {-std::numeric_limits<double>::infinity(), kNoNode, kNoNode});
    for (const int32_t member : cycle) {
      for (int32_t head = 0; head < nodes_; head++) {
        if (outermost_[head] == id) continue;
        Arc arc = entry(member, head);
        arc.score -= groups_[member].chosen.score;
        if (arc.score > merged.entries[head].score) merged.entries[head] = arc;
      }
      groups_[member].entries = std::vector<Arc>();
    }
    groups_.push_back(std::move(merged));
    return id;
  }

  ArcScores scores_;
  int32_t nodes_;
  /// The nodes by their ids, then the cycles in the order found.
  std::vector<Group> groups_;
  /// By node, the largest group that holds it.
  std::vector<int32_t> outermost_;
};

}  // namespace

Heads bestTree(const ArcScores& scores) {
  Heads heads = greedyHeads(scores);
  if (scores.nodes < 2 || isTree(heads)) return heads;
  return Contraction(scores).expand();
}

}  // namespace featherparse
