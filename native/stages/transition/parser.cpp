#include "stages/transition/parser.h"

#include <chrono>
#include <numeric>
#include <tuple>

#include "batch/span_memo.h"
#include "stages/transition/confidence.h"

namespace featherparse::transition {
namespace {

/// SWAP could take quadratic time. Real trees need far fewer swaps than this for each word.
constexpr size_t kSwapsPerWord = 16;
/// Of the sentence that starts next, this many words are fetched ahead.
constexpr size_t kUsualLength = 32;

class Stopwatch {
 public:
  explicit Stopwatch(PhaseTimes* times) : times_(times), last_(times ? Clock::now() : Clock::time_point()) {}

  void charge(double PhaseTimes::*phase) {
    if (!times_) return;
    const auto now = Clock::now();
    times_->*phase += std::chrono::duration<double>(now - last_).count();
    last_ = now;
  }

 private:
  using Clock = std::chrono::steady_clock;

  PhaseTimes* times_;
  Clock::time_point last_;
};

void lookUpWords(Parser::Workspace& space, const Model& model, const validity::TreeRules& rules, const Batch& batch) {
  space.words.resize(batch.wordCount());
  space.hashes.resize(batch.wordCount());
  const auto lookUpTag = [&](size_t word) {
    return space.tags.get(batch.hash(batch.tags[word]), [&] {
      return std::pair(model.tagSymbols(batch.column(word, Column::kUpos), batch.column(word, Column::kFeats)),
                       rules.limitsOf(batch, word));
    });
  };
  SpanMemo<std::pair<WordSymbols, validity::TagLimits>> shared;
  const bool areShared = batch.lines.empty();
  for (size_t word = 0; word < batch.wordCount(); word++) {
    std::tie(space.words[word], space.rules.tags[word]) =
        areShared ? shared.get(batch.tags[word], [&] { return lookUpTag(word); }) : lookUpTag(word);
    space.hashes[word] = batch.hash(batch.forms[word]);
  }
  space.forms.getEach(
      space.hashes, [&](size_t word) { return model.forms().symbol(batch.column(word, Column::kForm)); },
      [&](size_t word, int32_t symbol) { space.words[word][kForm] = symbol; });
}

/// One pass over a batch.
template <class Net>
class Decoder {
 public:
  Decoder(const Model& model, const validity::TreeRules& rules, const Net& network, const Batch& batch,
          Parser::Workspace& space, Arcs& arcs)
      : model_(model),
        rules_(rules),
        network_(network),
        batch_(batch),
        space_(space),
        heads_(arcs.heads),
        labels_(arcs.labels),
        confidences_(arcs.confidences) {}

  void run(Stopwatch& stopwatch) {
    for (Parser::Lane& lane : space_.lanes) {
      if (!startNext(lane)) break;
      active_[activeCount_++] = &lane;
    }
    const FeatureTemplates& features = model_.features();
    int32_t* const symbols = atLeast(space_.symbols, Parser::kLanes * features.size());
    while (activeCount_ > 0) {
      std::array<Configuration*, Parser::kLanes> states;
      for (size_t i = 0; i < activeCount_; i++) states[i] = &active_[i]->state;
      features.extract(symbols, {states.data(), activeCount_});
      stopwatch.charge(&PhaseTimes::features);
      network_.run(space_.network.of(network_), symbols, activeCount_);
      stopwatch.charge(&PhaseTimes::hidden);
      groupSizes_ = {};
      if (model_.settings().output == Output::kJoint) {
        chooseJoint();
      } else {
        chooseFactored();
      }
      stopwatch.charge(&PhaseTimes::output);
      makeMoves();
      retireFinished();
    }
  }

 private:
  using Score = typename Net::Score;

  /// Gives the lane the next sentence that offers a choice, if one is left.
  bool startNext(Parser::Lane& lane) {
    while (nextSentence_ < batch_.sentenceCount()) {
      const size_t length = batch_.length(nextSentence_);
      lane.firstWord = batch_.firstWord(nextSentence_++);
      lane.swapsLeft = model_.settings().system == System::kSwap ? kSwapsPerWord * length : 0;
      start(lane.state, length, [&](size_t word) { return space_.words[lane.firstWord + word]; });
      const size_t end = lane.firstWord + length;
      for (size_t word = end; word < std::min(end + kUsualLength, batch_.wordCount()); word += 4)
        prefetch(space_.words[word]);
      lane.state.skipForcedMoves(labelSymbol(kRootLabel));
      if (!lane.state.finished()) return true;
      writeTree(lane);
    }
    return false;
  }

  void writeTree(const Parser::Lane& lane) {
    for (int32_t id = 1; id <= lane.state.length(); id++) {
      const size_t word = lane.firstWord + static_cast<size_t>(id) - 1;
      heads_[word] = lane.state.node(id).head;
      labels_[word] = lane.state.node(id).symbols[kLabel] - labelSymbol(0);
    }
  }

  static bool maySwap(const Parser::Lane& lane) { return lane.swapsLeft > 0 && lane.state.allows(Move::kSwap); }

  /// Lanes are grouped by move, because a branch on each lane's move would often be mispredicted.
  void addToGroup(size_t move, size_t lane) { groups_[move][groupSizes_[move]++] = static_cast<uint32_t>(lane); }
  std::span<const uint32_t> group(Move move) const {
    return {groups_[static_cast<size_t>(move)].data(), groupSizes_[static_cast<size_t>(move)]};
  }

  void chooseJoint() {
    std::array<uint32_t, Parser::kLanes> all;
    std::iota(all.begin(), all.end(), 0u);
    Score* scores = network_.score(space_.network.of(network_), 0, {all.data(), activeCount_});
    for (size_t i = 0; i < activeCount_; i++, scores += network_.stride(0)) {
      if (!active_[i]->state.allows(Move::kShift)) scores[Model::kShiftClass] = Net::kBarred;
      if (!maySwap(*active_[i])) scores[Model::kSwapClass] = Net::kBarred;
      scores[Model::kRootClass] = Net::kBarred;
    }
    scores -= activeCount_ * network_.stride(0);
    for (size_t i = 0; i < activeCount_; i++, scores += network_.stride(0)) {
      const Action action = Model::jointAction(network_.best(scores, 0));
      chosenLabels_[i] = action.label;
      addToGroup(static_cast<size_t>(action.move), i);
      if (action.move == Move::kLeftArc || action.move == Move::kRightArc) {
        keepScores(i, action.move, 0, [&](size_t label) {
          return scores[Model::jointClass({action.move, static_cast<int32_t>(label)})];
        });
      }
      if (confidences_.wanted()) weighJoint(*active_[i], scores, action);
    }
  }

  size_t dependentOf(size_t lane, Move arc) const {
    return active_[lane]->firstWord + static_cast<size_t>(active_[lane]->state.stack(arc == Move::kLeftArc)) - 1;
  }

  /// For an arc whose label the rules may have to change.
  template <class ScoreOf>
  void keepScores(size_t lane, Move arc, size_t head, ScoreOf scoreOf) {
    const size_t word = dependentOf(lane, arc);
    if (!rules_.wantsScores(chosenLabels_[lane], space_.rules.tags[word], arc == Move::kLeftArc)) return;
    const std::span<float> kept = rules_.scoresFor(word, space_.rules);
    const float unit = network_.unit(head);
    for (size_t label = 1; label < kept.size(); label++) kept[label] = static_cast<float>(scoreOf(label)) * unit;
  }

  void weighJoint(const Parser::Lane& lane, const Score* scores, Action action) {
    network_.toProbabilities(probabilities_, scores, 0);
    std::array<float, kMoveCount> moves{};
    for (size_t i = 0; i < probabilities_.size(); i++)
      moves[static_cast<size_t>(Model::jointAction(i).move)] += probabilities_[i];
    confidences_.addMove(lane.state, lane.firstWord, action.move, moves[1], moves[2]);
    if (action.move != Move::kLeftArc && action.move != Move::kRightArc) return;
    const float label = probabilities_[Model::jointClass(action)] / moves[static_cast<size_t>(action.move)];
    confidences_.addLabel(lane.state, lane.firstWord, action.move, label);
  }

  void weighMoves(Score* allScores) {
    for (const Move move : {Move::kShift, Move::kLeftArc, Move::kRightArc, Move::kSwap}) {
      for (const uint32_t i : group(move)) {
        const Parser::Lane& lane = *active_[i];
        Score* const scores = allScores + i * Net::kSmallStride;
        if (!lane.state.allows(Move::kShift)) scores[0] = Net::kBarred;
        if (!maySwap(lane)) scores[3] = Net::kBarred;
        network_.toProbabilities(probabilities_, scores, kMoveHead);
        confidences_.addMove(lane.state, lane.firstWord, move, probabilities_[1], probabilities_[2]);
      }
    }
  }

  void chooseFactored() {
    static_assert(Move::kShift == Move{0} && Move::kLeftArc == Move{1} && Move::kRightArc == Move{2});
    Score* const allScores = network_.scoreSmall(space_.network.of(network_), kMoveHead, activeCount_);
    const Score* scores = allScores;
    for (size_t i = 0; i < activeCount_; i++, scores += Net::kSmallStride) {
      const Score arcScore = std::max(scores[1], scores[2]);
      const bool shifts = active_[i]->state.allows(Move::kShift) & (scores[0] > arcScore);
      const size_t move = size_t{!shifts} << (scores[2] > scores[1]);
      addToGroup(maySwap(*active_[i]) && scores[3] > scores[move] ? static_cast<size_t>(Move::kSwap) : move, i);
    }
    if (confidences_.wanted()) weighMoves(allScores);
    for (const Move arc : {Move::kLeftArc, Move::kRightArc}) {
      for (const uint32_t i : group(arc)) prefetch(space_.rules.tags[dependentOf(i, arc)]);
    }
    chooseLabels(kLeftLabelHead, Move::kLeftArc);
    chooseLabels(kRightLabelHead, Move::kRightArc);
  }

  void chooseLabels(Head head, Move arc) {
    const Score* scores = network_.score(space_.network.of(network_), head, group(arc));
    for (const uint32_t i : group(arc)) {
      const size_t best = network_.best(scores, head);
      chosenLabels_[i] = 1 + static_cast<int32_t>(best);
      keepScores(i, arc, head, [&](size_t label) { return scores[label - 1]; });
      if (confidences_.wanted()) {
        network_.toProbabilities(probabilities_, scores, head);
        confidences_.addLabel(active_[i]->state, active_[i]->firstWord, arc, probabilities_[best]);
      }
      scores += network_.stride(head);
    }
  }

  void makeMoves() {
    for (const uint32_t i : group(Move::kShift)) active_[i]->state.shift();
    for (const uint32_t i : group(Move::kLeftArc)) active_[i]->state.leftArc(labelSymbol(chosenLabels_[i]));
    for (const uint32_t i : group(Move::kRightArc)) active_[i]->state.rightArc(labelSymbol(chosenLabels_[i]));
    for (const uint32_t i : group(Move::kSwap)) {
      active_[i]->state.swap();
      active_[i]->swapsLeft--;
      space_.rules.mayCross[active_[i]->firstWord] = true;
    }
  }

  void retireFinished() {
    std::array<uint32_t, Parser::kLanes> forced;
    size_t count = 0;
    for (uint32_t i = 0; i < activeCount_; i++) {
      forced[count] = i;
      count += active_[i]->state.forced();
    }
    // From the back, so that closing a gap moves no lane that is still to be seen.
    while (count > 0) {
      const uint32_t i = forced[--count];
      Parser::Lane& lane = *active_[i];
      lane.state.skipForcedMoves(labelSymbol(kRootLabel));
      if (!lane.state.finished()) continue;
      writeTree(lane);
      if (!startNext(lane)) active_[i] = active_[--activeCount_];
    }
  }

  const Model& model_;
  const validity::TreeRules& rules_;
  const Net& network_;
  const Batch& batch_;
  Parser::Workspace& space_;
  std::span<int32_t> heads_;
  std::span<int32_t> labels_;
  Confidences confidences_;
  std::vector<float> probabilities_;

  size_t nextSentence_ = 0;
  std::array<Parser::Lane*, Parser::kLanes> active_{};
  size_t activeCount_ = 0;
  std::array<std::array<uint32_t, Parser::kLanes>, kMoveCount> groups_{};
  std::array<size_t, kMoveCount> groupSizes_{};
  std::array<int32_t, Parser::kLanes> chosenLabels_{};
};

}  // namespace

Parser::Parser(Model model, const Tensors& tensors, const Inference& inference, const NameLists& names)
    : model_(std::move(model)),
      lifts_(model_.labels().names(), model_.settings().marksLifts),
      rules_(lifts_.plainLabels(), names),
      network_(prepare(Network(model_.shape(), tensors), inference, kFirstNamedSymbol)) {}

void Parser::run(Batch& batch, const Request& request, Scratch& scratch) const {
  Workspace& space = scratch.as<Workspace>();
  Stopwatch stopwatch(request.times);
  Arcs arcs(batch, request);
  rules_.start(batch, false, space.rules);
  lookUpWords(space, model_, rules_, batch);
  std::visit([&](const auto& network) { Decoder(model_, rules_, network, batch, space, arcs).run(stopwatch); },
             network_);
  for (size_t sentence = 0; lifts_.any() && sentence < batch.sentenceCount(); sentence++) {
    const size_t first = batch.firstWord(sentence), length = batch.length(sentence);
    if (lifts_.lower(arcs.heads.subspan(first, length), std::span(arcs.labels).subspan(first, length)))
      space.rules.mayCross[first] = true;
  }
  rules_.enforce(batch, arcs, request.retag, space.rules);
  arcs.addLabels(batch, lifts_.plainLabels());
  stopwatch.charge(&PhaseTimes::features);
}

}  // namespace featherparse::transition
