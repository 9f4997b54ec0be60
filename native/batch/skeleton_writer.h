#pragma once

#include <span>

#include "batch/appender.h"
#include "batch/segmentation.h"

namespace featherparse {

/// The comments that open a document.
enum class Heading : int32_t { kNone, kParagraph, kDocument };

/// Writes documents as CoNLL-U with only ID, FORM and the spacing filled in.
class SkeletonWriter {
 public:
  /// Makes room for about `textBytes` of text. Sentences are numbered from `firstId`.
  SkeletonWriter(size_t textBytes, size_t firstId);
  SkeletonWriter(const SkeletonWriter&) = delete;

  /// Offsets in `spans` count from the byte `origin` of the text, which must not lie after its first token.
  void add(std::string_view text, size_t origin, Heading heading, const Segmentation& segmentation);

  std::string_view bytes() const { return out_.text(); }
  /// Each word's start and end in UTF-16 units.
  std::vector<int32_t> spans;
  /// Each document's first sentence, then the number of sentences.
  std::vector<int32_t> sentenceStarts;

 private:
  void addComments(std::string_view text, std::span<const Token> sentence);
  /// Up to the MISC column. The form lies in `whole`.
  void openLine(size_t firstId, size_t lastId, std::string_view form, std::string_view whole);
  void closeLine(std::string_view before, std::string_view after, bool isLast);

  std::vector<char> room_;
  Appender out_;
  size_t firstId_;
  size_t sentences_ = 0;
};

}  // namespace featherparse
