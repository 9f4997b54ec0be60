// An arc is two upright legs and a flat top that carries its label. Arcs over the same ground have different levels,
// and a label lies where no taller leg passes, so no label touches another label or another arc.
import type { Node } from './nodes.js';
import { emWidth } from './text-width.js';

export const FONT_SIZE = { form: 16, tag: 11, relation: 12 } as const;
const WORD_GAP = 12;
const LEG_GAP = 8;
/** Between a label and the legs beside it. */
const LABEL_MARGIN = 10;

export interface Arc {
  readonly label: string;
  /** An index into the nodes. */
  readonly dependent: number;
  /** From 1, nearest the words. */
  readonly level: number;
  readonly headX: number;
  readonly dependentX: number;
  readonly labelX: number;
  readonly labelWidth: number;
}

/** In pixels from the edge where the sentence starts. */
export interface Layout {
  readonly width: number;
  readonly levels: number;
  /** The middle of each word. */
  readonly wordXs: readonly number[];
  readonly arcs: readonly Arc[];
  /** Their legs rise above every level. */
  readonly roots: readonly Pick<Arc, 'label' | 'dependent' | 'dependentX'>[];
}

/** The words under an arc's ends, or twice the word under a root's leg. */
interface Span {
  readonly left: number;
  readonly right: number;
  readonly dependent: number;
  level: number;
}

/** The spans that end on a word. */
interface Fan {
  /** In the order of their legs, each with its place in that order. */
  readonly spans: Map<Span, number>;
  tallest: number;
}

/** A leg, by its word and its distance from that word's middle. */
interface Leg {
  readonly word: number;
  readonly offset: number;
}

/** The legs that a label lies between. */
interface Room {
  readonly from: Leg;
  readonly to: Leg;
  readonly labelWidth: number;
}

export function layOut(nodes: readonly Node[]): Layout {
  const spans = levelledSpans(nodes);
  const roots = nodes.flatMap(({ isRoot }, i) =>
    isRoot ? [{ left: i, right: i, dependent: i, level: Infinity }] : [],
  );
  const fans = fansOf(nodes.length, [...spans, ...roots]);
  const rooms = spans.map((span) => roomFor(span, fans, labelWidth(nodes[span.dependent])));
  const { wordXs, width } = placeWords(nodes, fans, rooms);
  const xOf = ({ word, offset }: Leg): number => wordXs[word] + offset;
  const arcs = spans.map((span, i) => ({
    label: nodes[span.dependent].relation,
    dependent: span.dependent,
    level: span.level,
    headX: xOf(legOf(fans, span.left + span.right - span.dependent, span)),
    dependentX: xOf(legOf(fans, span.dependent, span)),
    labelX: (xOf(rooms[i].from) + xOf(rooms[i].to)) / 2,
    labelWidth: rooms[i].labelWidth,
  }));
  return {
    width,
    levels: Math.max(0, ...spans.map(({ level }) => level)),
    wordXs,
    arcs,
    roots: roots.map((root) => ({
      label: nodes[root.dependent].relation,
      dependent: root.dependent,
      dependentX: xOf(legOf(fans, root.dependent, root)),
    })),
  };
}

function labelWidth({ relation }: Node): number {
  return Math.ceil(emWidth(relation) * FONT_SIZE.relation);
}

/** Shortest first, each just above those that it covers. */
function levelledSpans(nodes: readonly Node[]): Span[] {
  const spans = nodes.flatMap(({ parent }, i) =>
    parent === undefined ? [] : [{ left: Math.min(i, parent), right: Math.max(i, parent), dependent: i, level: 0 }],
  );
  spans.sort((a, b) => a.right - a.left - (b.right - b.left));
  const levelAfterWord = new Int32Array(nodes.length);
  for (const span of spans) {
    for (let word = span.left; word < span.right; word++) span.level = Math.max(span.level, levelAfterWord[word] + 1);
    levelAfterWord.fill(span.level, span.left, span.right);
  }
  return spans;
}

/** The tallest leg of each word is in the middle, so that none cross. */
function fansOf(length: number, spans: readonly Span[]): Fan[] {
  const fans = Array.from({ length }, (): Fan => ({ spans: new Map(), tallest: 0 }));
  const add = (fan: Fan, span: Span): void => {
    fan.spans.set(span, fan.spans.size);
    fan.tallest = Math.max(fan.tallest, span.level);
  };
  const rising = spans.toSorted((a, b) => a.level - b.level || 0);
  for (const span of rising) add(fans[span.right], span);
  for (const span of rising.reverse()) if (span.left < span.right) add(fans[span.left], span);
  return fans;
}

function legOf(fans: readonly Fan[], word: number, span: Span): Leg {
  const { spans } = fans[word];
  return { word, offset: ((spans.get(span) as number) - (spans.size - 1) / 2) * LEG_GAP };
}

/** From the dependent's leg to the first taller leg, or else to the head's. */
function roomFor(span: Span, fans: readonly Fan[], labelWidth: number): Room {
  const own = legOf(fans, span.dependent, span);
  const step = span.dependent === span.left ? 1 : -1;
  let word = span.dependent + step;
  while (fans[word].tallest < span.level) word += step;
  const { spans } = fans[word];
  const tall = spans.has(span) ? [span] : [...spans.keys()].filter(({ level }) => level >= span.level);
  const other = legOf(fans, word, tall[step > 0 ? 0 : tall.length - 1]);
  return step > 0 ? { from: own, to: other, labelWidth } : { from: other, to: own, labelWidth };
}

/** Each word as near the start as its neighbour and the labels allow. */
function placeWords(
  nodes: readonly Node[],
  fans: readonly Fan[],
  rooms: readonly Room[],
): Pick<Layout, 'wordXs' | 'width'> {
  const roomsByEnd = nodes.map((): Room[] => []);
  for (const room of rooms) roomsByEnd[room.to.word].push(room);
  const wordXs: number[] = [];
  let width = 0;
  for (const [i, node] of nodes.entries()) {
    const legs = fans[i].spans.size * LEG_GAP + (node.isRoot ? labelWidth(node) : 0);
    const half = Math.max(emWidth(node.form) * FONT_SIZE.form, emWidth(node.tag) * FONT_SIZE.tag, legs) / 2;
    const least = roomsByEnd[i].map(
      ({ from, to, labelWidth }) => wordXs[from.word] + from.offset + labelWidth + 2 * LABEL_MARGIN - to.offset,
    );
    wordXs.push(Math.ceil(Math.max(width + WORD_GAP + half, ...least)));
    width = Math.ceil(wordXs[i] + half);
  }
  return { wordXs, width: width + WORD_GAP };
}
