#pragma once

#include <numeric>
#include <string>

#include "nn/core/random.h"
#include "stages/stage.h"
#include "syntax/tree.h"

namespace featherparse::test {

/// Any tree of this many words, most often with crossing arcs.
inline Heads randomTree(size_t words, Random& random) {
  std::vector<int32_t> order(words);
  std::iota(order.begin(), order.end(), 1);
  random.shuffle(order);
  Heads heads(words + 1, -1);
  heads[order[0]] = 0;
  for (size_t i = 1; i < words; i++) heads[order[i]] = order[random.below(i)];
  return heads;
}

inline Batch emptyBatch() {
  Batch batch;
  batch.sentenceStarts = {0};
  return batch;
}

inline void addWord(Batch& batch, const std::string& form, const std::string& upos, int32_t head,
                    const std::string& label, const std::string& lemma = "_", const std::string& feats = "_") {
  batch.forms.push_back(batch.add(form));
  batch.lemmas.push_back(batch.add(lemma));
  batch.tags.push_back(batch.add(upos + "\t_\t" + feats));
  batch.heads.push_back(head);
  batch.labels.push_back(batch.add(label));
}

inline void endSentence(Batch& batch) { batch.sentenceStarts.push_back(static_cast<uint32_t>(batch.wordCount())); }

/// One document of raw text.
inline Batch textBatch(std::string_view text, Cutting cutting = Cutting::kText) {
  Batch batch = emptyBatch();
  batch.documents = {batch.add(text)};
  batch.passages = {{batch.documents[0], Heading::kDocument, cutting}};
  return batch;
}

/// The batch with these layers predicted. Its own trees are taken out first, so that none can pass for a prediction.
inline Batch predicted(const Stage& stage, Batch batch, Layers layers, Scratch& scratch) {
  batch.heads.assign(layers & kTrees ? batch.wordCount() : 0, -1);
  batch.confidences.assign(layers & kConfidences ? batch.wordCount() : 0, -1);
  batch.labels.clear();
  stage.run(batch, {.layers = layers, .retag = true}, scratch);
  batch.check();
  return batch;
}

}  // namespace featherparse::test
