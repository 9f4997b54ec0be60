#include "models/tagger/tagger.h"

#include <numeric>

namespace featherparse::tagger {

Tagger::Tagger(Layout layout, const NameLists& names, const Tensors& tensors, const Inference& inference)
    : model_(std::move(layout), names),
      lemmatiser_(names),
      network_(prepare(Network(model_.shape(), tensors), inference, kFirstNamedSymbol)) {}

const TagColumns& Tagger::tag(const Batch& batch, bool retag, Workspace& space) const {
  lookUpWords(batch, space);
  std::visit([&](const auto& network) { predict(network, batch, space); }, network_);
  writeColumns(batch, retag, space);
  return space.columns;
}

void Tagger::lookUpWords(const Batch& batch, Workspace& space) const {
  space.records.assign(batch.wordCount() + (batch.sentenceCount() + 1) * Features::kReach, {});
  space.places.resize(batch.wordCount());
  space.hashes.resize(batch.wordCount());
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    for (size_t word = batch.firstWord(sentence), end = word + batch.length(sentence); word < end; word++) {
      space.places[word] = word + (sentence + 1) * Features::kReach;
      space.hashes[word] = batch.hash(batch.column(word, Column::kForm));
    }
  }
  space.forms.getEach(
      space.hashes, [&](size_t word) { return model_.recordOf(batch.column(word, Column::kForm)); },
      [&](size_t word, const Record& record) { space.records[space.places[word]] = record; });
}

template <class Net>
void Tagger::predict(const Net& network, const Batch& batch, Workspace& space) const {
  const Features& features = model_.features();
  int32_t* const symbols = atLeast(space.symbols, kLanes * features.size());
  std::array<Record*, kLanes> words;
  size_t active = 0, next = 0;
  while (true) {
    for (; active < kLanes && next < batch.sentenceCount(); next++)
      words[active++] = &space.records[space.places[batch.firstWord(next)]];
    if (active == 0) return;
    for (size_t i = 0; i < active; i++) features.extract(symbols + i * features.size(), words[i]);
    network.run(space.network.of(network), symbols, active);
    chooseTags(network, {words.data(), active}, space);
    // Only the padding after a sentence has the absent form.
    size_t kept = 0;
    for (size_t i = 0; i < active; i++) {
      Record* const following = words[kept] = words[i] + 1;
      kept += (*following)[kForm] != kAbsentSymbol;
    }
    active = kept;
  }
}

template <class Net>
void Tagger::chooseTags(const Net& network, std::span<Record* const> words, Workspace& space) const {
  std::array<uint32_t, kLanes> all;
  std::iota(all.begin(), all.end(), 0u);
  space.byUpos.resize(model_.uposCount());
  for (auto& lanes : space.byUpos) lanes.clear();
  const auto* scores = network.score(space.network.of(network), Model::kUposHead, {all.data(), words.size()});
  for (uint32_t i = 0; i < words.size(); i++, scores += network.stride(Model::kUposHead)) {
    space.byUpos[network.best(scores, Model::kUposHead)].push_back(i);
  }
  for (size_t upos = 0; upos < model_.uposCount(); upos++) {
    if (space.byUpos[upos].empty()) continue;
    const size_t head = Model::headOf(upos);
    scores = network.score(space.network.of(network), head, space.byUpos[upos]);
    for (const uint32_t i : space.byUpos[upos]) {
      (*words[i])[kTag] = model_.tagsOf(upos)[network.best(scores, head)];
      scores += network.stride(head);
    }
  }
}

void Tagger::writeColumns(const Batch& batch, bool retag, Workspace& space) const {
  std::string& bytes = space.columns.bytes;
  bytes.clear();
  space.columns.ends.resize(batch.wordCount());
  const auto tagOf = [&](size_t word) { return space.records[space.places[word]][kTag]; };
  for (size_t word = 0; word < batch.wordCount(); word++) {
    space.hashes[word] = mixHash(space.hashes[word], static_cast<uint64_t>(tagOf(word)));
  }
  const auto findLemma = [&](size_t word) {
    return lemmatiser_.lemma(batch.column(word, Column::kForm), model_.lemmaTags(tagOf(word)));
  };
  space.lemmas.getEach(space.hashes, findLemma, [&](size_t word, const std::string& lemma) {
    // The four columns lie side by side, so one comparison shows that all are empty.
    const std::string_view first = batch.column(word, Column::kLemma), last = batch.column(word, Column::kFeats);
    if (retag || (last.data() == first.data() + 6 && last == "_" && std::string_view(first.data(), 6) == "_\t_\t_\t")) {
      bytes.append(lemma).append(1, '\t').append(model_.tags().name(tagOf(word)));
    } else if (batch.column(word, Column::kUpos) == "_") {
      fillGaps(bytes, batch, word, lemma, tagOf(word));
    }
    if (bytes.size() > 0x7fffffff) throw std::invalid_argument("too many words at once");
    space.columns.ends[word] = static_cast<int32_t>(bytes.size());
  });
}

void Tagger::fillGaps(std::string& out, const Batch& batch, size_t word, std::string_view lemma, int32_t tag) const {
  auto predicted = split(model_.tags().name(tag), '\t');
  predicted.insert(predicted.begin(), lemma);
  for (size_t i = 0; i < predicted.size(); i++) {
    const std::string_view given = batch.column(word, static_cast<Column>(static_cast<size_t>(Column::kLemma) + i));
    out.append(i > 0, '\t').append(given == "_" ? predicted[i] : given);
  }
}

}  // namespace featherparse::tagger
