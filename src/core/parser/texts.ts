// The work that one thread does on strings that are to become documents, one each.
import { type Batch, sentenceCount } from '../batch/batch.js';
import { Heading, type Passage, type Segmenting, splitLines, textBatch } from '../batch/passage.js';
import { documentOf } from '../document/document.js';
import { badRecordOf, errorOf, type Fault } from '../errors.js';
import { conlluBatch } from '../formats/conllu-reader.js';
import { encoder, textAt } from '../utf8.js';
import { checkLengths, type LengthLimit } from './checks.js';
import type { Engine } from './engine.js';

/** A text is one batch, whose CoNLL-U is some twenty times as long and has 32-bit offsets. */
const MAX_TEXT_LENGTH = 64 << 20;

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

export interface TextTask {
  readonly texts: readonly string[];
  readonly options: ParseOptions;
  readonly toJson?: boolean;
}

export type TextResult = ParsedTexts | { readonly bytes: Uint8Array };

/** A host's other threads. */
export interface TextPool {
  /** How many tasks keep them busy. */
  readonly ahead: number;
  readonly closed: AbortSignal;
  parse(texts: readonly string[], options: ParseOptions, signal?: AbortSignal): Promise<ParsedTexts>;
  parseToJson(text: string, options: ParseOptions, signal?: AbortSignal): Promise<Uint8Array>;
  checkOpen(): void;
  dismissIdle(): void;
  close(): void;
}

/** The result leaves out the texts, which the pool still has. */
export function performTextTask(engine: Engine, { texts, options, toJson }: TextTask): TextResult {
  if (toJson) return { bytes: parseToJson(engine, texts[0], options) };
  const { batch, places } = parseTexts(engine, texts, options);
  return { batch: { ...batch, texts: batch.texts && [] }, places };
}

export function parseTexts(engine: Engine, texts: readonly string[], options: ParseOptions): ParsedTexts {
  const { batch, places } = readTexts(engine, texts, options);
  return { batch: engine.run(batch, options), places };
}

/** What `JSON.stringify` gives for the text's document, as UTF-8. */
export function parseToJson(engine: Engine, text: string, options: ParseOptions): Uint8Array {
  const { batch, places } = readTexts(engine, [text], options);
  if ('reason' in places[0]) throw errorOf(places[0]);
  if ((options.from ?? 'text') === 'text')
    return engine.print(batch, { ...options, to: 'jsonl' }).bytes.subarray(0, -1);
  return encoder.encode(JSON.stringify(documentOf(engine.run(batch, options))));
}

export function checkTextLength(length: number): void {
  if (length <= MAX_TEXT_LENGTH) return;
  const reason = `the text is longer than the limit of ${MAX_TEXT_LENGTH >> 20} M characters; stream() has no limit`;
  throw errorOf({ code: 'INVALID_DATA', reason });
}

/** Throws if a line that is one sentence has too many words. Only a long one need be segmented to tell. */
export function checkLine(engine: Engine, text: string, how: Segmenting, limit: LengthLimit = engine.limit): void {
  if (2 * text.length > limit.maxWords)
    checkLengths(engine.segment(textBatch([{ text, heading: Heading.none }], how)), limit);
}

/** The lines, as the passages of one document. */
export function linePassages(lines: readonly Pick<Passage, 'text' | 'after'>[]): Passage[] {
  const some = lines.length > 0 ? lines : [{ text: '' }];
  return some.map(({ text, after }, i) => ({ text, after, heading: Heading.none, continues: i > 0 }));
}

function readTexts(engine: Engine, texts: readonly string[], options: ParseOptions): ParsedTexts {
  const { from = 'text' } = options;
  if (from === 'conllu') return readTreebanks(engine, texts, options);
  const places: ParsedTexts['places'][number][] = [];
  const passages = texts.flatMap((text, i): Passage[] => {
    try {
      checkTextLength(text.length);
      const own = from === 'text' ? [{ text, heading: Heading.paragraph }] : linePassages(splitLines(text));
      if (from !== 'text') for (const line of own) checkLine(engine, line.text, from);
      places[i] = [i, i + 1];
      return own;
    } catch (error) {
      places[i] = badRecordOf(error);
      return linePassages([]);
    }
  });
  return { batch: textBatch(passages, from, texts), places };
}

function readTreebanks(engine: Engine, texts: readonly string[], options: ParseOptions): ParsedTexts {
  const batches: Batch[] = [];
  let sentences = 0;
  const places = texts.map((text): ParsedTexts['places'][number] => {
    try {
      const batch = conlluBatch(text);
      engine.check(batch, options);
      batches.push(batch);
      sentences += sentenceCount(batch);
      return [sentences - sentenceCount(batch), sentences];
    } catch (error) {
      return badRecordOf(error);
    }
  });
  const joined = (): Batch => conlluBatch(`\n${batches.map(({ bytes }) => textAt(bytes)).join('')}`);
  return { batch: batches.length === 1 ? batches[0] : joined(), places };
}
