#include "batch/rows.h"

#include <algorithm>

namespace featherparse {
namespace {

constexpr int32_t kCells = 10;

/// Of a line whose cells lie between these bounds.
uint32_t rowNumber(const char* bytes, const int32_t* bounds) {
  int32_t lengths = 0;
  for (int32_t cell = 0; cell < kCells; cell++) lengths |= bounds[cell + 1] - bounds[cell] - 2;
  const int32_t first = bounds[0] + 1, last = bounds[1] - 1;
  if (lengths < 0 || last - first > 8 || bytes[first] == '0') return 0;
  const auto digit = [&](int32_t at) { return static_cast<uint32_t>(bytes[at] - '0'); };
  // One digit and two take the same path, since a branch between them would often be mispredicted.
  uint32_t number = digit(first) * (first < last), worst = std::max(digit(first), digit(last));
  for (int32_t at = first + 1; at < last; at++) {
    worst = std::max(worst, digit(at));
    number = 10 * number + digit(at);
  }
  return worst > 9 ? 0 : 10 * number + digit(last);
}

}  // namespace

std::vector<Line> findRows(Batch& words, std::string_view bytes, const Kernels& kernels) {
  // Delimiters are found a window at a time, so that their list stays in the cache.
  constexpr size_t kWindow = 1 << 13, kUsualRow = 40;
  if (bytes.size() > 0x7fffff00) throw std::invalid_argument("too much text at once");
  std::vector<Line> lines;
  std::vector<int32_t> bounds, lineEnds;
  const auto reserve = [&](auto&... layers) { (layers.reserve(bytes.size() / kUsualRow), ...); };
  reserve(lines, words.forms, words.lemmas, words.tags, words.lines);
  for (size_t base = 0, firstEnd; (firstEnd = bytes.find('\n', base)) != bytes.npos;) {
    const std::string_view window = bytes.substr(base, std::max(kWindow, firstEnd + 1 - base));
    bounds.resize(std::max(bounds.size(), 1 + window.size() + kDelimiterSlack), -1);
    lineEnds.resize(bounds.size());
    const auto* const data = reinterpret_cast<const uint8_t*>(window.data());
    const size_t count = kernels.findDelimiters(&bounds[1], lineEnds.data(), data, window.size()).lines;
    const int32_t* line = bounds.data();
    const auto end = [&](int32_t cell) { return static_cast<uint32_t>(base) + static_cast<uint32_t>(line[cell + 1]); };
    for (size_t i = 0; i < count; line = bounds.data() + lineEnds[i++]) {
      const auto cells = static_cast<int32_t>(bounds.data() + lineEnds[i] - line);
      lines.push_back({end(cells - 1), cells == kCells ? rowNumber(window.data(), line) : 0});
      if (lines.back().number == 0) continue;
      words.forms.push_back({end(0) + 1, end(1)});
      words.lemmas.push_back({end(1) + 1, end(2)});
      words.tags.push_back({end(2) + 1, end(5)});
      words.lines.push_back({end(5) + 1, end(7) + 1, end(8) + 1, end(9)});
    }
    // No line is found only if another thread has changed the bytes.
    base = count > 0 ? lines.back().end + 1 : bytes.size();
  }
  return lines;
}

}  // namespace featherparse
