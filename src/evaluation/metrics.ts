import { alignWords, UNALIGNED } from './alignment.js';
import { type Corpus, NO_PARENT } from './corpus.js';
import { edgeScores } from './edges.js';
import { type Score, type Scores, scoreOf } from './scores.js';
import type { SentenceCounts } from './significance.js';
import { CONTENT_RELATIONS, FUNCTIONAL_RELATIONS } from './symbols.js';

const NO_WORD = -1;

/** Whether a system word agrees with the gold word that it is aligned to. */
type Agreement = (goldWord: number, systemWord: number) => boolean;

/** Scores one file against another that was read with the same symbols. */
export class Scorer {
  private readonly goldOf: Int32Array;

  constructor(
    private readonly gold: Corpus,
    private readonly system: Corpus,
  ) {
    this.goldOf = alignWords(gold, system);
  }

  scores(): Scores {
    const { gold, system, sameHead, sameArc } = this;
    const { lemmas, relations } = gold.symbols;
    const noLemma = lemmas.idOf('_');
    const sameUpos: Agreement = (g, s) => gold.upos[g] === system.upos[s];
    const sameXpos: Agreement = (g, s) => gold.xpos[g] === system.xpos[s];
    const sameFeatures: Agreement = (g, s) => gold.features[g] === system.features[s];
    const sameLemma: Agreement = (g, s) => gold.lemmas[g] === noLemma || gold.lemmas[g] === system.lemmas[s];
    const sameMorphology: Agreement = (g, s) => sameUpos(g, s) && sameFeatures(g, s);
    const sameFunctionWords = this.sameFunctionWords(sameMorphology);
    const all = relations.names.map(() => true);
    const content = relations.names.map((name) => CONTENT_RELATIONS.has(name));
    return {
      Tokens: spanScore(gold.starts, system.starts),
      Sentences: spanScore(sentenceOffsets(gold), sentenceOffsets(system)),
      Words: scoreOf(this.wordScore(all, () => true).correct, gold.wordCount, system.wordCount),
      UPOS: this.wordScore(all, sameUpos),
      XPOS: this.wordScore(all, sameXpos),
      UFeats: this.wordScore(all, sameFeatures),
      AllTags: this.wordScore(all, (g, s) => sameMorphology(g, s) && sameXpos(g, s)),
      Lemmas: this.wordScore(all, sameLemma),
      UAS: this.wordScore(all, sameHead),
      LAS: this.wordScore(all, sameArc),
      CLAS: this.wordScore(content, sameArc),
      MLAS: this.wordScore(content, (g, s) => sameArc(g, s) && sameMorphology(g, s) && sameFunctionWords(g, s)),
      BLEX: this.wordScore(content, (g, s) => sameArc(g, s) && sameLemma(g, s)),
      ...(gold.edges.count > 0 && edgeScores(gold.edges, system.edges, this.goldOf, gold.symbols)),
    };
  }

  lasByRelation(): Record<string, Score> {
    const { gold, system } = this;
    const counts = gold.symbols.relations.names.map((name) => ({ name, correct: 0, gold: 0, system: 0, aligned: 0 }));
    for (const relation of gold.relations) counts[relation].gold++;
    for (const relation of system.relations) counts[relation].system++;
    this.forEachPair((g, s) => {
      counts[gold.relations[g]].aligned++;
      if (this.sameArc(g, s)) counts[gold.relations[g]].correct++;
    });
    return Object.fromEntries(
      counts
        .sort((a, b) => (a.name < b.name ? -1 : 1))
        .map((count) => [count.name, scoreOf(count.correct, count.gold, count.system, count.aligned)]),
    );
  }

  /** A system word belongs to the gold sentence in which its token starts. */
  lasBySentence(): SentenceCounts {
    const { gold, system } = this;
    const offsets = sentenceOffsets(gold);
    const correctStarts: number[] = [];
    this.forEachPair((g, s) => {
      if (this.sameArc(g, s)) correctStarts.push(gold.starts[g]);
    });
    return {
      correct: countBetween(offsets, correctStarts),
      gold: countBetween(offsets, gold.starts),
      system: countBetween(offsets, system.starts),
    };
  }

  private readonly sameHead: Agreement = (g, s) => {
    const parent = this.system.parents[s];
    return this.gold.parents[g] === (parent === NO_PARENT ? NO_PARENT : this.goldOf[parent]);
  };

  private readonly sameArc: Agreement = (g, s) =>
    this.gold.relations[g] === this.system.relations[s] && this.sameHead(g, s);

  private sameFunctionWords(sameMorphology: Agreement): Agreement {
    const { gold, system, goldOf } = this;
    const goldChildren = functionalChildren(gold);
    const systemChildren = functionalChildren(system);
    return (goldWord, systemWord) => {
      let g = goldChildren.first[goldWord];
      let s = systemChildren.first[systemWord];
      for (; g !== NO_WORD && s !== NO_WORD; g = goldChildren.next[g], s = systemChildren.next[s]) {
        if (goldOf[s] !== g || gold.relations[g] !== system.relations[s] || !sameMorphology(g, s)) return false;
      }
      return g === NO_WORD && s === NO_WORD;
    };
  }

  /** Each file's words count by their own relation, and an aligned pair by the gold one. */
  private wordScore(relationCounts: readonly boolean[], agrees: Agreement): Score {
    const total = ({ relations }: Corpus): number =>
      relations.reduce((sum, relation) => (relationCounts[relation] ? sum + 1 : sum), 0);
    let aligned = 0;
    let correct = 0;
    this.forEachPair((g, s) => {
      if (!relationCounts[this.gold.relations[g]]) return;
      aligned++;
      if (agrees(g, s)) correct++;
    });
    return scoreOf(correct, total(this.gold), total(this.system), aligned);
  }

  private forEachPair(visit: (goldWord: number, systemWord: number) => void): void {
    const { goldOf } = this;
    for (let s = 0; s < goldOf.length; s++) if (goldOf[s] !== UNALIGNED) visit(goldOf[s], s);
  }
}

/** Each word's functional children as a linked list, from left to right. */
function functionalChildren({ wordCount, parents, relations, symbols }: Corpus): Record<'first' | 'next', Int32Array> {
  const isFunctional = symbols.relations.names.map((name) => FUNCTIONAL_RELATIONS.has(name));
  const first = new Int32Array(wordCount).fill(NO_WORD);
  const next = new Int32Array(wordCount);
  for (let word = wordCount - 1; word >= 0; word--) {
    if (parents[word] === NO_PARENT || !isFunctional[relations[word]]) continue;
    next[word] = first[parents[word]];
    first[parents[word]] = word;
  }
  return { first, next };
}

function sentenceOffsets({ firstWords, starts }: Corpus): Int32Array {
  return Int32Array.from(firstWords, (word) => starts[word]);
}

/** Scores two ways to cut one text, each given by its spans' starts in order. A repeated start is one span. */
function spanScore(goldStarts: Int32Array, systemStarts: Int32Array): Score {
  const [gold, system] = [goldStarts, systemStarts].map((starts) =>
    starts.filter((start, i) => i === 0 || start !== starts[i - 1]),
  );
  let correct = 0;
  for (let g = 0, s = 0; g < gold.length && s < system.length; ) {
    if (gold[g] < system[s]) g++;
    else if (system[s] < gold[g]) s++;
    // A span ends where the next starts; the last ones both end with the text.
    else if (gold.at(++g) === system.at(++s)) correct++;
  }
  return scoreOf(correct, gold.length, system.length);
}

/** For each boundary, how many of the sorted values lie from it up to the next. */
function countBetween(boundaries: Int32Array, values: Iterable<number>): Int32Array {
  const counts = new Int32Array(boundaries.length);
  let at = 0;
  for (const value of values) {
    while (at + 1 < boundaries.length && boundaries[at + 1] <= value) at++;
    counts[at]++;
  }
  return counts;
}
