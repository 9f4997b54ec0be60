// The inner loop of src/core/formats/conllu-reader.ts, which has the format's rules.
#pragma once

#include "batch/batch.h"
#include "kernels/kernels.h"

namespace featherparse {

struct Line {
  /// The offset of its line feed.
  uint32_t end;
  /// If it is a row, which is ten cells, none empty, and the first a plain number: that number. Otherwise 0.
  uint32_t number;
};

/// Lists the lines, and adds each row's cells to the layers of given words.
std::vector<Line> findRows(Batch& words, std::string_view bytes, const Kernels& kernels);

}  // namespace featherparse
