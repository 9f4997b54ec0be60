#include "stages/tagger/tagger.h"

#include <numeric>

namespace featherparse::tagger {

Tagger::Tagger(Layout layout, const NameLists& names, const Tensors& tensors, const Inference& inference,
               Dictionary overrides)
    : model_(std::move(layout), names),
      writer_(names, std::move(overrides)),
      network_(prepare(Network(model_.shape(), tensors), inference, kFirstNamedSymbol)) {}

void Tagger::run(Batch& batch, const Request& request, Scratch& scratch) const {
  Workspace& space = scratch.as<Workspace>();
  lookUpWords(batch, space);
  std::visit([&](const auto& network) { predict(network, batch, space); }, network_);
  space.writer.tags.resize(batch.wordCount());
  for (size_t word = 0; word < batch.wordCount(); word++) {
    space.writer.tags[word] = space.records[space.places[word]][kTag];
  }
  writer_.write(batch, request.retag, space.writer);
}

void Tagger::lookUpWords(const Batch& batch, Workspace& space) const {
  space.records.assign(batch.wordCount() + (batch.sentenceCount() + 1) * Features::kReach, {});
  space.places.resize(batch.wordCount());
  space.writer.hashes.resize(batch.wordCount());
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    for (size_t word = batch.firstWord(sentence), end = word + batch.length(sentence); word < end; word++) {
      space.places[word] = word + (sentence + 1) * Features::kReach;
      space.writer.hashes[word] = batch.hash(batch.forms[word]);
    }
  }
  space.forms.getEach(
      space.writer.hashes, [&](size_t word) { return model_.recordOf(batch.column(word, Column::kForm)); },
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
      prefetch(following[Features::kReach / 2]);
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

}  // namespace featherparse::tagger
