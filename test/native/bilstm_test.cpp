// The three BiLSTM parsers, whole. It repeats part of the TypeScript tests so that it can run under an emulator.
#include "check.h"
#include "gradients.h"
#include "kernels/dispatch.h"
#include "specimens.h"
#include "stages/bilstm/parser.h"
#include "stages/bilstm/trainer.h"
#include "syntax/configuration.h"

namespace featherparse::bilstm {
namespace {

using test::isRefused;

constexpr Decoder kDecoders[] = {Decoder::kBiaffine, Decoder::kLabelling, Decoder::kPointer};

Settings smallSettings(Decoder decoder) {
  return {.decoder = decoder,
          .layers = 2,
          .nodes = 34,
          .wordSize = 9,
          .characterSize = 5,
          .spellingSize = 6,
          .arcSize = 21,
          .labelSize = 16,
          .tagSize = 11};
}

/// Sentences `first` to `end` of an endless treebank. A word's first letter is its tag, and gives its relation.
Batch randomTreebank(size_t first, size_t end) {
  Batch treebank = test::emptyBatch();
  for (size_t i = first; i < end; i++, test::endSentence(treebank)) {
    Random random(i);
    const Heads tree = projectivise(test::randomTree(1 + random.below(7), random));
    for (size_t id = 1; id < tree.size(); id++) {
      const std::string letter(1, static_cast<char>('a' + random.below(3)));
      // Two draws in one expression would come in an order that differs between platforms.
      const auto last = static_cast<char>('k' + random.below(8));
      const std::string form = letter + std::string(random.below(3), 'x') + last;
      test::addWord(treebank, form, letter, tree[id], tree[id] ? letter : "root");
    }
  }
  return treebank;
}

struct Lesson {
  Input input;
  Gold gold;
};

/// All of a corpus as one batch, with repeated spellings, frozen vectors and a word without a tag.
Lesson lessonOf(const Corpus& corpus, int32_t frozenForm) {
  Lesson lesson;
  const auto addGold = [&gold = lesson.gold](const TrainingWord& word) {
    gold.heads.push_back(word.head);
    gold.labels.push_back(word.label);
    gold.brackets.push_back(word.bracket);
    gold.tags.push_back(gold.tags.size() == 1 ? Classifier::kNoClass : word.tag);
  };
  for (const WordType& spelling : corpus.spellings) lesson.input.addSpelling(spelling.characters);
  for (const auto& sentence : corpus.sentences) {
    lesson.input.beginSentence(sentence.size());
    addGold({0, Classifier::kNoClass, Classifier::kNoClass, Classifier::kNoClass, Classifier::kNoClass});
    for (const TrainingWord& word : sentence) {
      const int32_t form = corpus.spellings[word.spelling].form;
      lesson.input.words.push_back({form, form == kUnknownSymbol ? frozenForm : kAbsentSymbol, word.spelling + 1});
      addGold(word);
    }
  }
  lesson.gold.weight = 0.5f;
  return lesson;
}

void checkNetworkGradients(Decoder decoder) {
  const Batch batch = randomTreebank(0, 5);
  const Treebank treebank{batch, batch.heads};
  for (const float dropout : {0.0f, 0.33f}) {
    Settings settings = smallSettings(decoder);
    // With three layers, one lies between two others.
    if (dropout > 0) settings.layers = 3;
    const Model model(settings, chooseNames(settings, treebank, 2, {"pretrained"}, {}));
    const Lesson lesson = lessonOf(encode(model, treebank), model.formSymbol("pretrained"));
    Compute compute(*supportedKernels()[0]);
    Parameters parameters(1, nullptr, compute.kernels);
    Network network(model, parameters);
    network.words().trainedRows--;
    Noise noise(dropout, dropout, 1);
    Network::Tape tape;
    test::checkGradients(parameters, {}, compute, [&] {
      noise.restart(2);
      return network.learn(lesson.input, lesson.gold, noise, tape, compute);
    });
  }
}

/// A trainer with its data.
struct Course {
  Course(Decoder decoder, const Recipe& recipe, size_t threads = 1, size_t count = 12)
      : settings(smallSettings(decoder)),
        batch(randomTreebank(0, count)),
        trainer(settings, recipe, {batch, batch.heads}, {}, nullptr, threads, *supportedKernels()[0]) {}

  void learn(size_t firstEpoch, size_t endEpoch) {
    for (size_t epoch = firstEpoch; epoch < endEpoch; epoch++) {
      for (size_t i = 0; i < trainer.batchCount(); i++) {
        CHECK(std::isfinite(trainer.learn({.epoch = epoch, .batch = i, .rate = 0.01f, .averaging = 0.5f})));
      }
    }
  }

  Settings settings;
  Batch batch;
  Trainer trainer;
};

Batch parseWith(const Parser& parser, const Batch& batch, Scratch& scratch) {
  const Batch parsed = test::predicted(parser, batch, kTags | kLemmas | kTrees | kConfidences, scratch);
  test::checkTrees(parsed, "root");
  return parsed;
}

Batch parseWith(const Parser& parser, const Batch& batch) {
  Scratch scratch;
  return parseWith(parser, batch, scratch);
}

TEST(biaffineGradients) { checkNetworkGradients(Decoder::kBiaffine); }

TEST(labellingGradients) { checkNetworkGradients(Decoder::kLabelling); }

TEST(pointerGradients) { checkNetworkGradients(Decoder::kPointer); }

TEST(bilstmParsersLearnASmallTreebank) {
  for (const Decoder decoder : kDecoders) {
    Course course(decoder, {.batchSize = 6, .leastCount = 1, .inputDropout = 0, .dropout = 0, .adam = {}});
    course.learn(0, 100);
    const Weights weights = course.trainer.snapshot();
    for (const bool useFloat : {false, true}) {
      Batch words = course.batch;
      words.tags.assign(words.wordCount(), words.add(kNoTag));
      const Batch parse = parseWith(Parser(course.settings, weights, {.useFloat = useFloat}), words);
      CHECK(parse.heads == course.batch.heads);
      for (size_t word = 0; word < words.wordCount(); word++) {
        CHECK(parse[parse.labels[word]] == course.batch.column(word, Column::kDeprel));
        CHECK(parse[parse.tags[word]] == course.batch[course.batch.tags[word]]);
      }
    }
  }
}

TEST(bilstmParsesDependOnNeitherKernelNorCompanions) {
  // Enough words to be parsed in two groups.
  constexpr size_t kFirst = 100, kEnd = 220;
  const Batch unseen = randomTreebank(kFirst, kEnd);
  for (const Decoder decoder : kDecoders) {
    Course course(decoder, {});
    course.learn(0, 10);
    const Weights weights = course.trainer.snapshot();
    const Parser parser(course.settings, weights, {});
    const Batch expected = parseWith(parser, unseen);
    for (const Kernels* kernels : supportedKernels()) {
      const Batch parse = parseWith(Parser(course.settings, weights, {.kernels = kernels}), unseen);
      CHECK(test::predictionsIn(parse) == test::predictionsIn(expected) && parse.confidences == expected.confidences);
    }
    Scratch scratch;
    for (size_t i = kFirst; i < kEnd; i += 5) {
      const Batch alone = parseWith(parser, randomTreebank(i, i + 1), scratch);
      const size_t first = unseen.firstWord(i - kFirst);
      CHECK(std::equal(alone.heads.begin(), alone.heads.end(), &expected.heads[first]));
      CHECK(std::equal(alone.confidences.begin(), alone.confidences.end(), &expected.confidences[first]));
    }
  }
}

TEST(bilstmTrainingDependsOnNeitherThreadsNorBreaks) {
  const Recipe recipe{.batchSize = 30, .formDropout = 0.25f, .adam = {}};
  for (const Decoder decoder : kDecoders) {
    Course unbroken(decoder, recipe, 1, 60), resumed(decoder, recipe, 3, 60);
    unbroken.learn(0, 1);
    resumed.trainer.restore(unbroken.trainer.save());
    unbroken.learn(1, 3);
    resumed.learn(1, 3);
    CHECK(resumed.trainer.save() == unbroken.trainer.save());
    CHECK(isRefused([&] { resumed.trainer.restore(std::vector<float>(100)); }));
  }
}

TEST(inconsistentBilstmTensorsAreRefused) {
  const std::function<void(Tensor&)> damages[] = {
      [](Tensor& tensor) { tensor.values.pop_back(); },
      [](Tensor& tensor) { tensor.values.back() = NAN; },
      [](Tensor& tensor) { tensor.values.front() = 1e30f; },
      [](Tensor& tensor) { tensor.shape = {tensor.values.size()}; },
      [](Tensor& tensor) {
        tensor.shape = {tensor.values.size(), 1};
      },
      [](Tensor& tensor) { tensor.values.resize(--tensor.shape[0] * tensor.shape[1]); },
      [](Tensor& tensor) { tensor.values.resize(++tensor.shape[0] * tensor.shape[1]); }};
  for (const Decoder decoder : kDecoders) {
    Course course(decoder, {});
    const Weights sound = course.trainer.snapshot();
    const auto refuses = [&](auto damage) {
      Weights weights = sound;
      damage(weights);
      return isRefused([&] { Parser(course.settings, weights, {.useFloat = true}); });
    };
    CHECK(!refuses([](Weights&) {}));
    CHECK(refuses([](Weights& weights) { weights.tensors["extra"] = {{1, 1}, {0}}; }));
    size_t turn = 0;
    for (const auto& entry : sound.tensors) {
      CHECK(refuses([&](Weights& weights) { weights.tensors.erase(entry.first); }));
      CHECK(refuses([&](Weights& weights) { damages[turn++ % std::size(damages)](weights.tensors.at(entry.first)); }));
    }
    for (const std::string list : {"form", "character", "label", "tag", "bracket"}) {
      if (!sound.names.contains(list)) continue;
      CHECK(refuses([&](Weights& weights) { weights.names.erase(list); }));
      CHECK(refuses([&](Weights& weights) { weights.names.at(list).pop_back(); }));
    }
    if (decoder == Decoder::kLabelling) CHECK(refuses([](Weights& weights) { weights.names.at("bracket")[0] = "><"; }));
  }
}

TEST(bilstmSettingsThatDoNotFitAreRefused) {
  Course course(Decoder::kBiaffine, {});
  const Weights weights = course.trainer.snapshot();
  for (const auto size : {&Settings::layers, &Settings::nodes, &Settings::wordSize, &Settings::characterSize,
                          &Settings::spellingSize, &Settings::arcSize, &Settings::labelSize, &Settings::tagSize}) {
    for (const size_t value : {size_t{0}, size_t{1}, size_t{32}, SIZE_MAX / 2 + 1}) {
      Settings settings = course.settings;
      settings.*size = value;
      CHECK(isRefused([&] { Parser(settings, weights, {}); }));
    }
  }
  CHECK(isRefused([&] { Parser(smallSettings(Decoder::kPointer), weights, {}); }));
}

TEST(bilstmParsersRefuseASentenceOverTheLimit) {
  Course course(Decoder::kBiaffine, {});
  Batch sentence = test::emptyBatch();
  for (size_t i = 0; i <= kMaxWords; i++) test::addWord(sentence, "a", "a", 0, "a");
  test::endSentence(sentence);
  const Parser parser(course.settings, course.trainer.snapshot(), {});
  CHECK(isRefused([&] { parseWith(parser, sentence); }));
}

}  // namespace
}  // namespace featherparse::bilstm
