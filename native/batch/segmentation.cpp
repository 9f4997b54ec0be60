#include "batch/segmentation.h"

#include "text/characters/unicode.h"

namespace featherparse {

void splitAtSpaces(Segmentation& result, std::string_view text) {
  result.tokens.clear();
  bool open = false;
  for (size_t at = 0; at < text.size();) {
    const auto start = static_cast<uint32_t>(at);
    const char32_t point = nextPoint(text, at);
    if (kindOf(point) == Kind::kSpace) {
      open = open && (point == 0xa0 || point == 0x2007 || point == 0x202f);
      continue;
    }
    if (!open) result.tokens.push_back({start, start});
    open = true;
    result.tokens.back().end = static_cast<uint32_t>(at);
  }
  if (!result.tokens.empty()) result.tokens.back().ending = Ending::kSentence;
}

}  // namespace featherparse
