#pragma once

#include "stages/segmenter/segmenter.h"
#include "stages/segmenter/trainer.h"
#include "stages/settings.h"

namespace featherparse::segmenter {

inline Traits describe(const Value&, const ListReader&) { return {.adds = kWords}; }

inline std::unique_ptr<Stage> load(const Value& settings, const Weights& weights, const Value& options) {
  return std::make_unique<Segmenter>(layoutOf(settings), weights.names, weights.tensors, inferenceOf(options, 16),
                                     UserWords(options["wholeWords"].texts(), options["abbreviations"].texts()));
}

inline Corpus corpusIn(const Value& list, const Layout& layout) {
  std::vector<GoldToken> tokens;
  for (const Value& token : list.list()) {
    tokens.push_back({token["form"].text(), token["words"].texts(), token["spaceAfter"].flag(),
                      static_cast<Ending>(token["ends"].choice({"token", "sentence", "paragraph"})),
                      token["endsLine"].flag()});
  }
  return corpusOf(tokens, readsSurroundings(layout));
}

inline std::unique_ptr<Learner> train(const Value& job) {
  const Layout layout = layoutOf(job["settings"]);
  Lessons lessons{{}, job["stock"].texts(),         job["wordClasses"].texts(),
                  {}, job["unspacedWords"].texts(), job["rankedWords"].texts()};
  if (!job["invented"].isAbsent() && readsSurroundings(layout)) lessons.invented = corpusIn(job["invented"], layout);
  for (const std::string& line : job["splits"].texts()) lessons.splitRules.push_back(givenRule(line));
  return std::make_unique<Trainer>(layout, stageRecipeOf(job), corpusIn(job["tokens"], layout), kernelsOf(job),
                                   lessons);
}

constexpr StageKind kind() { return {"segmenter", "segment", describe, load, train}; }

}  // namespace featherparse::segmenter
