// Puts predicted columns between a batch's own bytes, so that everything else comes out untouched.
#pragma once

#include "batch/batch.h"

namespace featherparse {

/// Texts one after another: text i ends at `ends[i]`. The offsets are checked as they are read.
struct Texts {
  std::string_view bytes;
  std::span<const int32_t> ends;

  std::string_view operator[](size_t i) const {
    if (i >= ends.size()) throw std::invalid_argument("a text is missing");
    const size_t start = i > 0 ? static_cast<uint32_t>(ends[i - 1]) : 0, end = static_cast<uint32_t>(ends[i]);
    if (start > end || end > bytes.size()) throw std::invalid_argument("a text is out of bounds");
    return {bytes.data() + start, end - start};
  }
};

/// Each word's HEAD and DEPREL.
struct ArcColumns {
  std::span<const int32_t> heads;
  std::span<const int32_t> labels;
  Texts labelNames;
};

/// Enough for the result of `spliceArcs`.
size_t roomForArcs(const Batch& batch, const ArcColumns& arcs);
/// Leaves out the `clutter`, which is starts and ends in order. Returns the size of the result.
size_t spliceArcs(std::span<char> out, const Batch& batch, const ArcColumns& arcs, std::span<const int32_t> clutter);

size_t roomForTags(const Batch& batch, const Texts& columns);
/// `columns` has each word's from LEMMA to FEATS, or nothing for a word that keeps its own.
size_t spliceTags(std::span<char> out, const Batch& batch, const Texts& columns);

}  // namespace featherparse
