// Pseudo-projective parsing (Nivre and Nilsson, 2005). Training lifts each crossing arc, and adds the relation of its
// true head to its label, as in "obj:↑xcomp". Parsing moves such a word down again.
#pragma once

#include <span>

#include "text/vocabulary.h"

namespace featherparse::transition {

std::string liftedLabel(std::string_view label, std::string_view labelOfHead);

class Lifts {
 public:
  /// Unless `areMarked`, every label is plain.
  Lifts(const Names& labels, bool areMarked);

  /// The labels without their marks.
  const Names& plainLabels() const { return plain_; }
  bool any() const { return !sought_.empty(); }

  /// Moves each marked word of a tree to the highest, and then the nearest, word under its head that has the relation
  /// sought. Heads count from 1. Returns whether any word moved.
  bool lower(std::span<int32_t> heads, std::span<const int32_t> labels) const;

 private:
  Names plain_;
  /// By label: a number for its own relation, and for the one that it seeks, if any.
  std::vector<int32_t> own_, sought_;
};

}  // namespace featherparse::transition
