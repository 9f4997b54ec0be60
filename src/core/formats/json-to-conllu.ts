import { featureItems } from '../document/fields.js';
import type { DocumentJson, EmptyNode, MultiwordToken, SentenceJson, WordJson } from '../document/json.js';

const ESCAPES: Readonly<Record<string, string>> = { ' ': 's', '\t': 't', '\r': 'r', '\n': 'n', '|': 'p', '\\': '\\' };

/** As `SpacesAfter` and `SpacesBefore` spell them. */
function escapeSpaces(spaces: string): string {
  return spaces.replace(/[\s|\\\p{Cc}]/gu, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    return `\\${ESCAPES[character] ?? `u${code}`}`;
  });
}

/** Exactly what the JSON's fields say, as CoNLL-U. */
export function sentenceConllu({ comments, words, multiwordTokens, emptyNodes }: SentenceJson): string {
  const linesBefore = Array.from({ length: words.length + 1 }, (): string[] => []);
  for (const node of emptyNodes ?? []) linesBefore[Number.parseInt(node.id, 10)].push(lineOf(node.id, node));
  for (const token of multiwordTokens ?? [])
    linesBefore[token.first - 1].push(lineOf(`${token.first}-${token.last}`, token));
  const lines = linesBefore.flatMap((before, i) => (i < words.length ? [...before, lineOf(i + 1, words[i])] : before));
  return `${[...(comments ?? []), ...lines].join('\n')}\n\n`.toWellFormed();
}

function lineOf(id: string | number, node: WordJson | MultiwordToken | EmptyNode): string {
  const feats = node.rawFeats ?? (featureItems(node.feats ?? {}).join('|') || null);
  const columns = [
    id,
    node.form,
    node.lemma,
    node.upos,
    node.xpos,
    feats,
    node.head,
    node.deprel,
    node.deps,
    node.misc,
  ];
  return columns.map((column) => column ?? '_').join('\t');
}

/** A sentence with the comments and MISC items that record its text and spacing, wherever it lacks them. */
export function withSpacing({ text, sentences }: DocumentJson, index: number): SentenceJson {
  const sentence = sentences[index];
  const words = sentence.words.map((word) => ({ ...word }));
  const multiwordTokens = sentence.multiwordTokens?.map((token) => ({ ...token }));
  const tokensByFirst = new Map(multiwordTokens?.map((token) => [token.first, token]));
  const before = text.slice(sentences[index - 1]?.words.at(-1)?.end ?? 0, words[0].start);
  let line = '';
  for (let id = 1; id <= words.length; id++) {
    const token = tokensByFirst.get(id) ?? words[id - 1];
    const items = id === 1 && index === 0 && before !== '' ? [`SpacesBefore=${escapeSpaces(before)}`] : [];
    id = tokensByFirst.get(id)?.last ?? id;
    const next: WordJson | undefined = words[id] ?? sentences[index + 1]?.words[0];
    const after = text.slice(words[id - 1].end, next?.start);
    if (after === '' && next) items.push('SpaceAfter=No');
    else if (after !== '' && after !== ' ') items.push(`SpacesAfter=${escapeSpaces(after)}`);
    if (!/(^|\|)Spaces?(After|Before)=/.test(token.misc ?? '')) {
      token.misc = [token.misc, ...items.sort()].filter(Boolean).join('|') || undefined;
    }
    line += token.form + (after === '' || id === words.length ? '' : ' ');
  }
  const given = sentence.comments ?? [];
  const lacks = (key: RegExp): boolean => !given.some((comment) => key.test(comment));
  const comments = [
    ...((index === 0 || /\n\s*\n/.test(before)) && lacks(/^# *new(par|doc)/) ? ['# newpar'] : []),
    ...(lacks(/^# *sent_id *=/) ? [`# sent_id = ${index + 1}`] : []),
    ...given,
    ...(lacks(/^# *text *=/) ? [`# text = ${line}`] : []),
  ];
  return { ...sentence, comments, words, multiwordTokens };
}
