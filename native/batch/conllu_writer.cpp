#include "batch/conllu_writer.h"

#include "text/characters/unicode.h"

namespace featherparse {
namespace {

void writeTags(Appender& out, const Batch& batch, size_t word) {
  out.append('\t');
  out.append<32>(batch[batch.lemmas[word]], batch.bytes);
  out.append('\t');
  out.append<96>(batch[batch.tags[word]], batch.bytes);
}

void writeArc(Appender& out, const Batch& batch, size_t word) {
  out.append('\t');
  out.appendNumber(static_cast<uint32_t>(batch.heads[word]));
  out.append('\t');
  out.append<16>(batch[batch.labels[word]], batch.bytes);
}

void writeDeps(Appender& out, const Batch& batch, size_t word) {
  out.append('\t');
  batch.deps.empty() ? out.append('_') : out.append<32>(batch[batch.deps[word]], batch.bytes);
}

std::string_view between(const Batch& batch, uint32_t start, uint32_t end) {
  if (start > end) throw std::invalid_argument("the batch's words are out of order");
  return batch[{start, end}];
}

/// Copies the given lines, with what was predicted in its place.
void writeGiven(Appender& out, const Batch& batch) {
  auto node = batch.emptyNodes.begin();
  for (size_t sentence = 0; sentence < batch.blocks.size(); sentence++) {
    const bool isStale = !batch.deps.empty() || (!batch.staleGraphs.empty() && batch.staleGraphs[sentence]);
    uint32_t copied = batch.blocks[sentence].start;
    const auto replace = [&](uint32_t start, uint32_t end) {
      for (; node != batch.emptyNodes.end() && node->deps.start < start; ++node) {
        if (!isStale) continue;
        if (batch.deps.empty()) {
          out.append(between(batch, copied, node->deps.start));
          out.append(kNoValue);
          copied = node->deps.end;
        } else {
          out.append(between(batch, copied, node->start));
          copied = static_cast<uint32_t>(batch.bytes.find('\n', node->deps.end) + 1);
        }
      }
      out.append<128>(between(batch, copied, start), batch.bytes);
      copied = end;
    };
    for (size_t word = batch.firstWord(sentence); word < batch.sentenceStarts[sentence + 1]; word++) {
      const GivenLine& line = batch.lines[word];
      if (batch.lemmas[word].start != batch.forms[word].end + 1 || batch.tags[word].end + 1 != line.head) {
        replace(batch.forms[word].end, line.head - 1);
        writeTags(out, batch, word);
      }
      if (batch.heads.empty()) continue;
      replace(line.head - 1, (isStale ? line.misc : line.deps) - 1);
      writeArc(out, batch, word);
      if (isStale) writeDeps(out, batch, word);
    }
    replace(batch.blocks[sentence].end, 0);
    out.append('\n');
  }
}

/// With the escapes of the CoNLL-U documentation: \s, \t, \r, \n, and \uXXXX for anything else.
void writeEscaped(Appender& out, std::string_view gap) {
  const auto writeUnit = [&](char32_t unit) {
    out.append("\\u");
    for (int shift = 12; shift >= 0; shift -= 4) out.append("0123456789ABCDEF"[unit >> shift & 15]);
  };
  for (size_t at = 0; at < gap.size();) {
    const char32_t point = nextPoint(gap, at);
    if (const size_t index = std::u32string_view(U" \t\r\n").find(point); index != std::u32string_view::npos) {
      out.append('\\');
      out.append("strn"[index]);
    } else if (point < 0x10000) {
      writeUnit(point);
    } else {
      writeUnit(0xd7c0 + (point >> 10));
      writeUnit(0xdc00 + (point & 0x3ff));
    }
  }
}

/// The MISC column. `after` is empty at the very end of a passage too, which says nothing about spacing.
void writeSpacing(Appender& out, std::string_view before, std::string_view after, bool endsPassage) {
  const bool isPlain = after == " " || (endsPassage && after.empty());
  if (isPlain && before.empty()) return out.append("\t_\n");
  if (after.empty() && before.empty()) return out.append("\tSpaceAfter=No\n");
  out.append('\t');
  if (!isPlain) {
    out.append(after.empty() ? "SpaceAfter=No" : "SpacesAfter=");
    writeEscaped(out, after);
  }
  if (!before.empty()) {
    out.append(isPlain ? "SpacesBefore=" : "|SpacesBefore=");
    writeEscaped(out, before);
  }
  out.append('\n');
}

class TextWriter {
 public:
  TextWriter(Appender& out, const Batch& batch) : out_(out), batch_(batch), tokens_(batch.forms) {
    for (const auto& [first, end, form] : batch.multiwords)
      std::fill(&tokens_[first], &tokens_[first] + (end - first), form);
  }

  void write(size_t firstId) {
    auto passage = batch_.passages.begin();
    for (size_t sentence = 0; sentence < batch_.sentenceCount(); sentence++) {
      const size_t first = batch_.firstWord(sentence), end = first + batch_.length(sentence);
      while (passage + 1 != batch_.passages.end() && passage->text.end <= tokens_[first].start) ++passage;
      if (batch_.headings[sentence] == Heading::kDocument)
        writeNewdoc(static_cast<size_t>(passage - batch_.passages.begin()));
      if (batch_.headings[sentence] != Heading::kNone) out_.append("# newpar\n");
      out_.append("# sent_id = ");
      out_.appendNumber(firstId + sentence);
      writeText(first, end);
      writeWords(first, end, passage->text);
      out_.append('\n');
    }
  }

 private:
  void writeNewdoc(size_t passage) {
    out_.append(batch_.names.empty() ? "# newdoc" : "# newdoc id = ");
    if (!batch_.names.empty()) out_.append(batch_[batch_.names[passage]]);
    out_.append('\n');
  }

  /// Any gap between two tokens becomes one space. Those that single spaces part, or nothing, are copied in one go.
  void writeText(size_t first, size_t end) {
    out_.append("\n# text = ");
    uint32_t from = tokens_[first].start;
    for (size_t word = first + 1; word < end; word++) {
      const uint32_t before = tokens_[word - 1].end, start = tokens_[word].start;
      if (start <= before + (batch_.bytes[before] == ' ')) continue;
      out_.append(between(batch_, from, before));
      out_.append(' ');
      from = start;
    }
    out_.append(between(batch_, from, tokens_[end - 1].end));
    out_.append('\n');
  }

  void writeWords(size_t first, size_t end, Span passage) {
    // Closes the line of the token that has the words from `word` to before `next`.
    const auto closeToken = [&](size_t word, size_t next) {
      const Span token = tokens_[word];
      const bool opens = word == 0 || tokens_[word - 1].start < passage.start;
      const bool closes = next == tokens_.size() || tokens_[next].start >= passage.end;
      writeSpacing(out_, between(batch_, opens ? passage.start : token.start, token.start),
                   between(batch_, token.end, closes ? passage.end : tokens_[next].start), closes);
    };
    for (size_t word = first, tokenEnd = first; word < end; word++) {
      if (nextMultiword_ < batch_.multiwords.size() && batch_.multiwords[nextMultiword_].firstWord == word) {
        tokenEnd = batch_.multiwords[nextMultiword_++].endWord;
        out_.appendNumber(word - first + 1);
        out_.append('-');
        writeStart(tokenEnd - first, tokens_[word]);
        out_.append("\t_\t_\t_\t_\t_\t_\t_");
        closeToken(word, tokenEnd);
      }
      writeStart(word - first + 1, batch_.forms[word]);
      writeTags(out_, batch_, word);
      if (batch_.heads.empty()) {
        out_.append("\t_\t_");
      } else {
        writeArc(out_, batch_, word);
      }
      writeDeps(out_, batch_, word);
      if (word < tokenEnd) {
        out_.append("\t_\n");
      } else {
        closeToken(word, word + 1);
      }
    }
  }

  void writeStart(size_t id, Span form) {
    out_.appendNumber(id);
    out_.append('\t');
    out_.append<32>(batch_[form], batch_.bytes);
  }

  Appender& out_;
  const Batch& batch_;
  /// For each word, the token that it is in.
  std::vector<Span> tokens_;
  size_t nextMultiword_ = 0;
};

}  // namespace

void writeConllu(Appender& out, const Batch& batch, size_t firstId) {
  if (batch.passages.empty()) return writeGiven(out, batch);
  TextWriter(out, batch).write(firstId);
}

}  // namespace featherparse
