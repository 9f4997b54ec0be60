#include "stages/segmenter/corpus.h"

namespace featherparse::segmenter {
namespace {

void addParagraph(Corpus& corpus, std::span<const GoldToken> tokens, bool findsNames) {
  std::string text;
  std::vector<size_t> ends;
  for (const GoldToken& token : tokens) {
    ends.push_back(text.append(token.form).size());
    if (token.spaceAfter || token.endsLine) text += token.endsLine ? '\n' : ' ';
  }
  std::vector<Atom> atoms;
  findAtoms(atoms, text, findsNames);
  std::vector<Surroundings> surroundings;
  survey(surroundings, text, atoms);

  size_t next = 0, start = 0;
  for (size_t i = 0; i < atoms.size(); i++) {
    const Atom& atom = atoms[i];
    const bool isLast = i + 1 == atoms.size();
    if (i == 0 || corpus.atoms.back().boundary != kInsideToken) start = atom.start;
    corpus.atoms.push_back({{text, atom}, atom.gap != Gap::kNone, isLast, kInsideToken, surroundings[i]});

    // The tokens that end before the next atom are complete here, if the last of them does not end inside this one.
    size_t end = next;
    while (end < tokens.size() && (isLast || ends[end] <= atoms[i + 1].start)) end++;
    if (end == next || ends[end - 1] < atom.end) continue;
    SplitExample example{text.substr(start, atom.end - start), {}, false};
    for (; next < end; next++) {
      const GoldToken& token = tokens[next];
      example.isMultiword |= !token.words.empty();
      if (token.words.empty()) example.words.push_back(token.form);
      example.words.insert(example.words.end(), token.words.begin(), token.words.end());
    }
    corpus.atoms.back().boundary = tokens[end - 1].ending == Ending::kToken ? kTokenEnd : kSentenceEnd;
    if (atom.isAddress || (atom.isName && start == atom.start)) continue;
    corpus.atoms.back().token = corpus.splits.size();
    corpus.splits.push_back(std::move(example));
  }
}

}  // namespace

Corpus corpusOf(const std::vector<GoldToken>& tokens, bool findsNames) {
  Corpus corpus;
  for (size_t first = 0, end = 1; end <= tokens.size(); end++) {
    if (end < tokens.size() && tokens[end - 1].ending != Ending::kParagraph) continue;
    addParagraph(corpus, std::span(tokens).subspan(first, end - first), findsNames);
    first = end;
  }
  return corpus;
}

}  // namespace featherparse::segmenter
