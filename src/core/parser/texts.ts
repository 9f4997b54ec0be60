// The work that one thread does on strings that are to become documents, one each.

import { splitLines } from '../../node/files/lines.js';
import { conlluBatch } from '../../node/streams/conllu-stream.js';
import { type Batch, sentenceCount } from '../batch/batch.js';
import { Heading, type Passage, type Segmenting } from '../batch/passage.js';
import { badRecordOf, errorOf, type Fault } from '../errors.js';
import { readConllu } from '../formats/conllu-reader.js';
import type { Engine } from './engine.js';
import { checkLengths, overlongDocuments } from './length-limit.js';

/** A text is one batch, whose CoNLL-U is some twenty times as long and has 32-bit offsets. */
const MAX_TEXT_LENGTH = 64 << 20;
const TOO_LONG: Fault = {
  code: 'INVALID_DATA',
  reason: `the text is longer than the limit of ${MAX_TEXT_LENGTH >> 20} M characters; stream() has no limit`,
};

export interface ParseOptions {
  /** What a string holds: raw `text` (the default), a sentence on each of its `lines`, the same with `tokens` between spaces, or `conllu`. */
  readonly from?: 'text' | 'lines' | 'tokens' | 'conllu';
  /** Predicts tags and lemmas even where they are given. */
  readonly retag?: boolean;
}

export interface ParsedTexts {
  readonly batch: Batch;
  /** For each string, where its documents start and end in the batch, or what is wrong with it. */
  readonly places: readonly (readonly [number, number] | Fault)[];
}

export function parseTexts(
  engine: Engine,
  texts: readonly string[],
  { from = 'text', retag }: ParseOptions,
): ParsedTexts {
  if (from === 'conllu') {
    const { batch, places } = readTreebanks(texts, engine.maxWords);
    return { batch: engine.annotate(batch, retag), places };
  }
  const fitting = texts.map((text) => (text.length > MAX_TEXT_LENGTH ? '' : text));
  const { batch, places } = segmentTexts(engine, fitting, from);
  return {
    batch: engine.annotate(batch, retag),
    places: places.map((place, i) => (texts[i].length > MAX_TEXT_LENGTH ? TOO_LONG : place)),
  };
}

export function checkTextLength(length: number): void {
  if (length > MAX_TEXT_LENGTH) throw errorOf(TOO_LONG);
}

/** Segments each passage alone, but makes one text of each group of them. */
export function segmentGroups(engine: Engine, groups: readonly (readonly Passage[])[], how: Segmenting): Batch {
  const batch = engine.segment(groups.flat(), how);
  const { spans, sentenceStarts } = batch.source;
  const groupStarts = new Int32Array(groups.length + 1);
  let next = 0;
  const texts = groups.map((passages, group) => {
    let text = '';
    for (const passage of passages) {
      const first = batch.sentenceStarts[sentenceStarts[next]];
      const end = batch.sentenceStarts[sentenceStarts[++next]];
      for (let at = 2 * first; at < 2 * end; at++) spans[at] += text.length;
      text += passage.text + (passage.after ?? '');
    }
    groupStarts[group + 1] = sentenceStarts[next];
    return text;
  });
  return { ...batch, source: { texts, sentenceStarts: groupStarts, spans } };
}

function segmentTexts(engine: Engine, texts: readonly string[], how: Segmenting): ParsedTexts {
  const whole = (text: string): Passage => ({ text, heading: Heading.paragraph });
  const byLine = (text: string): Passage[] =>
    splitLines(text).map((line) => ({ text: line.text, after: line.after, heading: Heading.none }));
  const segment = (some: readonly string[]): Batch =>
    how === 'text' ? engine.segment(some.map(whole), how) : segmentGroups(engine, some.map(byLine), how);
  const batch = segment(texts);
  const overlong = overlongDocuments(batch, engine.maxWords);
  return {
    batch: overlong.size === 0 ? batch : segment(texts.map((text, i) => (overlong.has(i) ? '' : text))),
    places: texts.map((_, i) => overlong.get(i) ?? [i, i + 1]),
  };
}

function readTreebanks(texts: readonly string[], maxWords: number): ParsedTexts {
  const batches: Batch[] = [];
  let sentences = 0;
  const places = texts.map((text): ParsedTexts['places'][number] => {
    try {
      const batch = conlluBatch(text);
      checkLengths(batch, maxWords);
      batches.push(batch);
      sentences += sentenceCount(batch);
      return [sentences - sentenceCount(batch), sentences];
    } catch (error) {
      return badRecordOf(error);
    }
  });
  if (batches.length === 1) return { batch: batches[0], places };
  return { batch: readConllu(Buffer.concat(batches.map(({ bytes }) => bytes)), { firstLine: 1 }).batch, places };
}
