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
  return {std::to_string(tag).append(1, '#'), name.substr(0, name.find('\t')), name.substr(name.rfind('\t') + 1)};
}

Dictionary overridesOf(const Value& options) {
  if (options["lemmas"].isAbsent()) return {};
  Names entries;
  for (const Value& entry : options["lemmas"].list()) {
    checkColumn(entry["lemma"].text(), "a lemma");
    const std::string upos = entry["upos"].isAbsent() ? "" : entry["upos"].text();
    entries.push_back(Dictionary::entry(Lemmatiser::key(upos, plain(entry["form"].text())), entry["lemma"].text()));
  }
  return Dictionary(entries);
}

Layers layersWritten(const ListReader& list) { return list("lemmaFormat").empty() ? kTags : kTags | kLemmas; }

ColumnWriter::ColumnWriter(const NameLists& names, Dictionary overrides)
    : tags_(tagsIn(names)), lemmatiser_(names, std::move(overrides)) {}

LemmaTags ColumnWriter::givenTags(const Batch& batch, size_t word, int32_t predicted) const {
  const std::string_view upos = batch.column(word, Column::kUpos), feats = batch.column(word, Column::kFeats);
  LemmaTags tags = lemmaTagsOf(tags_, feats == kNoValue ? predicted : tags_.find(tagOf(batch, word), predicted));
  if (tags.upos != upos && tags.upos != uppercased(upos)) return {"#", uppercased(upos), std::string(feats)};
  return feats == kNoValue || feats == tags.feats ? tags : LemmaTags{"#", tags.upos, std::string(feats)};
}

void ColumnWriter::completeLemmas(Batch& batch, const Workspace& space) const {
  const auto hasLemma = [&](size_t word) { return batch[batch.lemmas[word]] != kNoValue; };
  // As in `hasUntaggedWords` of src/core/batch/columns.ts.
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    const size_t first = batch.firstWord(sentence);
    const bool isLemmatised = hasLemma(first);
    for (size_t word = first; word < first + batch.length(sentence); word++) {
      if (hasLemma(word) || batch[batch.forms[word]] == kNoValue) continue;
      const std::string_view upos = batch.column(word, Column::kUpos);
      if (upos == kNoValue || (isLemmatised && (upos == "X" || upos == "PUNCT"))) continue;
      const LemmaTags tags = givenTags(batch, word, space.tags[word]);
      batch.lemmas[word] = batch.add(lemmatiser_.lemma(batch.column(word, Column::kForm), tags));
    }
  }
}

void ColumnWriter::write(Batch& batch, bool retag, Workspace& space) const {
  if (!retag && !batch.lines.empty() && !lemmatiser_.isOfFormat1()) completeLemmas(batch, space);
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
