#include "batch/json_writer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "batch/given_text.h"
#include "batch/span_memo.h"
#include "text/vocabulary.h"

namespace featherparse {
namespace {

bool needsEscape(char byte) { return (static_cast<uint8_t>(byte) < 0x20) | (byte == '"') | (byte == '\\'); }

/// The high bit of the first of eight bytes that needs an escape, and perhaps of later ones.
uint64_t escapesIn(const char* bytes) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  uint64_t eight = 0;
  std::memcpy(&eight, bytes, 8);
  const auto below = [](uint64_t each, uint64_t limit) { return (each - limit * kOnes) & ~each; };
  return (below(eight, 0x20) | below(eight ^ '"' * kOnes, 1) | below(eight ^ '\\' * kOnes, 1)) & 0x80 * kOnes;
}

size_t plainLength(std::string_view text) {
  size_t at = 0;
  while (at + 8 <= text.size() && escapesIn(&text[at]) == 0) at += 8;
  while (at < text.size() && !needsEscape(text[at])) at++;
  return at;
}

void writeString(Appender& out, std::string_view text) {
  out.append('"');
  while (true) {
    const size_t plain = plainLength(text);
    out.append(text.substr(0, plain));
    if (plain == text.size()) return out.append('"');
    const char byte = text[plain];
    if (const size_t index = std::string_view("\"\\\b\f\n\r\t").find(byte); index != text.npos) {
      out.append('\\');
      out.append("\"\\bfnrt"[index]);
    } else {
      out.append(byte < 0x10 ? "\\u000" : "\\u001");
      out.append("0123456789abcdef"[byte & 15]);
    }
    text.remove_prefix(plain + 1);
  }
}

void writeNullable(Appender& out, std::string_view text) {
  text == kNoValue ? out.append("null") : writeString(out, text);
}

/// Returns false if a name is repeated, or is one that JavaScript may move to the front.
bool writeFeats(Appender& out, std::string_view feats) {
  std::set<std::string_view> names;
  out.append(",\"feats\":{");
  for (const std::string_view item : feats == kNoValue ? std::vector<std::string_view>() : split(feats, '|')) {
    const std::string_view name = item.substr(0, item.find('='));
    if (!names.empty()) out.append(',');
    if (!names.insert(name).second || name.find_first_not_of("0123456789") == name.npos) return false;
    writeString(out, name);
    out.append(':');
    name == item ? out.append("null") : writeString(out, item.substr(name.size() + 1));
  }
  out.append('}');
  return true;
}

class JsonWriter {
 public:
  JsonWriter(Appender& out, const Batch& batch)
      : out_(out),
        batch_(batch),
        multiword_(batch.multiwords.begin()),
        node_(batch.deps.empty() ? batch.emptyNodes.begin() : batch.emptyNodes.end()) {}

  bool write(bool onlySentences) {
    for (size_t document = 0; document < batch_.documents.size() && isExact_; document++) {
      if (!onlySentences) {
        out_.append("{\"text\":");
        writeString(out_, batch_[batch_.documents[document]]);
        out_.append(",\"sentences\":");
      }
      out_.append('[');
      for (size_t sentence = batch_.documentStarts[document]; sentence < batch_.documentStarts[document + 1];
           sentence++) {
        if (sentence > batch_.documentStarts[document]) out_.append(',');
        writeSentence(sentence, isGiven_ ? batch_.documents[document] : spanOf(sentence));
      }
      out_.append(onlySentences ? "]\n" : "]}\n");
    }
    return isExact_;
  }

 private:
  static constexpr size_t kUsualFields = 160;
  /// In `fields_`: everything between a word's lemma and its head's value.
  struct Fields {
    size_t start, end;
  };

  /// Of a sentence of raw text, whose multiword tokens are the next ones.
  Span spanOf(size_t sentence) const {
    const size_t first = batch_.firstWord(sentence), end = first + batch_.length(sentence);
    Span span{batch_.forms[first].start, batch_.forms[end - 1].end};
    for (auto token = multiword_; token != batch_.multiwords.end() && token->firstWord < end; ++token) {
      if (token->firstWord == first) span.start = token->form.start;
      if (token->endWord == end) span.end = token->form.end;
    }
    return {std::min(span.start, span.end), span.end};
  }

  void writeSentence(size_t sentence, Span text) {
    const size_t first = batch_.firstWord(sentence), end = first + batch_.length(sentence);
    isStale_ = !batch_.staleGraphs.empty() && batch_.staleGraphs[sentence];
    out_.append("{\"text\":");
    writeString(out_, batch_[text]);
    writeOffsets(first, end);
    for (size_t word = first; word < end; word++) {
      word == first ? out_.append(",\"words\":[{\"id\":") : out_.append("},{\"id\":");
      out_.appendNumber(word - first + 1);
      writeWord(word);
    }
    out_.append("}]");

    const Span block = isGiven_ ? batch_.blocks[sentence] : Span{};
    size_t at = block.start;
    writeList(
        ",\"comments\":[", [&] { return at < block.end && batch_.bytes[at] == '#'; },
        [&] {
          writeString(out_, restOfLine(batch_, at));
          at += restOfLine(batch_, at).size() + 1;
        });
    writeList(
        ",\"multiwordTokens\":[", [&] { return multiword_ != batch_.multiwords.end() && multiword_->firstWord < end; },
        [&] { writeMultiword(*multiword_++, first); });
    writeList(
        ",\"emptyNodes\":[", [&] { return node_ != batch_.emptyNodes.end() && node_->sentence == sentence; },
        [&] { writeEmptyNode(*node_++); });
    out_.append('}');
  }

  /// Nothing, if it has no item.
  template <class HasItem, class WriteItem>
  void writeList(std::string_view opening, HasItem hasItem, WriteItem writeItem) {
    if (!hasItem()) return;
    for (; hasItem(); opening = ",") {
      out_.append(opening);
      writeItem();
    }
    out_.append(']');
  }

  void writeWord(size_t word) {
    out_.append(",\"form\":");
    writeShort(batch_.forms[word]);
    out_.append(",\"lemma\":");
    writeShortOrNull(batch_.lemmas[word]);
    const Fields fields =
        isGiven_ ? tagFields(word) : sharedTags_.get(batch_.tags[word], [&] { return tagFields(word); });
    out_.append<kUsualFields>({&fields_[fields.start], fields.end - fields.start}, fields_);
    batch_.heads.empty() ? out_.append("null") : out_.appendNumber(static_cast<uint32_t>(batch_.heads[word]));
    out_.append(",\"deprel\":");
    batch_.labels.empty() ? out_.append("null") : writeShortOrNull(batch_.labels[word]);
    writeOffsets(word, word + 1);
    if (!batch_.confidences.empty()) writeConfidence(batch_.confidences[word]);
    if (!batch_.deps.empty()) writeField("deps", batch_[batch_.deps[word]]);
    if (!isGiven_) return;
    const GivenLine& line = batch_.lines[word];
    if (!isStale_ && batch_.deps.empty()) writeField("deps", batch_[{line.deps, line.misc - 1}]);
    writeField("misc", batch_[{line.misc, line.end}]);
  }

  /// Like `writeString`, but for most words with no branch that depends on their length.
  void writeShort(Span span) {
    const std::string_view text = batch_[span];
    if (text.size() > 16 || batch_.bytes.size() - span.start < 16) return writeString(out_, text);
    const int low = std::countr_zero(escapesIn(text.data())), high = std::countr_zero(escapesIn(text.data() + 8));
    if (static_cast<size_t>(low + low / 64 * high) < 8 * text.size()) return writeString(out_, text);
    out_.append('"');
    out_.append<16>(text, batch_.bytes);
    out_.append('"');
  }

  void writeShortOrNull(Span span) {
    const bool isMissing = (span.end - span.start == 1) & (batch_.bytes[span.start] == kNoValue[0]);
    isMissing ? out_.append("null") : writeShort(span);
  }

  Fields tagFields(size_t word) {
    Fields& span = tagFields_[batch_.hash(batch_.tags[word])];
    if (span.end > 0) return span;
    std::vector<char> room;
    Appender own(room);
    own.append(",\"upos\":");
    writeNullable(own, batch_.column(word, Column::kUpos));
    own.append(",\"xpos\":");
    writeNullable(own, batch_.column(word, Column::kXpos));
    isExact_ &= writeFeats(own, batch_.column(word, Column::kFeats));
    own.append(",\"head\":");
    span.start = fields_.size();
    span.end = fields_.append(own.text()).size();
    return span;
  }

  void writeConfidence(float confidence) {
    const auto thousandths =
        static_cast<int>(std::floor(1000.0 * (confidence > 0 ? std::min(confidence, 1.0f) : 0) + 0.5));
    out_.append(thousandths == 1000 ? ",\"confidence\":1" : ",\"confidence\":0");
    if (thousandths % 1000 > 0) out_.append('.');
    for (int rest = thousandths % 1000; rest > 0; rest = rest % 100 * 10)
      out_.append(static_cast<char>('0' + rest / 100));
  }

  void writeOffsets(size_t firstWord, size_t endWord) {
    out_.append(",\"start\":");
    out_.appendNumber(batch_.offsets[firstWord].start);
    out_.append(",\"end\":");
    out_.appendNumber(batch_.offsets[endWord - 1].end);
  }

  void writeMultiword(const Multiword& token, size_t firstOfSentence) {
    out_.append("{\"first\":");
    out_.appendNumber(token.firstWord - firstOfSentence + 1);
    out_.append(",\"last\":");
    out_.appendNumber(token.endWord - firstOfSentence);
    out_.append(",\"form\":");
    writeString(out_, batch_[token.form]);
    writeOffsets(token.firstWord, token.endWord);
    if (isGiven_) writeOptionalColumns(split(restOfLine(batch_, token.form.end), '\t'), true);
    out_.append('}');
  }

  void writeEmptyNode(const EmptyNode& node) {
    const auto columns = split(restOfLine(batch_, node.start), '\t');
    out_.append("{\"id\":");
    writeString(out_, columns[0]);
    out_.append(",\"form\":");
    writeString(out_, columns.at(1));
    writeOptionalColumns({columns.begin() + 1, columns.end()}, !isStale_);
    out_.append('}');
  }

  /// `columns` start with the FORM, which is passed over.
  void writeOptionalColumns(const std::vector<std::string_view>& columns, bool keepsDeps) {
    size_t index = 0;
    for (const std::string_view name : {"lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"}) {
      const std::string_view column = columns.at(++index);
      if (name == "feats" && column != kNoValue) {
        isExact_ &= writeFeats(out_, column);
      } else if (name != "deps" || keepsDeps) {
        writeField(name, column);
      }
    }
  }

  /// Only if it has a value.
  void writeField(std::string_view name, std::string_view value) {
    if (value == kNoValue) return;
    out_.append(",\"");
    out_.append(name);
    out_.append("\":");
    writeString(out_, value);
  }

  Appender& out_;
  const Batch& batch_;
  const bool isGiven_ = batch_.passages.empty();
  bool isExact_ = !isGiven_ || !batch_.heads.empty();
  bool isStale_ = false;
  std::vector<Multiword>::const_iterator multiword_;
  std::vector<EmptyNode>::const_iterator node_;
  std::string fields_;
  std::unordered_map<uint64_t, Fields> tagFields_;
  SpanMemo<Fields> sharedTags_;
};

}  // namespace

bool writeJson(Appender& out, const Batch& batch, bool onlySentences) {
  return JsonWriter(out, batch).write(onlySentences);
}

}  // namespace featherparse
