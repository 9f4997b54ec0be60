// The ways to show a sentence. In each, whatever stands for words has their ids in `data-word`.
import type { WordJson } from '../../src/core/document/json.js';
import type { Shown } from '../protocol.js';
import { create } from './dom.js';
import { featuresOf } from './words.js';

export const VIEWS = { arcs, table, conllu, json } satisfies Record<string, (sentence: Shown) => Node>;
export type View = keyof typeof VIEWS;

export const isView = (name = ''): name is View => Object.hasOwn(VIEWS, name);

export const idsOf = (part: Element): number[] => part.getAttribute('data-word')?.split(' ').map(Number) ?? [];

const COLUMNS: Record<string, (word: WordJson) => string | number | null> = {
  ID: ({ id }) => id,
  Form: ({ form }) => form,
  Lemma: ({ lemma }) => lemma,
  UPOS: ({ upos }) => upos,
  XPOS: ({ xpos }) => xpos,
  Head: ({ head }) => head,
  Relation: ({ deprel }) => deprel,
  Features: (word) => featuresOf(word).join('  '),
};

/** The only markup that the page takes from a string. `svgFigure` has escaped the text in it. */
function arcs({ svg }: Shown): Node {
  const template = create('template');
  template.innerHTML = svg;
  // As a tooltip it would cover the words.
  const title = template.content.querySelector('title');
  title?.parentElement?.setAttribute('aria-label', title.textContent);
  title?.remove();
  return template.content;
}

function table({ json: { words } }: Shown): Node {
  const headings = Object.keys(COLUMNS).map((name) => create('th', { scope: 'col' }, name));
  const rows = words.map((word) => {
    const cells = Object.values(COLUMNS).map((cell) => create('td', {}, create('bdi', {}, String(cell(word) ?? ''))));
    return create('tr', { 'data-word': word.id }, cells);
  });
  return create('table', {}, [create('thead', {}, create('tr', {}, headings)), create('tbody', {}, rows)]);
}

/** Each cell is a box of its own, which lines up the columns and keeps right-to-left words from changing their order. */
function conllu({ conllu: text }: Shown): Node {
  const lines = text.trimEnd().split('\n');
  const rows = lines.map((line) => {
    if (line.startsWith('#')) return create('tr', {}, create('td', { colspan: 10, class: 'comment' }, line));
    const cells = line.split('\t');
    const own = cells.map((cell) => create('td', {}, cell));
    return create('tr', /^\d+$/.test(cells[0]) ? { 'data-word': cells[0] } : {}, own);
  });
  return create('table', { class: 'code', role: 'presentation' }, create('tbody', {}, rows));
}

function json({ json: { words, ...fields } }: Shown): Node {
  const line = (text: string, attributes = {}): Node =>
    create(
      'div',
      attributes,
      text.split(/("(?:[^"\\]|\\.)*":?)/).map((part, i) => {
        if (i % 2 === 0) return part.replaceAll(',', ', ');
        return part.endsWith(':')
          ? create('span', { class: 'key' }, `${part} `)
          : create('bdi', { class: 'string' }, part);
      }),
    );
  return create('div', { class: 'code' }, [
    line('{'),
    ...Object.entries(fields).map(([name, value]) => line(`  "${name}":${JSON.stringify(value)},`)),
    line('  "words":['),
    ...words.map((word) =>
      line(`    ${JSON.stringify(word)}${word.id < words.length ? ',' : ''}`, { 'data-word': word.id }),
    ),
    line('  ]'),
    line('}'),
  ]);
}

/** The sentence's text. The words of a multiword token may share one span. */
export function caption({ json: { text, start, words }, names }: Shown): (Node | string)[] {
  let at = 0;
  return [...Map.groupBy(words, (word) => word.start).values()].flatMap((sharing) => {
    const [from, to] = [sharing[0].start - start, sharing[0].end - start];
    const space = text.slice(at, from);
    at = to;
    const named = sharing.flatMap(({ id }) => names[id] ?? []).join(', ');
    const attributes = { 'data-word': sharing.map(({ id }) => id).join(' '), ...(named && { 'data-names': named }) };
    return [space, create(named ? 'mark' : 'span', attributes, text.slice(from, to))];
  });
}

/** Puts a box behind each word of the drawings, to point at and to colour. They must be in the page, to be measured. */
export function addWordBoxes(figures: readonly Element[]): void {
  const measured = figures
    .flatMap((figure) => [...figure.querySelectorAll('svg')])
    .map((svg) => {
      const tags = [...svg.querySelectorAll<SVGTextElement>('.tags text')];
      const tagWidths = new Map(tags.map((tag) => [tag.dataset.word, tag.getBBox().width]));
      const boxes = [...svg.querySelectorAll<SVGTextElement>('.forms text')].map((form) => {
        const width = Math.max(form.getBBox().width, tagWidths.get(form.dataset.word) ?? 0) + 10;
        const [x, y] = ['x', 'y'].map((name) => Number(form.getAttribute(name)));
        return { 'data-word': form.dataset.word, x: x - width / 2, y: y - 19, width, height: 48, rx: 6 };
      });
      return { svg, boxes };
    });
  for (const { svg, boxes } of measured) {
    for (const box of boxes) {
      const rect = document.createElementNS('http://www.w3.org/2000/svg', 'rect');
      for (const [name, value] of Object.entries(box)) rect.setAttribute(name, String(value));
      svg.prepend(rect);
    }
  }
}
