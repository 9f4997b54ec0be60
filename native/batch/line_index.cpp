#include "batch/line_index.h"

#include "batch/batch.h"

namespace featherparse {
namespace {

constexpr int32_t kColumns = static_cast<int32_t>(Column::kMisc) + 1;

/// The number that the digits spell, or -1 for anything else, such as a leading zero.
int32_t numberIn(std::string_view digits) {
  if (digits.empty() || digits.size() > 9 || (digits[0] == '0' && digits.size() > 1)) return -1;
  int32_t number = 0;
  for (const char digit : digits) {
    if (digit < '0' || digit > '9') return -1;
    number = 10 * number + (digit - '0');
  }
  return number;
}

/// Follows the ids of one sentence.
class Ids {
 public:
  /// The id must have a byte after it.
  bool acceptWord(std::string_view id) {
    const int32_t next = last_ + 1;
    if (next < 100) {
      // Both lengths at once, because a branch between them would be mispredicted in most sentences.
      const bool isShort = next < 10;
      const char first = static_cast<char>('0' + (isShort ? next : next / 10));
      const char second = isShort ? '\t' : static_cast<char>('0' + next % 10);
      const char* const digits = id.data();
      const bool hasLength = id.size() == size_t{2} - isShort;
      if (!(hasLength & (digits[0] == first) & (digits[1] == second))) return false;
    } else if (numberIn(id) != next) {
      return false;
    }
    last_ = next;
    return true;
  }

  /// A multiword token or an empty node.
  bool acceptOther(std::string_view id) {
    const size_t mark = id.find_first_of("-.");
    if (mark == id.npos) return false;
    const int32_t first = numberIn(id.substr(0, mark)), second = numberIn(id.substr(mark + 1));
    if (id[mark] == '-') {
      if (first != last_ + 1 || second < first || first <= tokenEnd_) return false;
      tokenEnd_ = second;
      return true;
    }
    if (first != last_ || second != (emptyAfter_ == last_ ? emptyNumber_ + 1 : 1)) return false;
    emptyAfter_ = first;
    emptyNumber_ = second;
    return true;
  }

  bool mayEnd() const { return last_ > 0 && tokenEnd_ <= last_; }

 private:
  int32_t last_ = 0;
  int32_t tokenEnd_ = 0;
  int32_t emptyAfter_ = -1;
  int32_t emptyNumber_ = 0;
};

bool hasEmptyColumn(const int32_t* bounds) {
  int32_t lengths = 0;
  for (int32_t column = 0; column < kColumns; column++) lengths |= bounds[column + 1] - bounds[column] - 2;
  return lengths < 0;
}

void addClutter(std::vector<int32_t>& clutter, int32_t start, int32_t end) {
  if (!clutter.empty() && clutter.back() == start) {
    clutter.back() = end;
  } else {
    clutter.insert(clutter.end(), {start, end});
  }
}

}  // namespace

std::optional<LineIndex> indexLines(std::string_view bytes, std::span<const int32_t> bounds,
                                    std::span<const int32_t> lineEnds) {
  LineIndex index;
  index.words.reserve(lineEnds.size());
  Ids ids;
  bool hasNodes = false;
  int32_t sentenceStart = -1, first = 0;
  for (const int32_t last : lineEnds) {
    const int32_t* const own = bounds.data() + first;
    const int32_t start = own[0] + 1;
    const char opener = bytes[static_cast<size_t>(start)];
    if (opener == '\n' && !hasNodes) {
      addClutter(index.clutter, start, start + 1);
    } else if (opener == '\n') {
      if (!ids.mayEnd()) return std::nullopt;
      index.sentenceStarts.push_back(static_cast<int32_t>(index.words.size()));
      index.sentenceRanges.insert(index.sentenceRanges.end(), {sentenceStart, start});
      ids = {};
      hasNodes = false;
      sentenceStart = -1;
    } else if (opener == '#') {
      if (hasNodes) return std::nullopt;
      if (sentenceStart < 0) sentenceStart = start;
    } else {
      if (last - first != kColumns || hasEmptyColumn(own)) return std::nullopt;
      const std::string_view id(bytes.data() + start, static_cast<size_t>(own[1] - start));
      if (ids.acceptWord(id)) {
        index.words.push_back(first);
      } else if (!ids.acceptOther(id)) {
        return std::nullopt;
      }
      sentenceStart = sentenceStart < 0 ? start : sentenceStart;
      hasNodes = true;
    }
    first = last;
  }
  if (sentenceStart >= 0) return std::nullopt;
  return index;
}

}  // namespace featherparse
