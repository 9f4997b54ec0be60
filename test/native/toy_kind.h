// All that a new kind of stage needs. It hangs a sentence from its first word with the UPOS that roots most often have.
#pragma once

#include "stages/arcs.h"

namespace featherparse::toy {

class Parser final : public Stage {
 public:
  Parser(std::string upos, const std::string& relation) : upos_(std::move(upos)), labels_{"root", relation} {}

  void run(Batch& batch, const Request& request, Scratch&) const override {
    Arcs arcs(batch, request);
    for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
      const size_t first = batch.firstWord(sentence), end = first + batch.length(sentence);
      size_t root = first;
      while (root + 1 < end && batch.column(root, Column::kUpos) != upos_) root++;
      for (size_t word = first; word < end; word++) {
        arcs.heads[word] = word == root ? 0 : static_cast<int32_t>(root - first + 1);
        arcs.labels[word] = word != root;
      }
    }
    arcs.addLabels(batch, labels_);
  }

 private:
  std::string upos_;
  Names labels_;
};

class Trainer final : public Learner {
 public:
  explicit Trainer(Batch gold) : gold_(std::move(gold)) {}

  double learn(const Step&) override {
    for (size_t word = 0; word < gold_.heads.size(); word++) {
      if (gold_.heads[word] == 0) roots_[std::string(gold_.column(word, Column::kUpos))]++;
    }
    return 0;
  }
  Weights snapshot() override { return {{{"upos", commonest(roots_)}}, {}}; }

 private:
  Batch gold_;
  Counts roots_;
};

inline Traits describe(const Value&, const ListReader& list) {
  return {.needs = kWords | kTags, .adds = kTrees, .uposRead = list("upos")};
}

inline std::unique_ptr<Stage> load(const Value& settings, const Weights& weights, const Value&) {
  return std::make_unique<Parser>(namesIn(weights.names, "upos").at(0), settings["relation"].text());
}

inline std::unique_ptr<Learner> train(const Value& job) { return std::make_unique<Trainer>(job["gold"].batch()); }

inline StageKind kind() { return {"toy", "parse", describe, load, train}; }

}  // namespace featherparse::toy
