// The one shape that stages read and write. src/core/batch/batch.ts has the same layers.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "text/hash.h"

namespace featherparse {

/// A set of the layers that stages need and add.
using Layers = uint32_t;
inline constexpr Layers kWords = 1, kTags = 2, kLemmas = 4, kTrees = 8, kConfidences = 16, kGraphs = 32;

/// A stretch of a batch's bytes.
struct Span {
  uint32_t start;
  uint32_t end;
};

/// The comments that open a sentence of raw text.
enum class Heading : uint32_t { kNone, kParagraph, kDocument };

/// What is still to be found in a passage: everything, the tokens of its one sentence, or only their spaces.
enum class Cutting : uint32_t { kText, kLine, kTokens };

/// Raw text that is segmented by itself, with the white space around it.
struct Passage {
  Span text;
  Heading heading;
  Cutting cutting;
};

/// A token that stands for the words from `firstWord` to before `endWord`. Every other word is a token by itself.
struct Multiword {
  uint32_t firstWord;
  uint32_t endWord;
  Span form;
};

/// Where a line of given CoNLL-U has its HEAD, DEPS and MISC columns, and its line feed.
struct GivenLine {
  uint32_t head;
  uint32_t deps;
  uint32_t misc;
  uint32_t end;
};

struct EmptyNode {
  /// Of the sentence that has it, and the offset of its line.
  uint32_t sentence;
  uint32_t start;
  Span deps;
};

enum class Column { kForm, kLemma, kUpos, kXpos, kFeats, kDeprel };

/// A word's value where it has none.
inline constexpr std::string_view kNoValue = "_", kNoTag = "_\t_\t_";

/// Some hundreds of sentences. A layer that is missing is empty.
struct Batch {
  /// The source, and after it the strings that stages have added.
  std::string bytes;
  /// Each sentence's first word, and then the number of words.
  std::vector<uint32_t> sentenceStarts;
  std::vector<Multiword> multiwords;
  /// For each word. A tag is its UPOS, XPOS and FEATS, with tabs between them.
  std::vector<Span> forms, lemmas, tags;
  /// For each word. A head is an id in the sentence, or 0 for the root.
  std::vector<int32_t> heads;
  std::vector<Span> labels;
  std::vector<float> confidences;
  /// For each word, its enhanced edges as DEPS spells them. They replace the given DEPS and empty nodes.
  std::vector<Span> deps;

  /// The text of each document. Given CoNLL-U has one for each sentence, once it has its offsets.
  std::vector<Span> documents;
  /// Each document's first sentence, and then the number of sentences.
  std::vector<uint32_t> documentStarts;
  /// For each word, in UTF-16 units of its document.
  std::vector<Span> offsets;

  // Only in raw text:
  std::vector<Passage> passages;
  /// For each sentence.
  std::vector<Heading> headings;
  /// For each passage, what `# newdoc id` calls it.
  std::vector<Span> names;
  /// Stretches of the passages, in order, that must each stay in one token.
  std::vector<Span> wholes;

  // Only in given CoNLL-U:
  /// For each sentence, its lines.
  std::vector<Span> blocks;
  /// For each word.
  std::vector<GivenLine> lines;
  std::vector<EmptyNode> emptyNodes;
  /// For each sentence, 1 if its DEPS do not fit its predicted tree.
  std::vector<uint32_t> staleGraphs;

  /// Calls `visit` with the name and the vector of each layer.
  template <class Visit>
  void forEachLayer(Visit visit) {
    visit("sentenceStarts", sentenceStarts);
    visit("multiwords", multiwords);
    visit("forms", forms);
    visit("lemmas", lemmas);
    visit("tags", tags);
    visit("heads", heads);
    visit("labels", labels);
    visit("confidences", confidences);
    visit("deps", deps);
    visit("passages", passages);
    visit("headings", headings);
    visit("names", names);
    visit("wholes", wholes);
    visit("documents", documents);
    visit("documentStarts", documentStarts);
    visit("offsets", offsets);
    visit("blocks", blocks);
    visit("lines", lines);
    visit("emptyNodes", emptyNodes);
    visit("staleGraphs", staleGraphs);
  }

  /// Throws unless the layers fit each other and the bytes. All other code trusts a batch that has passed.
  void check() const;

  size_t wordCount() const { return forms.size(); }
  size_t sentenceCount() const { return sentenceStarts.size() - 1; }
  size_t firstWord(size_t sentence) const { return sentenceStarts[sentence]; }
  size_t length(size_t sentence) const { return sentenceStarts[sentence + 1] - sentenceStarts[sentence]; }

  /// A view holds until the next `add`.
  std::string_view operator[](Span span) const { return {bytes.data() + span.start, span.end - span.start}; }
  std::string_view column(size_t word, Column column) const;
  uint64_t hash(Span span) const { return hashOf((*this)[span], bytes.size() - span.start); }

  Span add(std::string_view text) {
    if (bytes.size() + text.size() > 0x7fffffff) throw std::invalid_argument("too much text at once");
    const auto start = static_cast<uint32_t>(bytes.size());
    return {start, static_cast<uint32_t>(bytes.append(text).size())};
  }
};

/// Adds each of a model's names to a batch once, when it is first used.
class NameSpans {
 public:
  NameSpans(Batch& batch, const std::vector<std::string>& names) : batch_(batch), names_(names), spans_(names.size()) {}

  Span operator[](size_t index) {
    Span& span = spans_[index];
    return span.end > 0 ? span : span = batch_.add(names_[index]);
  }

 private:
  Batch& batch_;
  const std::vector<std::string>& names_;
  std::vector<Span> spans_;
};

}  // namespace featherparse
