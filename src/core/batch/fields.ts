import { quote } from '../errors.js';
import { type Batch, Column, columnText, errorAtWord, sentenceLines } from './batch.js';
import type { EmptyNode, Feats, OptionalColumns, WordJson } from './json.js';
import { digits, isMissing, type Line, lineColumn, lineStart } from './lines.js';
import { miscWithoutSpacing } from './spacing.js';

/** What UTF-8 has in place of a lone surrogate. */
export const REPLACEMENT_CHARACTER = '\ufffd';

export function optionalColumn(batch: Batch, line: Line, column: Column): string | undefined {
  return isMissing(batch, line, column) ? undefined : lineColumn(batch, line, column);
}

/** Raw text shows its own spacing, so the MISC items that were made to record it are left out. */
export function miscOf(batch: Batch, line: Line): string | undefined {
  return batch.source ? miscWithoutSpacing(batch, line) : optionalColumn(batch, line, Column.misc);
}

export function featuresOf(batch: Batch, line: Line): Pick<WordJson, 'feats' | 'rawFeats'> {
  const text = optionalColumn(batch, line, Column.feats);
  if (text === undefined) return { feats: {} };
  // Unlike assignment, `fromEntries` makes an ordinary property of "__proto__".
  const feats: Feats = Object.fromEntries(text.split('|').map(nameAndValue));
  return featureItems(feats).join('|') === text ? { feats } : { feats, rawFeats: text };
}

/** As FEATS spells them. */
export function featureItems(feats: Readonly<Feats>): string[] {
  return Object.entries(feats).map(([name, value]) => (value === null ? name : `${name}=${value}`));
}

function nameAndValue(item: string): [string, string | null] {
  const sign = item.indexOf('=');
  return sign < 0 ? [item, null] : [item.slice(0, sign), item.slice(sign + 1)];
}

export function tagsOf(batch: Batch, line: Line): Pick<WordJson, 'upos' | 'xpos' | 'feats' | 'rawFeats'> {
  return {
    upos: optionalColumn(batch, line, Column.upos) ?? null,
    xpos: optionalColumn(batch, line, Column.xpos) ?? null,
    ...featuresOf(batch, line),
  };
}

export function headOf(batch: Batch, word: number, sentenceLength: number): number | null {
  return batch.arcs ? batch.arcs.heads[word] : givenHead(batch, word, sentenceLength);
}

/** Refuses a HEAD that is neither missing nor in the sentence, but does not ask for a whole tree. */
export function givenHead(batch: Batch, word: number, sentenceLength: number): number | null {
  const line = batch.words[word];
  if (isMissing(batch, line, Column.head)) return null;
  const head = digits(batch.bytes, batch.bounds[line + Column.head] + 1, batch.bounds[line + Column.head + 1]);
  if (head <= sentenceLength) return head;
  const text = quote(columnText(batch, word, Column.head));
  throw errorAtWord(batch, word, `HEAD ${text} is not a word id in this sentence of ${sentenceLength} words`);
}

export function deprelOf(batch: Batch, word: number): string | null {
  const { arcs } = batch;
  const label = arcs ? arcs.labelNames[arcs.labels[word]] : columnText(batch, word, Column.deprel);
  return label === '_' ? null : label;
}

/** A word's form, with the lone surrogates that it has in `text`, the raw text of its document. */
export function formOf(batch: Batch, sentence: number, word: number, text: string): string {
  const form = columnText(batch, word, Column.form);
  if (!batch.source || !form.includes(REPLACEMENT_CHARACTER)) return form;
  const { spans } = batch.source;
  const sharesSpan = [word - 1, word + 1].some(
    (other) =>
      other >= batch.sentenceStarts[sentence] &&
      other < batch.sentenceStarts[sentence + 1] &&
      spans[2 * other] === spans[2 * word],
  );
  return sharesSpan ? form : text.slice(spans[2 * word], spans[2 * word + 1]);
}

/** A multiword token's form, with the lone surrogates that it has in the raw text from `start` to `end`. */
export function tokenFormOf(batch: Batch, line: Line, text: string, start: number, end: number): string {
  const form = lineColumn(batch, line, Column.form);
  return batch.source && form.includes(REPLACEMENT_CHARACTER) ? text.slice(start, end) : form;
}

/** A confidence as JSON has it. */
export function thousandths(confidence: number): number {
  return Math.round(1000 * confidence);
}

/** A sentence's lines with predicted arcs in place, and the blank line after them. The plain twin of `writeConllu`. */
export function conlluOf(batch: Batch, sentence: number): string {
  const { arcs } = batch;
  let word = batch.sentenceStarts[sentence];
  const lines = sentenceLines(batch, sentence).map((line) => {
    if (!arcs || !/^\d+\t/.test(line)) return line;
    const columns = line.split('\t');
    columns[Column.head] = String(arcs.heads[word]);
    columns[Column.deprel] = arcs.labelNames[arcs.labels[word++]];
    return columns.join('\t');
  });
  return `${lines.join('\n')}\n\n`;
}

export function optionalColumnsOf(batch: Batch, line: Line): OptionalColumns {
  const columns: OptionalColumns = {};
  for (const name of ['lemma', 'upos', 'xpos', 'feats', 'head', 'deprel', 'deps'] as const) {
    if (isMissing(batch, line, Column[name])) continue;
    if (name === 'feats') Object.assign(columns, featuresOf(batch, line));
    else columns[name] = lineColumn(batch, line, Column[name]);
  }
  const misc = miscOf(batch, line);
  if (misc !== undefined) columns.misc = misc;
  return columns;
}

export function emptyNodeOf(batch: Batch, line: Line): EmptyNode {
  return {
    id: batch.bytes.toString('latin1', lineStart(batch, line), batch.bounds[line + 1]),
    form: lineColumn(batch, line, Column.form),
    ...optionalColumnsOf(batch, line),
  };
}
