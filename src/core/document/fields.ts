// The JSON fields that CoNLL-U's columns stand for.
import { Column } from '../batch/columns.js';
import type { Feats, OptionalColumns, WordJson } from './json.js';

export function optional(column: string): string | undefined {
  return column === '_' ? undefined : column;
}

export function featuresOf(column: string): Pick<WordJson, 'feats' | 'rawFeats'> {
  if (column === '_') return { feats: {} };
  // Unlike assignment, `fromEntries` makes an ordinary property of "__proto__".
  const feats: Feats = Object.fromEntries(column.split('|').map(nameAndValue));
  return featureItems(feats).join('|') === column ? { feats } : { feats, rawFeats: column };
}

/** As FEATS spells them. */
export function featureItems(feats: Readonly<Feats>): string[] {
  return Object.entries(feats).map(([name, value]) => (value === null ? name : `${name}=${value}`));
}

function nameAndValue(item: string): [string, string | null] {
  const sign = item.indexOf('=');
  return sign < 0 ? [item, null] : [item.slice(0, sign), item.slice(sign + 1)];
}

/** Of a line that is not a word. */
export function optionalColumnsOf(line: readonly string[]): OptionalColumns {
  const columns: OptionalColumns = {};
  for (const name of ['lemma', 'upos', 'xpos', 'feats', 'head', 'deprel', 'deps', 'misc'] as const) {
    const text = line[Column[name]];
    if (text !== '_') Object.assign(columns, name === 'feats' ? featuresOf(text) : { [name]: text });
  }
  return columns;
}
