#pragma once

#include <array>

#include "batch/batch.h"

namespace featherparse::enhancing {

/// A set of the universal relations that some rule names.
using Relations = uint32_t;
// clang-format off
inline constexpr Relations
    kNsubj = 1 << 0, kCsubj = 1 << 1, kObj = 1 << 2, kIobj = 1 << 3, kObl = 1 << 4, kNmod = 1 << 5, kXcomp = 1 << 6,
    kCcomp = 1 << 7, kAcl = 1 << 8, kAdvcl = 1 << 9, kAdvmod = 1 << 10, kConj = 1 << 11, kCc = 1 << 12, kCase = 1 << 13,
    kMark = 1 << 14, kFixed = 1 << 15, kAux = 1 << 16, kCop = 1 << 17, kExpl = 1 << 18, kDet = 1 << 19,
    kGoeswith = 1 << 20, /** Those that no conjunct inherits. */ kLoose = 1 << 21, kOther = 1 << 22,
    kSubject = kNsubj | kCsubj;
// clang-format on

/// What a label says.
struct Role {
  Relations is = 0;
  bool takesMarker = false, isRelativeClause = false;
};

Role roleOf(std::string_view label);

/// One sentence of a batch at a time. Words go by their ids, and 0 is the root, or no word.
class BasicTree {
 public:
  struct Node : Role {
    int32_t head = 0, firstChild = 0, nextSister = 0;
    /// The relations of its children.
    Relations has = 0;
    std::string_view label;
  };

  explicit BasicTree(const Batch& batch) : batch_(batch) {}

  /// Throws unless the heads make a tree.
  void read(size_t sentence);

  int32_t length() const { return static_cast<int32_t>(topDown_.size()); }
  const Node& operator[](int32_t word) const { return nodes_[static_cast<size_t>(word)]; }
  /// Each word after its head.
  const std::vector<int32_t>& topDown() const { return topDown_; }

  /// The first child with one of the relations, and the next such sister.
  int32_t child(int32_t word, Relations relations) const {
    return (*this)[word].has & relations ? firstFrom((*this)[word].firstChild, relations) : 0;
  }
  int32_t sister(int32_t word, Relations relations) const { return firstFrom((*this)[word].nextSister, relations); }

  std::string_view column(int32_t word, Column column) const {
    return batch_.column(first_ + static_cast<size_t>(word) - 1, column);
  }
  /// `tag` is in capitals, and the word's may be in any case.
  bool hasUpos(int32_t word, std::string_view tag) const;
  /// Empty if the word does not have it.
  std::string_view feature(int32_t word, std::string_view name) const;
  bool hasFeature(int32_t word, std::string_view name, std::string_view value) const {
    return feature(word, name).find(value) != std::string_view::npos;
  }
  /// In lower case; the form, if the word has no lemma.
  std::string lemma(int32_t word) const;

 private:
  int32_t firstFrom(int32_t word, Relations relations) const {
    while (word && !((*this)[word].is & relations)) word = (*this)[word].nextSister;
    return word;
  }

  const Batch& batch_;
  /// The roles of recent labels, with their hashes.
  std::array<std::pair<uint64_t, Role>, 1024> roles_{};
  size_t first_ = 0;
  std::vector<Node> nodes_;
  std::vector<int32_t> topDown_;
};

}  // namespace featherparse::enhancing
