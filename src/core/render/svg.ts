import type { Sentence } from '../document/sentence.js';
import { FeatherparseError } from '../errors.js';
import { type Arc, FONT_SIZE, layOut } from './arc-layout.js';
import { isRightToLeft } from './direction.js';
import { escapeMarkup, visibleLine } from './escape.js';
import { nodesOf } from './nodes.js';
import { emWidth, mayOverflow } from './text-width.js';

const MAX_SVG_BYTES = 64 << 20;

const LEVEL_HEIGHT = 22;
const CORNER = 6;
/** Baselines and edges, downwards from the feet of the arcs. */
const BELOW = { form: 22, tag: 44, edge: 56 } as const;
/** Baselines and edges, upwards from the highest level. */
const ABOVE = { rootLeg: 18, rootLabel: 24, edge: 44 } as const;
const COLOUR = { form: '#1f2328', tag: '#59636e', relation: '#0550ae', arc: '#6e7781' } as const;

/**
 * One `<svg>` element on one line. It is styled by attributes, which work wherever it is pasted. With `marksWords`, a
 * word's form, tag, arc, arrowhead and label each have its id as `data-word`.
 */
export function svgFigure(sentence: Sentence, { marksWords = false } = {}): string {
  const nodes = nodesOf(sentence);
  const { width, levels, wordXs, arcs, roots } = layOut(nodes);
  const isMirrored = isRightToLeft(sentence.text);
  const top = ABOVE.edge;
  const feet = top + levels * LEVEL_HEIGHT;
  const height = feet + BELOW.edge;
  const yOf = ({ level }: Arc): number => feet - level * LEVEL_HEIGHT;
  const place = (x: number): number => (isMirrored ? width - x : x);
  const markOf = (node: number): string => (marksWords ? ` data-word="${node + 1}"` : '');

  const lines = [
    ...arcs.map((arc) => arcPath(place(arc.headX), place(arc.dependentX), place(arc.labelX), arc, yOf(arc), feet)),
    ...roots.map(({ dependentX }) => `M${place(dependentX)} ${top - ABOVE.rootLeg}V${feet - 2}`),
  ];
  const ends = [...arcs, ...roots];
  const arrowheads = ends.map(({ dependentX }) => `M${place(dependentX)} ${feet}l-3.5-7h7z`);
  const pathsOf = (paths: readonly string[]): string =>
    paths.map((path, i) => `<path d="${path}"${markOf(ends[i].dependent)}/>`).join('');
  const relations = [
    ...arcs.map((arc) => ({ text: arc.label, x: place(arc.labelX), y: yOf(arc) + 4 })),
    ...roots.map(({ label, dependentX }) => ({ text: label, x: place(dependentX), y: top - ABOVE.rootLabel })),
  ].map((label, i) => ({ ...label, mark: markOf(ends[i].dependent) }));
  const wordRow = (kind: 'form' | 'tag'): string =>
    textGroup(
      kind,
      nodes.map((node, i) => ({ text: node[kind], x: place(wordXs[i]), y: feet + BELOW[kind], mark: markOf(i) })),
    );

  return [
    `<svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img"`,
    ` font-family="Helvetica, Arial, sans-serif" text-anchor="middle" direction="${isMirrored ? 'rtl' : 'ltr'}">`,
    `<title>${escapeMarkup(visibleLine(sentence.text))}</title>`,
    `<g class="arcs" fill="none" stroke="${COLOUR.arc}">${pathsOf(lines)}</g>`,
    marksWords
      ? `<g class="arrowheads" fill="${COLOUR.arc}">${pathsOf(arrowheads)}</g>`
      : `<path class="arrowheads" fill="${COLOUR.arc}" d="${arrowheads.join('')}"/>`,
    textGroup('relation', relations),
    wordRow('form'),
    wordRow('tag'),
    '</svg>\n',
  ].join('');
}

/** From the head to the dependent, with a gap for the label. */
function arcPath(from: number, to: number, labelX: number, { labelWidth }: Arc, y: number, feet: number): string {
  const way = Math.sign(to - from);
  const half = labelWidth === 0 ? 0 : way * (labelWidth / 2 + 2);
  const rise = `M${from} ${feet}V${y + CORNER}q0 ${-CORNER} ${way * CORNER} ${-CORNER}H${labelX - half}`;
  return `${rise}M${labelX + half} ${y}H${to - way * CORNER}q${way * CORNER} 0 ${way * CORNER} ${CORNER}V${feet - 2}`;
}

type Label = { text: string; x: number; y: number; mark: string };

function textGroup(kind: keyof typeof FONT_SIZE, labels: readonly Label[]): string {
  const size = FONT_SIZE[kind];
  const elements = labels.map(({ text, x, y, mark }) => {
    if (text === '') return '';
    const fit = mayOverflow(text)
      ? ` textLength="${Math.floor(emWidth(text) * size)}" lengthAdjust="spacingAndGlyphs"`
      : '';
    return `<text x="${x}" y="${y}"${fit}${mark}>${escapeMarkup(text)}</text>`;
  });
  return `<g class="${kind}s" font-size="${size}" fill="${COLOUR[kind]}">${elements.join('')}</g>`;
}

/** Puts figures under one another in one SVG file, whose first line needs the size of them all. */
export class SvgStack {
  private figures = '';
  private bytes = 0;

  add(part: Uint8Array): void {
    this.bytes += part.length;
    if (this.bytes > MAX_SVG_BYTES) {
      const reason = `the SVG would be larger than the limit of ${MAX_SVG_BYTES >> 20} MB; HTML has no limit`;
      throw new FeatherparseError('INVALID_DATA', reason);
    }
    this.figures += new TextDecoder().decode(part);
  }

  end(): string {
    let width = 1;
    let height = 0;
    const figures = this.figures.replace(
      /<svg width="(\d+)" height="(\d+)"/g,
      (_, ownWidth: string, ownHeight: string) => {
        const y = height;
        width = Math.max(width, Number(ownWidth));
        height += Number(ownHeight);
        return `<svg y="${y}" width="${ownWidth}" height="${ownHeight}"`;
      },
    );
    height ||= 1;
    return (
      `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">\n` +
      `<rect width="${width}" height="${height}" fill="#fff"/>\n${figures}</svg>\n`
    );
  }
}
