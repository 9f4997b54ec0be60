#include "specimens.h"

#include "batch/skeleton_writer.h"
#include "check.h"
#include "stages/bilstm/parser.h"
#include "stages/bilstm/trainer.h"
#include "stages/segmenter/trainer.h"
#include "stages/tagger/tagger.h"
#include "stages/tagger/trainer.h"
#include "stages/transition/parser.h"
#include "stages/transition/trainer.h"
#include "text/characters/unicode.h"

namespace featherparse::test {
namespace {

/// Model-labelled. A word is its form, lemma, UPOS, FEATS, head and relation.
constexpr std::string_view kSampleSentences[] = {
    "Cats,cat,NOUN,N=P,2,nsubj walked,walk,VERB,T=P,0,root .,.,PUNCT,_,2,punct",
    "Zoë,Zoë,PROPN,_,2,nsubj went,go,VERB,T=P,0,root de,de,ADP,_,5,case el,el,DET,_,5,det sur,sur,NOUN,N=S,2,obl",
    "dogs,dog,NOUN,N=P,3,nsubj talked,talk,VERB,T=P,4,acl bark,bark,VERB,_,0,root cats,cat,NOUN,N=P,1,nmod",
    "語,語,NOUN,_,0,root",
    // The rest are new to a specimen.
    "Owls,owl,NOUN,N=P|G=F,3,nsubj never,never,ADV,_,3,advmod jumped,jump,VERB,T=P,0,root 42,42,NUM,_,3,obj",
};
constexpr size_t kKnownSentences = 4, kAllSentences = std::size(kSampleSentences);

constexpr std::string_view kSampleText =
    "Cats walked. Zoë's went DEL sur, e.g. wabalo Wazo 10 000 cannot!\n\n語語 Bo’s a@b.org dámelo del";

BatchBuilder sampleTreebank(size_t sentences) {
  BatchBuilder treebank;
  for (size_t i = 0; i < sentences; i++, treebank.endSentence()) {
    for (const std::string_view word : split(kSampleSentences[i], ' ')) {
      const auto parts = split(word, ',');
      treebank.addWord(std::string(parts[0]), std::string(parts[2]), parts[4][0] - '0', std::string(parts[5]),
                       std::string(parts[1]), std::string(parts[3]));
    }
  }
  return treebank;
}

/// With a rule of each sort for splitting: whole tokens, an ending, a start, and tokens that meet inside an atom.
segmenter::Corpus sampleTokens() {
  constexpr Ending kOn = Ending::kToken;
  return segmenter::corpusOf({{"Cats", {}, true, kOn},
                              {"walked", {}, false, kOn},
                              {".", {}, true, Ending::kSentence},
                              {"Zoë's", {"Zoë", "'s"}, true, kOn},
                              {"Al's", {"Al", "'s"}, true, kOn},
                              {"del", {"de", "el"}, true, kOn},
                              {"dámelo", {"da", "me", "lo"}, true, kOn},
                              {"wabalo", {"wa", "balo"}, true, kOn},
                              {"wadoro", {"wa", "doro"}, true, kOn},
                              {"10 000", {}, true, kOn},
                              {"can", {}, false, kOn},
                              {"not", {}, false, kOn},
                              {"!", {}, true, Ending::kParagraph},
                              {"語語", {}, false, Ending::kSentence}});
}

Weights trainBilstm(const Specimen& specimen, const Weights* start, const BatchBuilder& treebank, size_t threads) {
  const Batch batch = treebank.view();
  bilstm::Recipe recipe;
  recipe.leastCount = 1;
  bilstm::Trainer trainer(specimen.sizes, recipe, {batch, treebank.heads}, {}, start, threads, *supportedKernels()[0]);
  for (size_t epoch = 0; epoch < (start ? 1 : 10); epoch++) trainer.learn(epoch, 0, 0.02f, 1);
  return trainer.snapshot();
}

Weights trainSpecimen(const Specimen& specimen, const Weights* start, size_t threads) {
  const BatchBuilder treebank = sampleTreebank(start ? kAllSentences : kKnownSentences);
  if (specimen.isBilstm()) return trainBilstm(specimen, start, treebank, threads);
  const Batch batch = treebank.view();
  const Kernels& kernels = *supportedKernels()[0];
  const StageRecipe recipe{{}, 1, 0.2f, start ? std::optional(*start) : std::nullopt};
  const auto run = [&](StageTrainer&& trainer) {
    trainer.learn(start ? 2 : 600, 0.02f, 1, 0.5f);
    return trainer.snapshot();
  };
  const Layout& layout = specimen.settings.layout;
  if (specimen.kind == ModelKind::kSegmenter) return run(segmenter::Trainer(layout, recipe, sampleTokens(), kernels));
  if (specimen.kind == ModelKind::kTagger) return run(tagger::Trainer(layout, recipe, batch, kernels));
  return run(transition::Trainer(specimen.settings, {recipe, 1, 0, 0, true}, {batch, batch, treebank.heads}, kernels));
}

Specimen newSpecimen(ModelKind kind) {
  Specimen specimen{kind, {{}, System::kSwap, Spelling::kFolded, transition::Output::kFactored}, {}, {}};
  Layout& layout = specimen.settings.layout;
  if (kind == ModelKind::kSegmenter) {
    layout = {{"0.form", "1.form", "0.shape", "0.pair"}, {{"form", 5}, {"shape", 3}, {"pair", 2}}, {12}};
  } else if (kind == ModelKind::kTagger) {
    layout = {
        {"0.form", "-1.tag", "0.suffix1", "1.shape"}, {{"form", 5}, {"tag", 3}, {"suffix1", 2}, {"shape", 2}}, {12}};
  } else if (kind == ModelKind::kTransition) {
    layout = {{"s0.form", "s1.form", "b0.tag", "s0.upos", "s1.feats", "s0.left1.label", "s0.distance"},
              {{"form", 5}, {"tag", 3}, {"upos", 2}, {"feats", 2}, {"label", 3}, {"distance", 2}},
              {12, 9}};
  } else {
    const auto decoder = static_cast<bilstm::Decoder>(static_cast<int>(kind) - static_cast<int>(ModelKind::kBiaffine));
    specimen.sizes = {decoder, 1, 6, 3, 2, 4, 5, kWordBlock, 3};
  }
  specimen.weights = trainSpecimen(specimen, nullptr, 1);
  return specimen;
}

Tensors fittingTensors(const Specimen& specimen) {
  const NameLists& names = specimen.weights.names;
  if (specimen.kind == ModelKind::kTransition)
    return Network(transition::Model(specimen.settings, names).shape()).tensors();
  if (specimen.kind == ModelKind::kTagger)
    return Network(tagger::Model(specimen.settings.layout, names).shape()).tensors();
  if (!specimen.isBilstm()) return Network(segmenter::Model(specimen.settings.layout, names).shape()).tensors();
  Parameters parameters(1, nullptr, *supportedKernels()[0]);
  const bilstm::Network network(bilstm::Model(specimen.sizes, names), parameters);
  Tensors tensors;
  for (const Parameter& matrix : parameters.matrices()) tensors[matrix.name] = tensorOf(matrix.value);
  for (const Parameter& table : parameters.tables()) tensors[table.name] = tensorOf(table.value);
  return tensors;
}

bool fitsAColumn(std::string_view text) { return !text.empty() && text.find_first_of("\t\n\r") == text.npos; }

void checkInvisible(std::string_view gap) {
  for (size_t at = 0; at < gap.size();) CHECK(kindOf(nextPoint(gap, at)) <= Kind::kFormat);
}

void checkSkeleton(std::string_view text, const Segmentation& segmentation, size_t words) {
  SkeletonWriter writer(text.size(), 1);
  writer.add(text, 0, Heading::kDocument, segmentation);
  CHECK(writer.spans.size() == 2 * words);
  if (!isUtf8(text)) return;
  CHECK(isUtf8(writer.bytes()));
  for (size_t i = 0; i < writer.spans.size(); i += 2) {
    CHECK(writer.spans[i] >= (i ? writer.spans[i - 2] : 0) && writer.spans[i] < writer.spans[i + 1]);
    CHECK(static_cast<size_t>(writer.spans[i + 1]) <= text.size());
  }
  size_t token = 0, piecesLeft = 0;
  for (const std::string_view line : split(writer.bytes(), '\n')) {
    if (line.empty() || line[0] == '#') continue;
    const auto columns = split(line, '\t');
    CHECK(columns.size() == 10 && std::all_of(columns.begin(), columns.end(), fitsAColumn));
    if (piecesLeft > 0) {
      piecesLeft--;
      continue;
    }
    const Token& written = segmentation.tokens.at(token++);
    CHECK(columns[1] == text.substr(written.start, written.end - written.start));
    piecesLeft = written.pieceCount;
  }
  CHECK(token == segmentation.tokens.size());
}

std::string describe(const Trees& trees) {
  std::string text;
  for (size_t i = 0; i < trees.heads.size(); i++)
    text += std::to_string(trees.heads[i] * 10000 + trees.labels[i]) + ' ';
  return text;
}

Trial loadSegmenter(const Specimen& specimen, const Inference& inference) {
  const auto& [names, tensors] = specimen.weights;
  return [stage = std::make_shared<const segmenter::Segmenter>(specimen.settings.layout, names, tensors, inference)] {
    segmenter::Segmenter::Workspace space;
    Segmentation segmentation;
    stage->segment(segmentation, kSampleText, false, space);
    checkSegmentation(kSampleText, segmentation);
    std::string ends;
    for (const Token& token : segmentation.tokens) ends += std::to_string(token.end) + ' ';
    return ends;
  };
}

Trial loadTagger(const Specimen& specimen, const Inference& inference) {
  const auto& [names, tensors] = specimen.weights;
  return [stage = std::make_shared<const tagger::Tagger>(specimen.settings.layout, names, tensors, inference)] {
    const BatchBuilder words = sampleTreebank(kAllSentences);
    tagger::Tagger::Workspace space;
    const tagger::TagColumns& columns = stage->tag(words.view(), true, space);
    checkColumns(columns, words.heads.size());
    return std::string(columns.bytes);
  };
}

Trial loadTransition(const Specimen& specimen, const Inference& inference) {
  const auto& [names, tensors] = specimen.weights;
  return [stage = std::make_shared<const transition::Parser>(transition::Model(specimen.settings, names), tensors,
                                                             inference)] {
    const BatchBuilder words = sampleTreebank(kAllSentences);
    transition::Parser::Workspace space;
    Trees trees(words.heads.size());
    stage->parse({trees.heads, trees.labels, trees.confidences}, words.view(), space);
    trees.check(words.view(), stage->model().labels().names());
    return describe(trees);
  };
}

Trial loadBilstm(const Specimen& specimen, const Inference& inference) {
  const auto stage = std::make_shared<const bilstm::Parser>(specimen.sizes, specimen.weights, inference);
  return [stage, labels = specimen.weights.names.at("label")] {
    const BatchBuilder words = sampleTreebank(kAllSentences);
    bilstm::Parser::Workspace space;
    Trees trees(words.heads.size());
    const tagger::TagColumns* const columns =
        stage->parse({trees.heads, trees.labels, trees.confidences}, words.view(), bilstm::Tagging::kAll, space);
    trees.check(words.view(), labels);
    if (columns) checkColumns(*columns, words.heads.size());
    return describe(trees) + std::string(columns ? columns->bytes : "");
  };
}

}  // namespace

const Specimen& specimenOf(ModelKind kind) {
  static std::map<ModelKind, Specimen> trained;
  if (!trained.contains(kind)) trained.emplace(kind, newSpecimen(kind));
  return trained.at(kind);
}

void refit(Specimen& specimen) {
  Tensors tensors = fittingTensors(specimen);
  Random random(1);
  for (auto& [name, tensor] : tensors) {
    const auto old = specimen.weights.tensors.find(name);
    if (old != specimen.weights.tensors.end() && old->second.shape == tensor.shape) {
      tensor = old->second;
    } else {
      for (float& value : tensor.values) value = name.ends_with(".range") ? 2 : random.within(1);
    }
  }
  specimen.weights.tensors = std::move(tensors);
}

Trial load(const Specimen& specimen, const Inference& inference) {
  if (specimen.kind == ModelKind::kSegmenter) return loadSegmenter(specimen, inference);
  if (specimen.kind == ModelKind::kTagger) return loadTagger(specimen, inference);
  return specimen.isBilstm() ? loadBilstm(specimen, inference) : loadTransition(specimen, inference);
}

Specimen adapted(Specimen specimen, size_t threads) {
  specimen.weights = trainSpecimen(specimen, &specimen.weights, threads);
  return specimen;
}

bool isUtf8(std::string_view text) {
  std::string again;
  for (size_t at = 0; at < text.size();) {
    const char32_t point = nextPoint(text, at);
    if (point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff)) return false;
    appendPoint(again, point);
  }
  return again == text;
}

BatchBuilder checkSegmentation(std::string_view text, const Segmentation& segmentation) {
  const auto& [tokens, pieces] = segmentation;
  CHECK(tokens.empty() || tokens.back().ending != Ending::kToken);
  const bool isText = isUtf8(text);
  BatchBuilder words;
  size_t covered = 0;
  for (const Token& token : tokens) {
    CHECK(covered <= token.start && token.start < token.end && token.end <= text.size());
    CHECK(token.pieceCount != 1 && token.firstPiece + token.pieceCount <= pieces.size());
    if (isText) checkInvisible(text.substr(covered, token.start - covered));
    covered = token.end;
    if (token.pieceCount == 0)
      words.addWord(std::string(text.substr(token.start, token.end - token.start)), "_", 0, "_");
    for (const Piece& piece : std::span(pieces).subspan(token.firstPiece, token.pieceCount)) {
      CHECK(piece.start < piece.end && piece.end <= token.end - token.start);
      words.addWord(piece.form, "_", 0, "_");
    }
    if (token.ending != Ending::kToken) words.endSentence();
  }
  if (isText) checkInvisible(text.substr(covered));
  checkSkeleton(text, segmentation, words.heads.size());
  return words;
}

void checkColumns(const tagger::TagColumns& columns, size_t words) {
  CHECK(columns.ends.size() == words);
  size_t start = 0;
  for (const int32_t end : columns.ends) {
    const auto parts = split(columns.bytes.substr(start, static_cast<size_t>(end) - start), '\t');
    CHECK(parts.size() == 4 && std::all_of(parts.begin(), parts.end(), fitsAColumn));
    start = static_cast<size_t>(end);
  }
  CHECK(start == columns.bytes.size() && isUtf8(columns.bytes));
}

void Trees::check(const Batch& batch, const Names& labelNames) const {
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    Heads tree{kNoNode};
    for (size_t word = batch.firstWord(sentence); tree.size() <= batch.length(sentence); word++) {
      tree.push_back(heads[word]);
      CHECK((heads[word] == kRootNode) == (labels[word] == kRootLabel));
      CHECK(fitsAColumn(labelNames.at(static_cast<size_t>(labels[word]))));
      CHECK(confidences[word] >= 0 && confidences[word] <= 1);
    }
    CHECK(isTree(tree));
  }
}

}  // namespace featherparse::test
