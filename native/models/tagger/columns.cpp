#include "models/tagger/columns.h"

#include "text/column.h"
#include "text/tags.h"

namespace featherparse::tagger {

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

const TagColumns& ColumnWriter::write(const Batch& batch, bool retag, Workspace& space) const {
  std::string& bytes = space.columns.bytes;
  bytes.clear();
  space.columns.ends.resize(batch.wordCount());
  for (size_t word = 0; word < batch.wordCount(); word++) {
    space.hashes[word] = mixHash(space.hashes[word], static_cast<uint64_t>(space.tags[word]));
  }
  const auto findLemma = [&](size_t word) {
    return lemmatiser_.lemma(batch.column(word, Column::kForm), lemmaTagsOf(tags_, space.tags[word]));
  };
  space.lemmas.getEach(space.hashes, findLemma, [&](size_t word, const std::string& lemma) {
    // The four columns lie side by side, so one comparison shows that all are empty.
    const std::string_view first = batch.column(word, Column::kLemma), last = batch.column(word, Column::kFeats);
    if (retag || (last.data() == first.data() + 6 && last == "_" && std::string_view(first.data(), 6) == "_\t_\t_\t")) {
      bytes.append(lemma).append(1, '\t').append(tags_.name(space.tags[word]));
    } else if (batch.column(word, Column::kUpos) == "_") {
      fillGaps(bytes, batch, word, lemma, space.tags[word]);
    }
    if (bytes.size() > 0x7fffffff) throw std::invalid_argument("too many words at once");
    space.columns.ends[word] = static_cast<int32_t>(bytes.size());
  });
  return space.columns;
}

void ColumnWriter::fillGaps(std::string& out, const Batch& batch, size_t word, std::string_view lemma,
                            int32_t tag) const {
  auto predicted = split(tags_.name(tag), '\t');
  predicted.insert(predicted.begin(), lemma);
  for (size_t i = 0; i < predicted.size(); i++) {
    const std::string_view given = batch.column(word, static_cast<Column>(static_cast<size_t>(Column::kLemma) + i));
    out.append(i > 0, '\t').append(given == "_" ? predicted[i] : given);
  }
}

}  // namespace featherparse::tagger
