#include "stages/transition/lifts.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace featherparse::transition {
namespace {

constexpr std::string_view kLiftMark = ":↑";
/// How far a true head may be: in words, and in arcs below the lifted head. They keep the cost linear.
constexpr int32_t kLiftReach = 40, kLiftDepth = 3;

std::string withoutSubtype(std::string_view label) { return std::string(label.substr(0, label.find(':'))); }

/// How many arcs lead down from the word's head to the other word. Zero if too many do, or they pass through the word.
int32_t depthBeside(std::span<const int32_t> heads, int32_t word, int32_t other) {
  for (int32_t depth = 1; depth <= kLiftDepth && other != 0 && other != word; depth++) {
    other = heads[static_cast<size_t>(other) - 1];
    if (other == heads[static_cast<size_t>(word) - 1]) return depth;
  }
  return 0;
}

}  // namespace

std::string liftedLabel(std::string_view label, std::string_view labelOfHead) {
  return std::string(label).append(kLiftMark).append(withoutSubtype(labelOfHead));
}

Lifts::Lifts(const Names& labels, bool areMarked) : plain_(labels) {
  if (!areMarked) return;
  Names relations;
  std::ranges::transform(labels, std::back_inserter(relations), withoutSubtype);
  const Vocabulary numbers(relations);
  for (size_t i = 0; i < labels.size(); i++) {
    // From 1, so that no plain label is empty.
    const size_t mark = labels[i].find(kLiftMark, 1);
    own_.push_back(numbers.find(relations[i]));
    sought_.push_back(mark == std::string::npos ? Vocabulary::kMissing
                                                : numbers.find(labels[i].substr(mark + kLiftMark.size())));
    plain_[i] = labels[i].substr(0, mark);
  }
}

bool Lifts::lower(std::span<int32_t> heads, std::span<const int32_t> labels) const {
  const auto length = static_cast<int32_t>(heads.size());
  const auto labelOf = [&](int32_t word) { return static_cast<size_t>(labels[static_cast<size_t>(word) - 1]); };
  bool hasMoved = false;
  for (int32_t word = 1; word <= length; word++) {
    const int32_t sought = sought_[labelOf(word)];
    int32_t& head = heads[static_cast<size_t>(word) - 1];
    if (sought == Vocabulary::kMissing || head == 0) continue;
    std::pair best(kLiftDepth + 1, 0);
    int32_t chosen = head;
    for (int32_t other = std::max(1, word - kLiftReach); other <= std::min(length, word + kLiftReach); other++) {
      const std::pair place(own_[labelOf(other)] == sought ? depthBeside(heads, word, other) : 0,
                            std::abs(other - word));
      if (place.first > 0 && place < best) std::tie(best, chosen) = std::pair(place, other);
    }
    hasMoved |= std::exchange(head, chosen) != chosen;
  }
  return hasMoved;
}

}  // namespace featherparse::transition
