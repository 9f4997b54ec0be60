#include "specimens.h"

#include "batch/conllu_writer.h"
#include "batch/offsets.h"
#include "check.h"
#include "pipeline/pipeline.h"
#include "pipeline/registry.h"
#include "stages/bilstm/trainer.h"
#include "stages/segmenter/trainer.h"
#include "stages/tagger/trainer.h"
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
    "Cats walked. Zoë's went DEL sur, e.g. wabalo Wazo\n10 000 a.js cannot!\n\n語語 Bo’s a@b.org dámelo del";

Batch sampleTreebank(size_t sentences) {
  Batch treebank = emptyBatch();
  for (size_t i = 0; i < sentences; i++, endSentence(treebank)) {
    for (const std::string_view word : split(kSampleSentences[i], ' ')) {
      const auto parts = split(word, ',');
      addWord(treebank, std::string(parts[0]), std::string(parts[2]), parts[4][0] - '0', std::string(parts[5]),
              std::string(parts[1]), std::string(parts[3]));
    }
  }
  return treebank;
}

/// With a rule of each sort for splitting: whole tokens, an ending, a start, and tokens that meet inside an atom.
segmenter::Corpus sampleTokens() {
  constexpr Ending kOn = Ending::kToken;
  const std::vector<segmenter::GoldToken> tokens({{"Cats", {}, true, kOn},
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
  // Rules come only from what is repeated.
  std::vector<segmenter::GoldToken> repeated;
  for (int i = 0; i < 4; i++) repeated.insert(repeated.end(), tokens.begin(), tokens.end());
  return segmenter::corpusOf(repeated, true);
}

Weights trainBilstm(const Specimen& specimen, const Weights* start, const Batch& batch, size_t threads) {
  bilstm::Recipe recipe;
  recipe.leastCount = 1;
  bilstm::Trainer trainer(specimen.sizes, recipe, {batch, batch.heads}, {}, start, threads, *supportedKernels()[0]);
  for (size_t epoch = 0; epoch < (start ? 1 : 10); epoch++) {
    trainer.learn({.epoch = epoch, .rate = 0.02f, .averaging = 1});
  }
  return trainer.snapshot();
}

Weights trainSpecimen(const Specimen& specimen, const Weights* start, size_t threads) {
  const Batch batch = sampleTreebank(start ? kAllSentences : kKnownSentences);
  if (specimen.isBilstm()) return trainBilstm(specimen, start, batch, threads);
  const Kernels& kernels = *supportedKernels()[0];
  const StageRecipe recipe{{}, 1, 0.2f, start ? std::optional(*start) : std::nullopt};
  const auto run = [&](StageTrainer&& trainer) {
    trainer.learn({.sentences = start ? 2u : 600u, .rate = 0.02f, .averaging = 1, .exploration = 0.5f});
    return trainer.snapshot();
  };
  const Layout& layout = specimen.settings.layout;
  if (specimen.kind == ModelKind::kSegmenter) return run(segmenter::Trainer(layout, recipe, sampleTokens(), kernels));
  if (specimen.kind == ModelKind::kTagger) return run(tagger::Trainer(layout, recipe, batch, kernels));
  return run(transition::Trainer(specimen.settings, {recipe, 1, 0, 0, true}, {batch, batch, batch.heads}, kernels));
}

Specimen newSpecimen(ModelKind kind) {
  Specimen specimen{kind, {{}, System::kSwap, Spelling::kFolded, transition::Output::kFactored}, {}, {}};
  Layout& layout = specimen.settings.layout;
  if (kind == ModelKind::kSegmenter) {
    layout = {{"0.form", "1.form", "0.shape", "0.pair", "0.word", "0.gap", "0.behind", "1.ahead"},
              {{"form", 5}, {"shape", 3}, {"pair", 2}, {"word", 2}, {"gap", 2}, {"behind", 2}, {"ahead", 2}},
              {12}};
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

/// Each word that is in no multiword token is a token by itself.
std::vector<Multiword> tokensOf(const Batch& batch) {
  std::vector<Multiword> tokens;
  auto multiword = batch.multiwords.begin();
  for (uint32_t word = 0; word < batch.wordCount(); word = tokens.back().endWord) {
    const bool isMultiword = multiword != batch.multiwords.end() && multiword->firstWord == word;
    CHECK(!isMultiword || multiword->endWord > word + 1);
    tokens.push_back(isMultiword ? *multiword++ : Multiword{word, word + 1, batch.forms[word]});
  }
  return tokens;
}

void checkConllu(const Batch& batch, const std::vector<Multiword>& tokens, std::string_view conllu) {
  CHECK(isUtf8(conllu));
  size_t token = 0, piecesLeft = 0;
  for (const std::string_view line : split(conllu, '\n')) {
    if (line.empty() || line[0] == '#') continue;
    const auto columns = split(line, '\t');
    CHECK(columns.size() == 10 && std::all_of(columns.begin(), columns.end(), fitsAColumn));
    if (piecesLeft > 0) {
      piecesLeft--;
      continue;
    }
    const auto& [first, end, form] = tokens.at(token++);
    CHECK(columns[1] == batch[form]);
    piecesLeft = end - first > 1 ? end - first : 0;
  }
  CHECK(token == tokens.size());
}

Value asValue(const std::string& text) { return Value(text); }
Value asValue(size_t number) { return Value(static_cast<double>(number)); }
Value asValue(const Tensor& tensor);

template <class Item>
Value asValue(const std::vector<Item>& items) {
  Value::List list;
  for (const Item& item : items) list.push_back(asValue(item));
  return Value(std::move(list));
}

template <class Map, class = typename Map::mapped_type>
Value asValue(const Map& items) {
  Value::Fields fields;
  for (const auto& [name, item] : items) fields.emplace_back(name, asValue(item));
  return Value(std::move(fields));
}

Value asValue(const Tensor& tensor) {
  return Value(Value::Fields{{"shape", asValue(tensor.shape)}, {"values", Value(tensor.values)}});
}

Value settingsOf(const Specimen& specimen) {
  if (specimen.isBilstm()) {
    const bilstm::Settings& s = specimen.sizes;
    return asValue(std::map<std::string, size_t>{{"layers", s.layers},
                                                 {"nodes", s.nodes},
                                                 {"wordSize", s.wordSize},
                                                 {"characterSize", s.characterSize},
                                                 {"spellingSize", s.spellingSize},
                                                 {"arcSize", s.arcSize},
                                                 {"labelSize", s.labelSize},
                                                 {"tagSize", s.tagSize}});
  }
  const transition::Settings& s = specimen.settings;
  return Value(Value::Fields{{"features", asValue(s.layout.features)},
                             {"dimensions", asValue(s.layout.dimensions)},
                             {"hidden", asValue(s.layout.hidden)},
                             {"system", asValue(s.system == System::kSwap ? "swap" : "arc-standard")},
                             {"spelling", asValue(s.spelling == Spelling::kFolded ? "folded" : "exact")},
                             {"output", asValue(s.output == transition::Output::kJoint ? "joint" : "factored")}});
}

}  // namespace

Batch knownTreebank() { return sampleTreebank(kKnownSentences); }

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

Value storedOf(const std::string& kind, const Value& settings, const Weights& weights) {
  return Value(Value::Fields{{"kind", asValue(kind)},
                             {"settings", settings},
                             {"vocabularies", asValue(weights.names)},
                             {"tensors", asValue(weights.tensors)}});
}

Value storedOf(const Specimen& specimen) {
  constexpr const char* kNames[] = {"segmenter", "tagger", "transition", "biaffine", "labelling", "pointer"};
  const int kind = specimen.isBilstm() ? 3 + static_cast<int>(specimen.sizes.decoder) : static_cast<int>(specimen.kind);
  return storedOf(kNames[kind], settingsOf(specimen), specimen.weights);
}

Value optionsOf(const Inference& inference) {
  Value precompute = asValue(inference.useTables ? "all" : "none");
  if (inference.useTables && inference.tabledForms != kAllSymbols) precompute = asValue(inference.tabledForms);
  return Value(Value::Fields{
      {"kernel", asValue(inference.kernels->name)}, {"float", Value(inference.useFloat)}, {"precompute", precompute}});
}

Trial load(const Specimen& specimen, const Inference& inference) {
  const Value stored = storedOf(specimen);
  const Running loaded = Running::load(kindNamed(stored["kind"].text()), stored, optionsOf(inference));
  const std::string rootLabel = loaded.adds & kTrees ? specimen.weights.names.at("label").at(0) : "";
  return [stage = loaded.stage, adds = loaded.adds, rootLabel] {
    Scratch scratch;
    const Batch batch =
        predicted(*stage, adds & kWords ? textBatch(kSampleText) : sampleTreebank(kAllSentences), adds, scratch);
    if (adds & kWords) checkWords(batch);
    if (adds & kTags) checkTags(batch);
    if (adds & kTrees) checkTrees(batch, rootLabel);
    return predictionsIn(batch);
  };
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

void checkWords(Batch batch) {
  batch.check();
  const std::string_view text = batch[batch.documents.at(0)];
  const bool isText = isUtf8(text);
  const std::vector<Multiword> tokens = tokensOf(batch);
  uint32_t covered = 0;
  for (const auto& [first, end, token] : tokens) {
    CHECK(covered <= token.start && token.start < token.end && token.end <= text.size());
    if (isText) checkInvisible(batch[{covered, token.start}]);
    covered = token.end;
    for (const Span form : std::span(batch.forms).subspan(first, end - first)) {
      CHECK(form.start < form.end && token.start <= form.start && (form.end <= token.end || form.start >= text.size()));
    }
  }
  std::vector<char> room;
  Appender out(room);
  writeConllu(out, batch, 1);
  addOffsets(batch);
  CHECK(batch.offsets.size() == batch.wordCount());
  if (!isText) return;
  checkInvisible(text.substr(covered));
  checkConllu(batch, tokens, out.text());
  uint32_t previous = 0;
  for (const Span offsets : batch.offsets) {
    CHECK(previous <= offsets.start && offsets.start < offsets.end && offsets.end <= text.size());
    previous = offsets.start;
  }
}

void checkTags(const Batch& batch) {
  for (size_t word = 0; word < batch.wordCount(); word++) {
    const std::string columns = std::string(batch[batch.lemmas[word]]).append(1, '\t').append(batch[batch.tags[word]]);
    const auto parts = split(columns, '\t');
    CHECK(parts.size() == 4 && std::all_of(parts.begin(), parts.end(), fitsAColumn) && isUtf8(columns));
  }
}

void checkTrees(const Batch& batch, std::string_view rootLabel) {
  CHECK(batch.heads.size() == batch.wordCount());
  for (size_t sentence = 0; sentence < batch.sentenceCount(); sentence++) {
    Heads tree{kNoNode};
    for (size_t word = batch.firstWord(sentence); tree.size() <= batch.length(sentence); word++) {
      tree.push_back(batch.heads[word]);
      const std::string_view label = batch.column(word, Column::kDeprel);
      // A model whose root has another label may give that to other words too.
      CHECK(fitsAColumn(label) && (tree.back() == kRootNode ? label == rootLabel : label != "root"));
    }
    CHECK(isTree(tree));
  }
  for (const float confidence : batch.confidences) CHECK(confidence >= 0 && confidence <= 1);
}

std::string predictionsIn(const Batch& batch) {
  std::string text;
  for (size_t word = 0; word < batch.wordCount(); word++) {
    for (const Span span : {batch.forms[word], batch.lemmas[word], batch.tags[word]}) text.append(batch[span]) += ' ';
    if (!batch.heads.empty()) text.append(std::to_string(batch.heads[word])).append(batch[batch.labels[word]]);
    text += '\n';
  }
  return text;
}

}  // namespace featherparse::test
