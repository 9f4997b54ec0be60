// The fast path of the CoNLL-U reader. Its plain twin, src/core/formats/conllu-reader.ts, reads whatever this declines.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace featherparse {

/// The arrays of the same names in the Batch of src/core/batch/batch.ts.
struct LineIndex {
  std::vector<int32_t> words;
  std::vector<int32_t> sentenceStarts{0};
  std::vector<int32_t> sentenceRanges;
  std::vector<int32_t> clutter;
};

/// Indexes whole, sound sentences. It declines at any fault, byte order mark or line of spaces. `bounds` and `lineEnds`
/// are what `findDelimiters` gave for the bytes, with -1 before the first bound.
std::optional<LineIndex> indexLines(std::string_view bytes, std::span<const int32_t> bounds,
                                    std::span<const int32_t> lineEnds);

}  // namespace featherparse
