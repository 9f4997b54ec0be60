// Semgrex's relations, and the matcher's links that each stands for.
import { Column } from '../../batch/columns.js';
import type { Sentence } from '../../document/sentence.js';
import type { Link, NodeTest, Reach } from '../plan.js';
import { enhancedHeads } from './enhanced-heads.js';
import type { Scanner } from './scanner.js';
import { columnTest, nodeTest, PLAIN_LABEL, readValue, type Value } from './values.js';

type Way = 'up' | 'down';

/** From `least` to `most` arcs, of which the last has the label. */
interface Path {
  readonly ways: readonly Way[];
  readonly least: number;
  readonly most: number;
  readonly label?: Value;
}

/** How the node on the right of a symbol stands to the one on its left. */
export interface Relation {
  readonly path?: Path;
  readonly links?: readonly Link['relation'][];
}

const arc = (...ways: Way[]): Path => ({ ways, least: 1, most: 1 });
const chain = (way: Way): Path => ({ ways: [way], least: 1, most: Infinity });
const sisters: Reach = ({ words }, from) => words[from - 1].parent?.children.map(({ id }) => id) ?? [];

/** Each comes before those that it starts with. */
const SYMBOLS: Readonly<Record<string, Relation>> = {
  '>++': { path: arc('down'), links: ['after'] },
  '>--': { path: arc('down'), links: ['before'] },
  '<++': { path: arc('up'), links: ['after'] },
  '<--': { path: arc('up'), links: ['before'] },
  '>>': { path: chain('down') },
  '<<': { path: chain('up') },
  '<>': { path: arc('up', 'down') },
  '>': { path: arc('down') },
  '<': { path: arc('up') },
  '$++': { links: [sisters, 'after'] },
  '$--': { links: [sisters, 'before'] },
  '$+': { links: [sisters, 'justAfter'] },
  '$-': { links: [sisters, 'justBefore'] },
  '..': { links: ['after'] },
  '--': { links: ['before'] },
  '.': { links: ['justAfter'] },
  '-': { links: ['justBefore'] },
  '==': { links: [(_, from) => [from]] },
};

/** That of the first node after a colon. */
export const ANYWHERE: Relation = { links: [({ words }) => words.map(({ id }) => id)] };

export function readRelation(scanner: Scanner): Relation {
  const { at } = scanner;
  if (scanner.peek('@')) scanner.fail('the alignment relation "@" is not supported');
  const [least, most] =
    scanner
      .take(/\d+\s*,\s*\d+/y)
      ?.split(',')
      .map(Number) ?? [];
  const symbol = Object.keys(SYMBOLS).find((each) => scanner.take(each));
  if (!symbol) return scanner.fail(`expected a relation: ${Object.keys(SYMBOLS).toReversed().join(' ')}`);
  const { path, links } = SYMBOLS[symbol];
  if (least !== undefined && path?.most !== Infinity) scanner.fail('only >> and << take distances', at);
  if (least < 1 || most < least) scanner.fail('distances go from 1 up, with the lesser first', at);
  const label = !path || scanner.take('%') ? undefined : readValue(scanner, PLAIN_LABEL);
  if (scanner.peek(/[=~]/y)) scanner.fail('names of relations and edges are not supported; name the node, as in {}=x');
  return { links, path: path && { ...path, label, least: least ?? path.least, most: most ?? path.most } };
}

/** The links of a relation, and a test that its word must pass. It walks only where the matcher has no index. */
export function linksOf(
  { path, links = [] }: Relation,
  isEnhanced: boolean,
): { links: readonly Link['relation'][]; test?: NodeTest } {
  if (!path) return { links };
  const { ways, least, most, label } = path;
  if (isEnhanced && ways.length === 1 && most === 1)
    return { links: [ways[0] === 'up' ? enhancedHeads(label) : { inverse: enhancedHeads(label) }, ...links] };
  const isIndexed = !isEnhanced && ways.length === 1 && least === 1 && (most === 1 || most === Infinity);
  if (isIndexed && ways[0] === 'down') {
    const test = label && nodeTest(columnTest(Column.deprel, label));
    return { links: [most === 1 ? 'childOf' : 'descendantOf', ...links], test };
  }
  if (isIndexed && !label) return { links: [most === 1 ? 'parentOf' : 'ancestorOf', ...links] };
  if (isIndexed && label && most === 1) {
    const hasLabel = nodeTest(columnTest(Column.deprel, label));
    return { links: [(sentence, from) => (hasLabel(sentence, from) ? [sentence.heads[from - 1]] : []), ...links] };
  }
  return { links: [(sentence, from) => walk(sentence, from, path, isEnhanced), ...links] };
}

/** Breadth first. A graph may have cycles, so from the least distance on no word is left twice. */
function* walk({ words }: Sentence, from: number, path: Path, isEnhanced: boolean): Generator<number> {
  const [passed, given] = [new Set<number>(), new Set([from])];
  let level = [from];
  for (let distance = 1; distance <= Math.min(path.most, words.length) && level.length > 0; distance++) {
    const next: number[] = [];
    for (const [id, label] of level.flatMap((at) => path.ways.flatMap((way) => arcsAt(words, at, way, isEnhanced)))) {
      if (!passed.has(id)) next.push(id);
      passed.add(id);
      if (distance < path.least || given.has(id) || path.label?.accepts(label) === false) continue;
      given.add(id);
      yield id;
    }
    if (distance < path.least) passed.clear();
    level = next;
  }
}

/** The word at the other end of each, and its label. */
function arcsAt(words: Sentence['words'], at: number, way: Way, isEnhanced: boolean): [number, string][] {
  const word = words[at - 1];
  if (isEnhanced && way === 'down') return word.dependentEdges.map(({ dependent, label }) => [dependent.id, label]);
  if (isEnhanced) return word.headEdges.flatMap(({ head, label }) => (head ? [[head.id, label]] : []));
  if (way === 'down') return word.children.map(({ id, deprel }) => [id, deprel ?? '']);
  return word.head ? [[word.head, word.deprel ?? '']] : [];
}
