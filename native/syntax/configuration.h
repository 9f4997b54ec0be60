#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

namespace featherparse {

/// Words are numbered from 1.
inline constexpr int32_t kRootNode = 0;
inline constexpr int32_t kNoNode = -1;

enum class Move : uint8_t { kShift, kLeftArc, kRightArc, kSwap };
inline constexpr size_t kMoveCount = 4;

/// Ways from a node to another. The first and last children may lie on either side of their head; the left and
/// right ones lie on that side. Each pair counts from the outside in.
enum Link : uint8_t { kFirst1, kFirst2, kLast1, kLast2, kLeft1, kLeft2, kRight1, kRight2, kLinkCount };

/// What a feature can read from a node. Each is a symbol, and 0 on the absent node.
enum Attribute : uint8_t { kForm, kUpos, kFeats, kTag, kLabel, kDistance, kAttributeCount };

/// One cache line.
struct alignas(64) Node {
  std::array<int32_t, kLinkCount> links;
  std::array<int32_t, kAttributeCount> symbols;
  int32_t head;
};

/// A state of arc-standard parsing (Nivre, 2004), with SWAP (Nivre, 2009). Every move and every look at a node takes
/// constant time. Only the last move attaches a word to the root, so the result is always one tree.
class Configuration {
 public:
  /// How far below the top of the stack or the front of the buffer one may look.
  static constexpr size_t kReach = 4;

  /// Starts on a sentence, with every symbol 0.
  void reset(size_t words) {
    length_ = static_cast<int32_t>(words);
    if (nodes_.size() < words + 2) {
      nodes_.resize(words + 2);
      stack_.resize(kReach + words + 1, kNoNode);
      buffer_.resize(kReach + words + 1, kNoNode);
    }
    constexpr Node kBlank{{kNoNode, kNoNode, kNoNode, kNoNode, kNoNode, kNoNode, kNoNode, kNoNode}, {}, kNoNode};
    std::fill_n(nodes_.begin(), words + 2, kBlank);
    for (size_t i = 0; i < words; i++) buffer_[kReach + i] = length_ - static_cast<int32_t>(i);
    bufferEnd_ = kReach + words;
    stack_[kReach] = kRootNode;
    stackEnd_ = kReach + 1;
  }

  int32_t length() const { return length_; }
  Node& node(int32_t id) { return nodes_[static_cast<size_t>(id + 1)]; }
  const Node& node(int32_t id) const { return nodes_[static_cast<size_t>(id + 1)]; }

  /// With the root.
  size_t stackSize() const { return stackEnd_ - kReach; }
  size_t bufferSize() const { return bufferEnd_ - kReach; }
  /// kNoNode past the end.
  int32_t stack(size_t depth) const { return stack_[stackEnd_ - 1 - depth]; }
  int32_t buffer(size_t depth) const { return buffer_[bufferEnd_ - 1 - depth]; }

  bool finished() const { return stackSize() == 1 && bufferSize() == 0; }
  /// With fewer than two words on the stack just one move is legal: SHIFT, or else the arc from the root.
  bool forced() const { return stackSize() < 3; }

  bool allows(Move move) const {
    switch (move) {
      case Move::kShift:
        return bufferSize() > 0;
      case Move::kLeftArc:
        return !forced();
      case Move::kRightArc:
        return !forced() || (stackSize() == 2 && bufferSize() == 0);
      case Move::kSwap:
        return !forced() && stack(1) < stack(0);
    }
    return false;
  }

  void shift() { stack_[stackEnd_++] = buffer_[--bufferEnd_]; }
  void leftArc(int32_t labelSymbol) {
    attach(stack(1), stack(0), labelSymbol);
    dropSecond();
  }
  void rightArc(int32_t labelSymbol) {
    attach(stack(0), stack(1), labelSymbol);
    stackEnd_--;
  }
  void swap() {
    buffer_[bufferEnd_++] = stack(1);
    dropSecond();
  }
  /// The move must be allowed.
  void perform(Move move, int32_t labelSymbol) {
    switch (move) {
      case Move::kShift:
        return shift();
      case Move::kLeftArc:
        return leftArc(labelSymbol);
      case Move::kRightArc:
        return rightArc(labelSymbol);
      case Move::kSwap:
        return swap();
    }
  }
  /// Makes forced moves until there is a choice or the tree is finished.
  void skipForcedMoves(int32_t rootLabelSymbol) {
    while (forced() && bufferSize() > 0) shift();
    if (stackSize() == 2) rightArc(rootLabelSymbol);
  }

 private:
  void dropSecond() {
    stack_[stackEnd_ - 2] = stack(0);
    stackEnd_--;
  }

  /// Keeps the two least values. kNoNode is the least as a signed number and the greatest as an unsigned one, so it
  /// loses both here and in keepGreatest.
  static void keepLeast(int32_t* two, int32_t child) {
    const auto first = static_cast<uint32_t>(two[0]), id = static_cast<uint32_t>(child);
    two[1] = static_cast<int32_t>(std::min(static_cast<uint32_t>(two[1]), std::max(first, id)));
    two[0] = static_cast<int32_t>(std::min(first, id));
  }
  static void keepGreatest(int32_t* two, int32_t child) {
    two[1] = std::max(two[1], std::min(two[0], child));
    two[0] = std::max(two[0], child);
  }

  void attach(int32_t child, int32_t head, int32_t labelSymbol) {
    node(child).head = head;
    node(child).symbols[kLabel] = labelSymbol;
    Node& parent = node(head);
    keepLeast(&parent.links[kFirst1], child);
    keepGreatest(&parent.links[kLast1], child);
    if (child < head) {
      keepLeast(&parent.links[kLeft1], child);
    } else {
      keepGreatest(&parent.links[kRight1], child);
    }
  }

  /// The absent node, the root, then the words.
  std::vector<Node> nodes_;
  /// Both grow upwards from kReach entries of kNoNode; the buffer's front is its last entry.
  std::vector<int32_t> stack_;
  std::vector<int32_t> buffer_;
  size_t stackEnd_ = 0;
  size_t bufferEnd_ = 0;
  int32_t length_ = 0;
};

}  // namespace featherparse
