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
  space.records.assign(Features::kReach, {});
  space.firstRecords.clear();
  space.hashes.resize(batch.wordCount());
  for (size_t word = 0; word < batch.wordCount(); word++)
    space.hashes[word] = batch.hash(batch.column(word, Column::kForm));
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    space.firstRecords.push_back(space.records.size());
    for (size_t word = batch.firstWord(sentence), end = word + batch.length(sentence); word < end; word++) {
      space.records.push_back(
          space.forms.get(space.hashes[word], [&] { return model_.recordOf(batch.column(word, Column::kForm)); }));
    }
    space.records.resize(space.records.size() + Features::kReach);
  }
}

template <class Net>
void Tagger::predict(const Net& network, const Batch& batch, Workspace& space) const {
  const Features& features = model_.features();
  int32_t* const symbols = atLeast(space.symbols, kLanes * features.size());
  std::array<Record*, kLanes> words;
  size_t active = 0, next = 0;
  while (true) {
    for (; active < kLanes && next < batch.sentenceCount(); next++)
      words[active++] = &space.records[space.firstRecords[next]];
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
  auto& [bytes, ends] = space.columns;
  bytes.clear();
  ends.clear();
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    const Record* record = &space.records[space.firstRecords[sentence]];
    for (size_t word = batch.firstWord(sentence), end = word + batch.length(sentence); word < end; word++, record++) {
      if (retag || batch.column(word, Column::kUpos) == "_") {
        const int32_t tag = (*record)[kTag];
        const auto given = [&](Column column) { return retag ? std::string_view("_") : batch.column(word, column); };
        const std::string& lemma = space.lemmas.get(mixHash(space.hashes[word], static_cast<uint64_t>(tag)), [&] {
          return lemmatiser_.lemma(batch.column(word, Column::kForm), model_.lemmaTags(tag));
        });
        bytes.append(given(Column::kLemma) == "_" ? lemma : given(Column::kLemma)).push_back('\t');
        if (given(Column::kXpos) == "_" && given(Column::kFeats) == "_") {
          bytes.append(model_.tags().name(tag));
        } else {
          const auto predicted = split(model_.tags().name(tag), '\t');
          bytes.append(predicted[0]).push_back('\t');
          bytes.append(given(Column::kXpos) == "_" ? predicted[1] : given(Column::kXpos)).push_back('\t');
          bytes.append(given(Column::kFeats) == "_" ? predicted[2] : given(Column::kFeats));
        }
      }
      if (bytes.size() > 0x7fffffff) throw std::invalid_argument("too many words at once");
      ends.push_back(static_cast<int32_t>(bytes.size()));
    }
  }
}

}  // namespace featherparse::tagger
