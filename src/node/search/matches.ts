// How each output format words a match.
import { Column, columnText } from '../../core/batch/columns.js';
import type { Source } from '../../core/batch/source.js';
import { featuresOf, optional } from '../../core/document/fields.js';
import { phraseText } from '../../core/document/phrase.js';
import type { Sentence } from '../../core/document/sentence.js';
import type { Word } from '../../core/document/word.js';
import { escapeMarkup, visible, visibleLine } from '../../core/render/escape.js';
import { drawings, tables } from '../streams/writers.js';
import type { Tree } from './trees.js';

export const SEARCH_FORMATS = ['text', 'csv', 'tsv', 'jsonl', 'conllu', 'html'] as const;
export type SearchFormat = (typeof SEARCH_FORMATS)[number];

export const COUNTED_FIELDS = {
  form: (word) => word.form,
  lemma: (word) => word.lemma,
  upos: (word) => word.upos,
  xpos: (word) => word.xpos,
  feats: (word) => optional(featsOf(word)) ?? null,
  deprel: (word) => word.deprel,
  phrase: (word) => phraseText(word).replace(/\s{2,}|[^\S ]/g, ' '),
} satisfies Record<string, (word: Word) => string | null>;

/** Plain data, which any thread can be sent. */
export interface Query {
  readonly pattern: string;
  readonly enhanced?: boolean;
  readonly to: SearchFormat;
  readonly countBy?: readonly { readonly name: string; readonly field: keyof typeof COUNTED_FIELDS }[];
  readonly max?: number;
  readonly hasColour?: boolean;
  readonly hasIds?: boolean;
}

/** The word of each of the pattern's names, where it has one. */
type Match = readonly (Word | undefined)[];

export interface SentenceMatches extends Tree {
  readonly matches: readonly Match[];
}

/** It is given a sentence, and then each of its matches. */
type Writer = (found: SentenceMatches) => (match: Match, index: number) => string;

/** Opens the CoNLL-U of a sentence of raw text. Its number is known only when the pieces are in order. */
export const UNNUMBERED = '# sent_id = \n';
const ROW_FIELDS = ['form', 'lemma', 'phrase'] as const;
/** Bold red, green, blue, magenta, cyan and yellow. */
const COLOURS = [31, 32, 34, 35, 36, 33].map((code) => `\x1b[1;${code}m`);

function featsOf({ sentence: { placement }, id }: Word): string {
  return columnText(placement.batch, placement.batch.sentenceStarts[placement.sentence] + id - 1, Column.feats);
}

/** Where the sentence starts, as far as its format tells. */
export function sourceOf({ sentence, source }: Tree): Source {
  const position = sentence.words[0].source;
  return position ? { ...source, line: position.line, column: position.column, start: position.start } : source;
}

export function columnsOf({ hasIds }: Query, names: readonly string[]): string[] {
  const nodes = names.flatMap((name) => ROW_FIELDS.map((field) => `${name}.${field}`));
  return ['file', 'line', ...(hasIds ? ['id'] : []), 'sentence', ...nodes];
}

/** With `countBy`, the text of a match is the JSON of the values that it counts for. */
export function writerOf(query: Query, names: readonly string[]): Writer {
  const { to, countBy, hasColour, hasIds } = query;
  if (countBy) {
    const valueIn = (word: Word | undefined, field: keyof typeof COUNTED_FIELDS): string | null =>
      word ? COUNTED_FIELDS[field](word) : null;
    return () => (match) =>
      JSON.stringify(countBy.map(({ name, field }) => valueIn(match[names.indexOf(name)], field)));
  }
  switch (to) {
    case 'text':
      return (found) => lineWriter(found, names, hasColour);
    case 'jsonl':
      return jsonWriter(names);
    case 'conllu':
      return (found) => (_, index) => (index === 0 ? conlluOf(found) : '');
    case 'html':
      return (found) => (_, index) => (index === 0 ? figureOf(found, names) : '');
    default:
      return ({ sentence, source: { file = '-', line, id = '' } }) => {
        const start = [file, String(line), ...(hasIds ? [id] : []), sentence.text];
        const cellsOf = (word?: Word): string[] =>
          ROW_FIELDS.map((field) => (word && COUNTED_FIELDS[field](word)) ?? '');
        return (match) => tables().rowOf([...start, ...match.flatMap(cellsOf)], to);
      };
  }
}

function named(match: Match, separator: string, textOf: (word: Word, index: number) => string): string {
  return match.reduce((all, word, i) => (word ? (all && all + separator) + textOf(word, i) : all), '');
}

function placeOf({ file = '-', line }: Source): string {
  return `${visible(file)}:${line}`;
}

function lineWriter(
  { sentence, source }: Tree,
  names: readonly string[],
  hasColour?: boolean,
): (match: Match) => string {
  const paint = (text: string, index: number): string =>
    hasColour ? `${COLOURS[index % COLOURS.length]}${text}\x1b[m` : text;
  const [place, plain] = [placeOf(source), visibleLine(sentence.text)];
  return (match) => {
    const text = hasColour ? marked(sentence, [match], visibleLine, paint) : plain;
    const words = named(match, ' ', (word, i) => `${names[i]}=${paint(visibleLine(word.form), i)}`);
    return `${place}: ${text}\t${words}\n`;
  };
}

/** The sentence's text, with the matches' words marked. Words that share a span are marked once. */
function marked(
  { text, start: origin }: Sentence,
  matches: readonly Match[],
  safe: (text: string) => string,
  mark: (text: string, index: number) => string,
): string {
  const indices = new Map(matches.flatMap((match) => match.flatMap((word, i) => (word ? [[word, i] as const] : []))));
  let [result, at] = ['', 0];
  for (const [{ start, end }, index] of [...indices].sort(([a], [b]) => a.id - b.id)) {
    if (start - origin < at) continue;
    result += safe(text.slice(at, start - origin)) + mark(safe(text.slice(start - origin, end - origin)), index);
    at = end - origin;
  }
  return result + safe(text.slice(at));
}

function jsonWriter(names: readonly string[]): Writer {
  const json = JSON.stringify;
  const known = new Map<string, string>();
  const featsJson = (feats: string): string =>
    known.get(feats) ?? (known.set(feats, json(featuresOf(feats).feats)).get(feats) as string);
  const nodeJson = (word: Word, index: number): string => {
    const { id, form, lemma, upos, xpos, head, deprel, sentence, source, confidence } = word;
    const [start, end] = [word.start - sentence.start, word.end - sentence.start];
    const rounded = confidence === undefined ? undefined : Math.round(1000 * confidence) / 1000;
    const fields = {
      id,
      form,
      lemma,
      phrase: phraseText(word),
      upos,
      xpos,
      head,
      deprel,
      start,
      end,
      source,
      confidence: rounded,
    };
    return `"${names[index]}":${json(fields).slice(0, -1)},"feats":${featsJson(featsOf(word))}}`;
  };
  return ({ sentence, source }) => {
    const opening = `{"source":${json(source)},"sentence":${json(sentence.text)},"nodes":{`;
    return (match) => `${opening}${named(match, ',', nodeJson)}}}\n`;
  };
}

/** A sentence that came with comments keeps its lines as they are. */
function conlluOf({ sentence, source }: Tree): string {
  const lines = sentence.toConllu();
  if (sentence.comments) return lines;
  return `${UNNUMBERED}# source = ${placeOf(source)}\n${lines.replace(/^(?:# (?:new|sent_id)[^\n]*\n)*/, '')}`;
}

function figureOf({ sentence, source, matches }: SentenceMatches, names: readonly string[]): string {
  const safe = (text: string): string => escapeMarkup(visibleLine(text));
  const text = marked(sentence, matches, safe, (word, i) => `<mark title="${names[i]}">${word}</mark>`);
  return drawings().htmlFigure(sentence, `<small><bdi>${safe(placeOf(source))}</bdi></small> ${text}`);
}
