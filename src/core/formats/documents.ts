// Documents from trees that already exist. No model is needed.

import { type Batch, sentenceCount } from '../batch/batch.js';
import { Column, columnText } from '../batch/columns.js';
import { type Enhancing, withGraphs } from '../batch/graphs.js';
import { locatorOf, type Position, type Source } from '../batch/source.js';
import { findCycle } from '../batch/trees.js';
import { Document, documentOf } from '../document/document.js';
import type { DocumentJson, WordJson } from '../document/json.js';
import { Sentence } from '../document/sentence.js';
import { acyclicHeads } from '../document/shape.js';
import { FeatherparseError } from '../errors.js';
import { checkArgument, isRecord, isString } from '../options.js';
import { encoder } from '../utf8.js';
import { conlluBatch, readConllu } from './conllu-reader.js';
import { checkDocumentJson } from './json-check.js';
import { sentenceConllu, withSpacing } from './json-to-conllu.js';

/**
 * All the sentences as one document. Heads may be missing, but must not form a cycle.
 *
 * @example
 * const document = documentFromConllu(await readFile('trees.conllu', 'utf8'));
 */
export function documentFromConllu(conllu: string): Document {
  checkArgument('conllu', conllu, isString);
  const batch = conlluBatch(conllu);
  for (let sentence = 0; sentence < sentenceCount(batch); sentence++) acyclicHeads(batch, sentence);
  return documentOf(batch);
}

/**
 * The inverse of `document.toJSON()`. Fields other than `text`, `sentences` and a `source` from `parse` are ignored.
 *
 * @example
 * const document = documentFromJson(JSON.parse(line));
 */
export function documentFromJson(json: DocumentJson): Document {
  checkArgument('json', json, { expected: 'an object, such as JSON.parse gives', accepts: isRecord });
  return documentAt(json, sourceIn((json as { source?: unknown }).source));
}

const isCount = (value: unknown): boolean => Number.isSafeInteger(value) && (value as number) >= 0;

/** @internal Undefined for a value that is not a source, such as a record's own field of that name. */
export function sourceIn(value: unknown): Source | undefined {
  if (!isRecord(value) || !isCount(value.line)) return undefined;
  const fits = ([name, each]: [string, unknown]): boolean =>
    /^(file|id)$/.test(name) ? typeof each === 'string' : /^(line|column|start|item)$/.test(name) && isCount(each);
  return Object.entries(value).every(fits) ? ({ ...value } as unknown as Source) : undefined;
}

function positionIn(value: unknown): Position | undefined {
  const { line, column, start, end } = (isRecord(value) ? value : {}) as Partial<Position>;
  return [line, column, start, end].every(isCount) ? ({ line, column, start, end } as Position) : undefined;
}

/** @internal */
export function documentAt(original: DocumentJson, source: Source | undefined, enhancing?: Enhancing): Document {
  checkDocumentJson(original);
  const { text } = original;
  const locate = source && locatorOf({ source }, text);
  const literal = original.sentences.map(sentenceConllu);
  const read = readConllu(encoder.encode(literal.join('')), { firstLine: 1 }).batch;
  const batch = enhancing ? withGraphs(read, enhancing) : read;
  const json = enhancing ? withDepsOf(batch, original) : original;
  const spellsText = hasSamePlaces(documentOf(batch), json);
  const sentences = json.sentences.map(({ words, multiwordTokens }, sentence) => {
    const inCycle = findCycle(Int32Array.from(words, ({ head }) => head ?? 0));
    if (inCycle) {
      throw new FeatherparseError(
        'INVALID_DATA',
        `sentences[${sentence}]: the heads form a cycle through word ${inCycle}`,
      );
    }
    const given = {
      forms: words.map(({ form }) => form),
      tokenForms: multiwordTokens?.map(({ form }) => form) ?? [],
      confidences: words.map(({ confidence }) => confidence ?? undefined),
      positions: words.map((word) => positionIn(word.source)),
      conllu:
        spellsText && !enhancing
          ? literal[sentence]
          : sentenceConllu(spellsText ? json.sentences[sentence] : withSpacing(json, sentence)),
    };
    const spans = words.flatMap(({ start, end }) => [start, end]);
    return new Sentence({ batch, sentence, text, offset: 0, spans, locate, given });
  });
  return new Document(() => ({ text, sentences: Object.freeze(sentences) }), source);
}

function withDepsOf(batch: Batch, { text, sentences }: DocumentJson): DocumentJson {
  let next = 0;
  const withDeps = (word: WordJson): WordJson => ({ ...word, deps: columnText(batch, next++, Column.deps) });
  return {
    text,
    sentences: sentences.map((each) => ({ ...each, words: each.words.map(withDeps), emptyNodes: undefined })),
  };
}

/** True of JSON that came from CoNLL-U. JSON that came from raw text has its spacing in the text alone. */
function hasSamePlaces(document: Document, json: DocumentJson): boolean {
  return (
    document.text === json.text &&
    document.sentences.every(({ words }, i) =>
      words.every(({ start }, k) => start === json.sentences[i].words[k].start),
    )
  );
}
