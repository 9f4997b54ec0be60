#include "stages/tagger/columns.h"

#include "batch/column.h"
#include "text/tags.h"

namespace featherparse::tagger {
namespace {

constexpr size_t kUsualTagBytes = 96;

}  // namespace

std::string tagOf(const Batch& batch, size_t word) {
  return Tags::nameOf(Tags::nameOf(batch.column(word, Column::kUpos), batch.column(word, Column::kXpos)),
                      batch.column(word, Column::kFeats));
}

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

ColumnWriter::ColumnWriter(const NameLists& names) : tags_(tagsIn(names)), tagStarts_{0}, lemmatiser_(names) {
  for (const std::string& name : tags_.names()) tagStarts_.push_back(tagBytes_.append(1, '\t').append(name).size());
  tagBytes_.append(kUsualTagBytes, ' ');
}

const TagColumns& ColumnWriter::write(const Batch& batch, bool retag, Workspace& space) const {
  Appender out(&space.room);
  space.columns.ends.resize(batch.wordCount());
  for (size_t word = 0; word < batch.wordCount(); word++) {
    space.hashes[word] = mixHash(space.hashes[word], static_cast<uint64_t>(space.tags[word]));
  }
  const auto findLemma = [&](size_t word) {
    return lemmatiser_.lemma(batch.column(word, Column::kForm), lemmaTagsOf(tags_, space.tags[word]));
  };
  const auto findShortLemma = [&](size_t word) {
    const std::string lemma = findLemma(word);
    ShortLemma found{};
    if (lemma.size() <= found.bytes.size())
      found.size = static_cast<uint8_t>(lemma.copy(found.bytes.data(), lemma.size()));
    return found;
  };
  std::string longLemma;
  space.lemmas.getEach(space.hashes, findShortLemma, [&](size_t word, const ShortLemma& known) {
    std::string_view whole(known.bytes.data(), known.bytes.size()), lemma = whole.substr(0, known.size);
    if (known.size == 0) whole = lemma = longLemma = findLemma(word);
    if (retag || batch.columns(word, Column::kLemma, Column::kFeats) == "_\t_\t_\t_") {
      const size_t* const tag = &tagStarts_[static_cast<size_t>(space.tags[word] - kFirstNamedSymbol)];
      out.append<32>(lemma, whole);
      out.append<kUsualTagBytes>({tagBytes_.data() + tag[0], tag[1] - tag[0]}, tagBytes_);
    } else if (batch.column(word, Column::kUpos) == "_") {
      fillGaps(out, batch, word, lemma, space.tags[word]);
    }
    if (out.size() > 0x7fffffff) throw std::invalid_argument("too many words at once");
    space.columns.ends[word] = static_cast<int32_t>(out.size());
  });
  space.columns.bytes = out.text();
  return space.columns;
}

void ColumnWriter::fillGaps(Appender& out, const Batch& batch, size_t word, std::string_view lemma, int32_t tag) const {
  auto predicted = split(tags_.name(tag), '\t');
  predicted.insert(predicted.begin(), lemma);
  for (size_t i = 0; i < predicted.size(); i++) {
    const std::string_view given = batch.column(word, static_cast<Column>(static_cast<size_t>(Column::kLemma) + i));
    if (i > 0) out.append('\t');
    out.append(given == "_" ? predicted[i] : given);
  }
}

}  // namespace featherparse::tagger
