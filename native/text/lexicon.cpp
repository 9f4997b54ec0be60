#include "text/lexicon.h"

#include <algorithm>
#include <stdexcept>

#include "text/characters/unicode.h"

namespace featherparse {
namespace {

/// Never leaves the text: at its end, every list ends.
class LexiconCursor {
 public:
  explicit LexiconCursor(std::string_view text, size_t at = 0) : text_(text), at_(std::min(at, text.size())) {}

  bool isDone() const { return at_ == text_.size(); }

  size_t number() {
    size_t number = 0;
    while (!isDone()) {
      const auto digit = static_cast<uint8_t>(text_[at_++]);
      if (digit > '~') break;
      if (digit >= ']') return number * 34 + (digit - ']');
      number = number * 57 + digit - '#';
    }
    at_ = text_.size();
    return 0;
  }

  /// Up to the next DEL.
  std::string_view text() {
    constexpr size_t kMaxBytes = 1024;
    const size_t size = text_.substr(at_, kMaxBytes).find(kEnd), start = at_;
    at_ = size == text_.npos ? text_.size() : at_ + size + 1;
    return text_.substr(start, size == text_.npos ? 0 : size);
  }

  /// Reads a pointer, and gives its target.
  LexiconCursor pointer() {
    const size_t pointer = number();
    const LexiconCursor target(text_, pointer & 2 ? text_.size() - pointer / 4 : at_ + pointer / 4);
    if (pointer & 1) at_ = text_.size();
    return target;
  }

  /// From the first state to the form's analyses.
  void follow(std::string_view form) {
    size_t arcsLeft = 1 << 17;
    for (size_t inForm = 0; inForm <= form.size() && !isDone();) {
      const char32_t wanted = inForm < form.size() ? nextPoint(form, inForm) : (inForm++, kEnd);
      while (!isDone() && nextPoint(text_, at_) != wanted) {
        // Only a pointer's last digit says whether the list goes on.
        while (!isDone() && static_cast<uint8_t>(text_[at_]) < ']') at_++;
        if (isDone() || (text_[at_++] - ']') & 1 || --arcsLeft == 0) at_ = text_.size();
      }
      *this = isDone() ? *this : pointer();
    }
  }

  static constexpr char kEnd = 0x7f;

 private:
  std::string_view text_;
  size_t at_;
};

}  // namespace

Lexicon::Lexicon(const NameLists& names) : parts_(names.contains("lexicon") ? names.at("lexicon") : Names()) {
  constexpr size_t kMaxParts = 256;
  const auto isUnfit = [](const std::string& part) {
    return std::ranges::any_of(std::string_view("\t\n\r"), [&](char gap) { return part.find(gap) != part.npos; });
  };
  if (parts_.size() > kMaxParts || std::ranges::any_of(parts_, isUnfit))
    throw std::invalid_argument("the lexicon is malformed");
}

template <class Visit>
void Lexicon::forEachAnalysis(std::string_view form, Visit visit) const {
  if (form.find(LexiconCursor::kEnd) != form.npos) return;
  size_t analysesLeft = 256;
  for (const std::string& part : parts_) {
    LexiconCursor cursor(part);
    for (cursor.follow(form); !cursor.isDone() && analysesLeft > 0; analysesLeft--) {
      const size_t fromStart = cursor.number(), fromEnd = cursor.number();
      const std::string_view added = cursor.text(), tag = cursor.pointer().text();
      if (!tag.empty()) visit(fromStart, fromEnd, added, tag);
    }
  }
}

std::vector<Lexicon::Analysis> Lexicon::analyses(std::string_view form) const {
  std::vector<Analysis> found;
  forEachAnalysis(form, [&](size_t fromStart, size_t fromEnd, std::string_view added, std::string_view tag) {
    std::string_view kept = form.substr(firstPoints(form, fromStart).size());
    kept.remove_suffix(lastPoints(kept, fromEnd).size());
    if (!kept.empty() || !added.empty()) found.push_back({std::string(kept).append(added), tag});
  });
  return found;
}

std::string Lexicon::possibleTags(std::string_view form) const {
  constexpr size_t kCodeSize = 5;
  std::string codes;
  forEachAnalysis(form, [&](size_t, size_t, std::string_view, std::string_view tag) {
    std::string code(kCodeSize, '|');
    for (uint64_t hash = hashOf(tag), i = 0; i + 1 < kCodeSize; i++)
      code[i] = static_cast<char>('A' + (hash >> 8 * i & 255) % 26);
    size_t at = 0;
    while (at < codes.size() && codes.compare(at, kCodeSize, code) < 0) at += kCodeSize;
    if (codes.compare(at, kCodeSize, code) != 0) codes.insert(at, code);
  });
  return codes;
}

}  // namespace featherparse
