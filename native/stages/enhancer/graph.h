#pragma once

#include "stages/enhancer/language.h"

namespace featherparse::enhancing {

struct Edge {
  int32_t head = 0, dependent = 0;
  Relations is = 0;
  /// Without its marker.
  std::string_view label;
  /// The word that spells its marker, or 0.
  int32_t marker = 0;
};

/// A sentence's enhanced edges. One object serves sentence after sentence.
class Graph {
 public:
  /// It bounds the heads of a word, and the subjects that a predicate passes on. Without it, a coordination of
  /// subjects with one of verbs would cost the product of their sizes.
  static constexpr size_t kMaxShared = 32;

  void build(const BasicTree& tree, const Language& language);
  /// With different heads, in rising order.
  const std::vector<Edge>& edgesTo(int32_t word) const { return nodes_[static_cast<size_t>(word)].edges; }

 private:
  struct Node {
    std::vector<Edge> edges;
    /// Its edges to subjects and objects.
    std::vector<Edge> arguments;
    /// The head of the innermost relative clause that holds it. That head has the clause's noun and pronoun.
    int32_t clause = 0, antecedent = 0, relativiser = 0;
  };

  Node& at(int32_t word) { return nodes_[static_cast<size_t>(word)]; }
  void add(const Edge& edge);
  void markConjuncts(int32_t first);
  void linkRelativeClauses();
  void fillGap(int32_t clause, int32_t antecedent);
  void inheritHeads(int32_t conjunct);
  void shareArguments(int32_t conjunct);
  void addController(int32_t complement);

  const BasicTree* tree_ = nullptr;
  const Language* language_ = nullptr;
  std::vector<Node> nodes_;
};

}  // namespace featherparse::enhancing
