#include "batch/given_text.h"

#include <charconv>
#include <optional>

#include "text/characters/unicode.h"
#include "text/vocabulary.h"

namespace featherparse {
namespace {

uint32_t utf16Length(std::string_view text) {
  uint32_t units = 0;
  for (const char byte : text) units += uint32_t{(byte & 0xc0) != 0x80} + uint32_t{static_cast<uint8_t>(byte) >= 0xf0};
  return units;
}

/// Removes the escape \uXXXX from the start of a text, if it is there.
std::optional<char32_t> takeUnit(std::string_view& text) {
  uint16_t unit = 0;
  if (text.size() < 6 || !text.starts_with("\\u")) return std::nullopt;
  if (std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr != text.data() + 6) return std::nullopt;
  text.remove_prefix(6);
  return unit;
}

void appendUnescaped(std::string& out, std::string_view text) {
  while (!text.empty()) {
    const size_t letter = text.size() > 1 && text[0] == '\\' ? std::string_view("strnp\\").find(text[1]) : text.npos;
    if (const auto unit = takeUnit(text)) {
      std::string_view rest = text;
      const char32_t low = takeUnit(rest).value_or(0);
      const bool isPair = *unit >> 10 == 0x36 && low >> 10 == 0x37;
      appendPoint(out, isPair ? (*unit - 0xd7c0) << 10 | (low & 0x3ff) : *unit >> 11 == 0x1b ? 0xfffd : *unit);
      if (isPair) text = rest;
    } else {
      out += letter == text.npos ? text[0] : " \t\r\n|\\"[letter];
      text.remove_prefix(letter == text.npos ? 1 : 2);
    }
  }
}

/// What MISC says follows a token.
void appendSpacing(std::string& out, std::string_view misc) {
  constexpr std::string_view kSpacesAfter = "SpacesAfter=";
  bool isSpaced = misc != "SpaceAfter=No";
  for (const std::string_view item : isSpaced&& misc != kNoValue ? split(misc, '|') : std::vector<std::string_view>()) {
    if (item.starts_with(kSpacesAfter)) return appendUnescaped(out, item.substr(kSpacesAfter.size()));
    isSpaced = isSpaced && item != "SpaceAfter=No";
  }
  if (isSpaced) out += ' ';
}

std::string_view withoutSpaces(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(' '), text.size()));
}

std::string_view withoutWhiteSpace(std::string_view text) {
  for (size_t at = 0; !text.empty() && kindOf(nextPoint(text, at)) == Kind::kSpace; at = 0) text.remove_prefix(at);
  return text;
}

/// What follows the first `# text =` of a sentence.
std::string_view statedText(const Batch& batch, Span block) {
  for (size_t at = block.start; at < block.end && batch.bytes[at] == '#'; at += restOfLine(batch, at).size() + 1) {
    const std::string_view comment = withoutSpaces(restOfLine(batch, at + 1));
    if (!comment.starts_with("text")) continue;
    if (const std::string_view value = withoutSpaces(comment.substr(4)); value.starts_with('=')) return value.substr(1);
  }
  return {};
}

class SentenceText {
 public:
  explicit SentenceText(Batch& batch) : batch_(batch), multiword_(batch.multiwords.begin()) {}

  /// Sentences must be read in order.
  Span read(size_t sentence) {
    tokens_.clear();
    for (uint32_t word = batch_.sentenceStarts[sentence]; word < batch_.sentenceStarts[sentence + 1];) {
      const bool isMultiword = multiword_ != batch_.multiwords.end() && multiword_->firstWord == word;
      word = tokens_.emplace_back(isMultiword ? *multiword_++ : Multiword{word, word + 1, batch_.forms[word]}).endWord;
    }
    const auto stated = align(statedText(batch_, batch_.blocks[sentence]));
    return stated ? *stated : build();
  }

 private:
  std::optional<Span> align(std::string_view rest) {
    const auto place = [&] { return static_cast<uint32_t>(rest.data() - batch_.bytes.data()); };
    Span text{};
    uint32_t offset = 0;
    for (const Multiword& token : tokens_) {
      const std::string_view form = batch_[token.form], before = rest;
      if (rest = withoutSpaces(rest); !rest.starts_with(form)) rest = withoutWhiteSpace(rest);
      if (rest.empty() || !rest.starts_with(form)) return std::nullopt;
      if (&token == tokens_.data()) {
        text.start = place();
      } else {
        offset += utf16Length(before.substr(0, before.size() - rest.size()));
      }
      offset = placeWords(token, offset);
      rest.remove_prefix(form.size());
    }
    text.end = place();
    return withoutWhiteSpace(rest).empty() ? std::optional(text) : std::nullopt;
  }

  Span build() {
    std::string text;
    uint32_t offset = 0;
    for (const Multiword& token : tokens_) {
      offset = placeWords(token, offset);
      const size_t end = text.append(batch_[token.form]).size();
      const std::string_view line = restOfLine(batch_, token.form.end);
      if (&token != &tokens_.back()) appendSpacing(text, line.substr(line.rfind('\t') + 1));
      offset += utf16Length(std::string_view(text).substr(end));
    }
    return batch_.add(text);
  }

  /// Returns the token's end.
  uint32_t placeWords(const Multiword& token, uint32_t start) {
    std::string_view rest = batch_[token.form];
    const Span whole{start, start + utf16Length(rest)};
    uint32_t word = token.firstWord;
    for (; token.endWord > token.firstWord + 1 && word < token.endWord && rest.starts_with(batch_[batch_.forms[word]]);
         word++) {
      const std::string_view form = batch_[batch_.forms[word]];
      batch_.offsets[word] = {start, start + utf16Length(form)};
      start = batch_.offsets[word].end;
      rest.remove_prefix(form.size());
    }
    const bool isSpelled = word == token.endWord && rest.empty();
    if (!isSpelled) std::fill_n(&batch_.offsets[token.firstWord], token.endWord - token.firstWord, whole);
    return whole.end;
  }

  Batch& batch_;
  std::vector<Multiword>::const_iterator multiword_;
  std::vector<Multiword> tokens_;
};

}  // namespace

void addGivenTexts(Batch& batch) {
  batch.offsets.resize(batch.wordCount());
  batch.documents.clear();
  batch.documentStarts = {0};
  SentenceText texts(batch);
  for (uint32_t sentence = 0; sentence < batch.blocks.size(); sentence++) {
    batch.documents.push_back(texts.read(sentence));
    batch.documentStarts.push_back(sentence + 1);
  }
}

}  // namespace featherparse
