#include "stages/segmenter/segmenter.h"

#include <cfloat>

#include "text/characters/unicode.h"

namespace featherparse::segmenter {
namespace {

constexpr size_t kGroup = 64;

void boundSentences(std::vector<Token>& tokens, const std::vector<float>& scores) {
  constexpr size_t kMost = Segmenter::kMaxSentenceTokens;
  for (size_t i = 0, first = 0; i < tokens.size(); i++) {
    if (tokens[i].ending != Ending::kToken) {
      first = i + 1;
    } else if (i + 1 - first == kMost) {
      first = static_cast<size_t>(std::max_element(&scores[first + kMost / 6], &scores[i] + 1) - scores.data()) + 1;
      tokens[first - 1].ending = Ending::kSentence;
    }
  }
}

/// Makes one atom of those that a whole touches. It counts as an address, which nothing joins or splits.
void joinWholes(std::vector<Atom>& atoms, std::span<const Span> wholes) {
  auto whole = wholes.begin();
  size_t kept = 0;
  for (Atom atom : atoms) {
    while (whole != wholes.end() && whole->end <= atom.start) ++whole;
    if (whole != wholes.end() && whole->start < atom.end) {
      const bool continues = kept > 0 && whole->start < atoms[kept - 1].end && atoms[kept - 1].gap <= Gap::kSpace;
      atom = {continues ? atoms[--kept].start : atom.start, atom.end, atom.gap, true, false};
    }
    atoms[kept++] = atom;
  }
  atoms.resize(kept);
}

/// The network tells an opening quote from a closing one by its spaces, so in a script without any it needs this rule.
/// A sentence takes the marks that close after its stop, and ends there unless a comma or Japanese's particle follows.
void settleWideQuotes(std::vector<Segmenter::Decision>& decisions, std::string_view text, std::span<const Atom> atoms) {
  const auto isOneOf = [&](size_t atom, std::u32string_view points) {
    if (atom >= atoms.size()) return false;
    size_t at = atoms[atom].start;
    return points.find(nextPoint(text, at)) != points.npos;
  };
  constexpr std::u32string_view kOpening = U"“‘「『（《【", kClosing = U"”’」』）》】";
  for (size_t stop = 0; stop < atoms.size(); stop++) {
    if (!isOneOf(stop, U"。！？")) continue;
    size_t last = stop;
    bool ends = decisions[stop].boundary == kSentenceEnd || isOneOf(stop, U"。");
    for (; atoms[last].gap == Gap::kNone && isOneOf(last + 1, kClosing); last++) {
      decisions[last].boundary = kTokenEnd;
      ends |= decisions[last + 1].boundary == kSentenceEnd;
    }
    if (isOneOf(last + 1, kOpening)) {
      decisions[last].boundary = kSentenceEnd;
      decisions[last + 1].boundary = kTokenEnd;
    } else if (last > stop) {
      decisions[last].boundary = ends && !isOneOf(last + 1, U"，、,。；：とっをはがのにで") ? kSentenceEnd : kTokenEnd;
    }
  }
}

}  // namespace

Segmenter::Segmenter(Layout layout, const NameLists& names, const Tensors& tensors, const Inference& inference,
                     UserWords userWords)
    : model_(std::move(layout), names),
      readsSurroundings_(readsSurroundings(model_.settings())),
      splitter_(Splitter::of(names)),
      userWords_(std::move(userWords)),
      network_(prepare(Network(model_.shape(), tensors), inference, kFirstNamedSymbol)) {}

void Segmenter::run(Batch& batch, const Request&, Scratch& scratch) const {
  addWords(batch,
           [&](Segmentation& result, const Unsegmented& given) { segment(result, given, scratch.as<Workspace>()); });
}

void Segmenter::segment(Segmentation& result, const Unsegmented& given, Workspace& space) const {
  const std::string_view text = given.text;
  const bool oneSentence = given.isOneSentence;
  const std::vector<Atom>& atoms = space.atoms;
  findAtoms(space.atoms, text, readsSurroundings_);
  if (!given.wholes.empty()) joinWholes(space.atoms, given.wholes);
  space.decisions.assign(atoms.size(), {kTokenEnd, false, false, -FLT_MAX / 2});
  space.splittings.resize(atoms.size());
  for (size_t first = 0, end = 1; end <= atoms.size(); end++) {
    if (atoms[end - 1].gap != Gap::kParagraph) continue;
    lookUp(text, first, end, space);
    std::visit([&](const auto& network) { decide(network, first, space); }, network_);
    first = end;
  }
  if (!model_.unspaced().empty()) settleWideQuotes(space.decisions, text, atoms);
  if (!userWords_.empty()) applyUserWords(text, space);

  result.tokens.clear();
  result.pieces.clear();
  space.tokenScores.clear();
  for (size_t first = 0, last = 0; last < atoms.size(); last++) {
    const Decision& decision = space.decisions[last];
    if (decision.boundary == kInsideToken) continue;
    Ending ending = decision.boundary == kSentenceEnd ? Ending::kSentence : Ending::kToken;
    if (atoms[last].gap == Gap::kParagraph) ending = Ending::kParagraph;
    if (oneSentence && last + 1 < atoms.size()) ending = Ending::kToken;
    const Token token{atoms[first].start, atoms[last].end, ending};
    if (first == last && space.splittings[first] < (decision.splits ? Splitting::kIfDecided : Splitting::kAlways)) {
      result.tokens.push_back(token);
    } else {
      addToken(result, text, token, decision, space);
      space.tokenScores.resize(result.tokens.size() - 1, -FLT_MAX);
    }
    space.tokenScores.push_back(decision.sentenceScore);
    first = last + 1;
  }
  if (!oneSentence) boundSentences(result.tokens, space.tokenScores);
}

void Segmenter::lookUp(std::string_view text, size_t first, size_t end, Workspace& space) const {
  const std::span atoms(&space.atoms[first], end - first);
  space.atomSymbols.resize(atoms.size());
  space.hashes.clear();
  for (const Atom& atom : atoms)
    space.hashes.push_back(hashOf(atom.in(text), text.size() - atom.start, atom.isAddress + 2 * atom.isName));
  space.known.getEach(
      space.hashes,
      [&](size_t i) {
        const Split split = atoms[i].isName ? Split() : splitter_.split(atoms[i].in(text), model_.words());
        // Spares `addToken` the same work.
        if (!split.pieces.empty()) space.splits.get(hashOf(atoms[i].in(text)), [&] { return split; });
        const Splitting ifAny = split.isCertain ? Splitting::kAlways : Splitting::kIfDecided;
        return KnownAtom{model_.symbolsOf({text, atoms[i]}), split.pieces.empty() ? Splitting::kNever : ifAny};
      },
      [&](size_t i, const KnownAtom& known) {
        space.atomSymbols[i] = known.symbols;
        space.splittings[first + i] = known.splitting;
      });
  space.surroundings.resize(atoms.size());
  if (readsSurroundings_) survey(space.surroundings, text, atoms);
  space.asked.resize(atoms.size());
  size_t asked = 0;
  space.records.assign(atoms.size() + 2 * Features::kReach, {});
  for (size_t i = 0; i < atoms.size(); i++) {
    const AtomSymbols* const symbols = &space.atomSymbols[i];
    const Surroundings around = space.surroundings[i];
    space.records[Features::kReach + i] =
        model_.recordOf(*symbols, atoms[i].gap != Gap::kNone, i + 1 < atoms.size() ? symbols + 1 : nullptr, around);
    space.asked[asked] = static_cast<uint32_t>(i);
    asked += !(around.isPlain & model_.skipsPlain()) | (space.splittings[first + i] == Splitting::kIfDecided) |
             atoms[i].isAddress;
  }
  space.asked.resize(asked);
  if (!model_.unspaced().empty()) addListings(atoms, space);
}

void Segmenter::addListings(std::span<const Atom> atoms, Workspace& space) const {
  space.letters.clear();
  for (size_t i = 0; i < atoms.size(); i++)
    space.letters.push_back({space.atomSymbols[i].letter, atoms[i].gap != Gap::kNone});
  model_.unspaced().find(space.listings, space.letters, space.borders);
  for (size_t i = 0; i < atoms.size(); i++) Model::addListing(space.records[Features::kReach + i], space.listings[i]);
}

template <class Net>
void Segmenter::decide(const Net& network, size_t first, Workspace& space) const {
  const Features& features = model_.features();
  int32_t* const inputs = atLeast(space.inputs, kGroup * features.size());
  const Gap widestInside = model_.hasSpacedTokens() ? Gap::kSpace : Gap::kNone;
  for (size_t start = 0; start < space.asked.size(); start += kGroup) {
    const size_t count = std::min(kGroup, space.asked.size() - start);
    const uint32_t* const asked = &space.asked[start];
    for (size_t n = 0; n < count; n++)
      features.extract(inputs + n * features.size(), &space.records[Features::kReach + asked[n]]);
    network.run(space.network.of(network), inputs, count);

    const auto* scores = network.scoreSmall(space.network.of(network), kBoundaryHead, count);
    for (size_t n = 0; n < count; n++, scores += Net::kSmallStride) {
      const size_t i = first + asked[n];
      const Atom& atom = space.atoms[i];
      const bool mayJoin = atom.gap <= widestInside && !atom.isAddress && !space.atoms[i + 1].isAddress;
      const bool joins = mayJoin && scores[kInsideToken] > std::max(scores[kTokenEnd], scores[kSentenceEnd]);
      const float margin = static_cast<float>(scores[kSentenceEnd]) - static_cast<float>(scores[kTokenEnd]);
      space.decisions[i] = {joins        ? kInsideToken
                            : margin > 0 ? kSentenceEnd
                                         : kTokenEnd,
                            false, atom.isAddress, margin};
    }
    scores = network.scoreSmall(space.network.of(network), kSplitHead, count);
    for (size_t n = 0; n < count; n++, scores += Net::kSmallStride)
      space.decisions[first + asked[n]].splits = scores[1] > scores[0];
  }
}

void Segmenter::applyUserWords(std::string_view text, Workspace& space) const {
  std::vector<Decision>& decisions = space.decisions;
  for (size_t first = 0; first < space.atoms.size(); first++) {
    const auto [atoms, isAbbreviation] = userWords_.match(text, space.atoms, first);
    if (atoms == 0) continue;
    if (first > 0) decisions[first - 1].boundary = std::max(decisions[first - 1].boundary, kTokenEnd);
    for (const size_t last = first + atoms - 1; first < last; first++) decisions[first].boundary = kInsideToken;
    Decision& last = decisions[first];
    last.isProtected = true;
    last.boundary = isAbbreviation ? kTokenEnd : std::max(last.boundary, kTokenEnd);
    if (isAbbreviation) last.sentenceScore = -FLT_MAX;
  }
}

void Segmenter::addToken(Segmentation& result, std::string_view text, Token token, const Decision& decision,
                         Workspace& space) const {
  const std::string_view form = text.substr(token.start, token.end - token.start);
  const Split& split =
      space.splits.get(hashOf(form, text.size() - token.start), [&] { return splitter_.split(form, model_.words()); });
  if (split.pieces.empty() || decision.isProtected || !(split.isCertain || decision.splits)) {
    result.tokens.push_back(token);
  } else if (split.isMultiword) {
    token.firstPiece = static_cast<uint32_t>(result.pieces.size());
    token.pieceCount = static_cast<uint32_t>(split.pieces.size());
    result.pieces.insert(result.pieces.end(), split.pieces.begin(), split.pieces.end());
    result.tokens.push_back(token);
  } else {
    for (const Piece& piece : split.pieces)
      result.tokens.push_back({token.start + piece.start, token.start + piece.end});
    result.tokens.back().ending = token.ending;
  }
}

}  // namespace featherparse::segmenter
