#include "stages/tagger/columns.h"

#include "batch/column.h"
#include "text/tags.h"

namespace featherparse::tagger {
namespace {

/// The predicted tag, with the XPOS and FEATS that the word was given.
std::string withGivenParts(const Batch& batch, size_t word, std::string_view predicted) {
  auto parts = split(predicted, '\t');
  for (const auto& [index, column] : {std::pair(1u, Column::kXpos), std::pair(2u, Column::kFeats)}) {
    if (batch.column(word, column) != kNoValue) parts[index] = batch.column(word, column);
  }
  return Tags::nameOf(Tags::nameOf(parts[0], parts[1]), parts[2]);
}

}  // namespace

std::string tagOf(const Batch& batch, size_t word) { return std::string(batch[batch.tags[word]]); }

Vocabulary tagsIn(const NameLists& names) {
  for (const std::string& name : namesIn(names, "tag")) {
    const auto columns = split(name, '\t');
    if (columns.size() != 3) throw std::invalid_argument("a tag is malformed");
    for (const std::string_view column : columns) checkColumn(column, "a part of a tag");
  }
  return Vocabulary(namesIn(names, "tag"), kFirstNamedSymbol);
}

LemmaTags lemmaTagsOf(const Vocabulary& tags, int32_t tag) {
  const std::string& name = tags.name(tag);
  // The mark keeps a number apart from a UPOS that looks like one.
  return {std::to_string(tag).append(1, '#'), name.substr(0, name.find('\t'))};
}

ColumnWriter::ColumnWriter(const NameLists& names) : tags_(tagsIn(names)), lemmatiser_(names) {}

void ColumnWriter::write(Batch& batch, bool retag, Workspace& space) const {
  for (size_t word = 0; word < batch.wordCount(); word++) {
    space.hashes[word] = mixHash(space.hashes[word], static_cast<uint64_t>(space.tags[word]));
  }
  const auto findLemma = [&](size_t word) {
    return lemmatiser_.lemma(batch.column(word, Column::kForm), lemmaTagsOf(tags_, space.tags[word]));
  };
  const auto findShortLemma = [&](size_t word) {
    const std::string lemma = findLemma(word);
    ShortLemma found{{}, lemma == batch[batch.forms[word]], 0};
    if (lemma.size() <= found.bytes.size())
      found.size = static_cast<uint8_t>(lemma.copy(found.bytes.data(), lemma.size()));
    return found;
  };
  NameSpans tagSpans(batch, tags_.names());
  space.lemmas.getEach(space.hashes, findShortLemma, [&](size_t word, const ShortLemma& known) {
    const std::string_view given = batch[batch.tags[word]];
    const bool replacesTag = retag || given == kNoTag;
    if (!replacesTag && !given.starts_with("_\t")) return;
    batch.tags[word] = replacesTag ? tagSpans[static_cast<size_t>(space.tags[word] - kFirstNamedSymbol)]
                                   : batch.add(withGivenParts(batch, word, tags_.name(space.tags[word])));
    if (!retag && batch[batch.lemmas[word]] != kNoValue) return;
    batch.lemmas[word] = known.isForm     ? batch.forms[word]
                         : known.size > 0 ? batch.add({known.bytes.data(), known.size})
                                          : batch.add(findLemma(word));
  });
}

}  // namespace featherparse::tagger
