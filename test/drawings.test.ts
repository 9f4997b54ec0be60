// The trees here are invented and model-labelled.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import fc from 'fast-check';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium } from '../scripts/chromium.mjs';
import { SvgStack } from '../src/core/render/svg.js';
import { documentFromConllu, draw, load } from '../src/index.js';
import { run, scratchFolder } from './support/cli.js';
import { conllu, RICH, refusal } from './support/conllu.js';
import { randomHeads, tree, withHeads } from './support/shapes.js';

const CROSSING = tree(
  'A/DET/2/det hearing/NOUN/4/nsubj:pass is/AUX/4/aux:pass set/VERB/0/root on/ADP/6/case it/PRON/2/nmod today/NOUN/4/obl:unmarked',
);
const HEBREW = tree('Node/PROPN/2/nsubj קורא/VERB/0/root ספרים/NOUN/2/obj ישנים/ADJ/3/amod ./PUNCT/2/punct');
const HOSTILE = conllu(
  '1 <script>alert(1)</script> _ <b> _ _ 0 "root"',
  '2 &amp;]]><svg·width="9"·height="9" _ \u001b[2J _ _ 1 \u0000\u009b',
  '3 \u202eabc\ufffe\uffff _ X _ _ 1 <!--',
);
const FORMS = [
  ...['i', '.', 'WWWWWWWW', 'mmmmmmmm', 'Donaudampfschifffahrtsgesellschaftskapitän', 'ЖЮЩШМЫ', 'người'],
  ...['自然言語処理', '구문분석기', 'المستشفيات', 'ספרים', 'विश्वविद्यालय', 'பல்கலைக்கழகம்', 'มหาวิทยาลัย', '🦩❤️👩‍👩‍👧', '﷽'],
];
const LABELS = ['cc', 'nsubj:pass', 'compound:a-very-long-subtype', '主語', 'NOM'];
const AWKWARD = fc
  .sample(fc.tuple(randomHeads(16), fc.infiniteStream(fc.nat()), fc.constantFrom(2, FORMS.length)), 24)
  .map(([heads, draws, kinds]) => {
    const pick = (items: string[]): string => items[(draws.next().value ?? 0) % items.length];
    return tree(
      heads.map((head) => [pick(FORMS.slice(0, kinds)), pick(['X', 'PROPN']), head, pick(LABELS)].join('/')).join(' '),
    );
  })
  .join('');

describe('text trees', () => {
  test('show crossing arcs, and keep their columns', () => {
    expect(draw(documentFromConllu(CROSSING + tree('猫/名詞/2/nsubj 寝る/VERB/0/root')))).toMatchInlineSnapshot(`
      "# A hearing is set on it today
          ┌─── det           DET   A
        ┌─┼─── nsubj:pass    NOUN  hearing
        ├─│─── aux:pass      AUX   is
      ──┼─│─── root          VERB  set
        │ │ ┌─ case          ADP   on
        │ └─┴─ nmod          PRON  it
        └───── obl:unmarked  NOUN  today

      # 猫 寝る
        ┌─ nsubj  名詞  猫
      ──┴─ root   VERB  寝る

      "
    `);
  });

  test.each([
    ...['👩‍👩‍👧', '👍🏽', '❤️', '🇧🇷', '1️⃣', '🏳️‍🌈', '🫠', '名', '한'.normalize('NFD')].map((tag) => [tag, 2] as const),
    ...['❤', 'e\u0301', 'ที่', 'ｱ'].map((tag) => [tag, 1] as const),
  ])('give %s a width of %i', (tag, width) => {
    const [, row] = draw(documentFromConllu(tree(`a/${tag}/0/root b/NOUN/1/dep`))).split('\n');
    expect(row).toBe(`──┬─ root  ${tag}${' '.repeat(6 - width)}a`);
  });

  test("each word's line starts at its head's bar", () => {
    fc.assert(
      fc.property(randomHeads(14), (heads) => {
        const rows = draw(documentFromConllu(withHeads(heads)))
          .split('\n')
          .slice(1, -2);
        const read = rows.map((row, i) => {
          const column = row.search(/[┌├└]/);
          const step = (way: number): number => {
            let at = i;
            while ((way < 0 ? /[│├└]/ : /[│├┌]/).test(rows[at][column])) at += way;
            return /[┬┼┴]/.test(rows[at][column]) ? at + 1 : 0;
          };
          return column < 0 ? 0 : step(-1) + step(1);
        });
        expect(read).toEqual(heads);
      }),
    );
  });

  test('cannot steer a terminal', () => {
    const text = draw(documentFromConllu(HOSTILE));
    expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    expect(text).toContain('\\u001b[2J');
  });
});

test.each([
  ['Arabic', 'قرأ/VERB/0/root الولد/NOUN/1/nsubj كتابا/NOUN/1/obj', 'rtl'],
  ['Chinese', '我/PRON/2/nsubj 喜欢/VERB/0/root 图书馆/NOUN/2/obj', 'ltr'],
])('%s runs its own way in pictures, and in a straight column in text', (_, words, direction) => {
  const document = documentFromConllu(tree(words));
  const forms = document.sentences[0].words.map(({ form }) => form);
  const rows = draw(document).split('\n').slice(1, 4);
  expect(rows.map((row) => row.slice(rows[0].indexOf(forms[0])))).toEqual(forms);
  for (const to of ['svg', 'html'] as const) {
    const picture = draw(document, { to });
    const xs = forms.map((form) => Number(new RegExp(`<text x="([\\d.]+)"[^>]*>${form}<`).exec(picture)?.[1]));
    expect(xs.slice(1).map((x, i) => (x < xs[i] ? 'rtl' : x > xs[i] && 'ltr'))).toEqual([direction, direction]);
    expect(picture).toContain(`direction="${direction}"`);
  }
});

test('words without heads, and several roots, are drawn', () => {
  const document = documentFromConllu(conllu('1 a', '2 b _ _ _ _ 1', '3 c _ _ _ _ 0', '4 d _ _ _ _ 0'));
  expect(draw(document)).toBe('# a b c d\n  ┬─ a\n  └─ b\n──── c\n──── d\n\n');
  expect(draw(document, { to: 'svg' }).match(/<path d="[^"N]+"/g)).toHaveLength(3);
});

test('one long relation does not widen every row', () => {
  const rows = draw(documentFromConllu(conllu(`1 a _ _ _ _ 0 ${'r'.repeat(1000)}`, '2 b _ _ _ _ 1 dep'))).split('\n');
  expect(rows[2]).toBe(`  └─ ${'dep'.padEnd(82)}b`);
});

test('show spells out the control characters of a bad record', () => {
  const { stderr } = run(['show'], { input: '{"text":"","sentences":[]}\n\u001b[2J\n' });
  expect([stderr.includes('\\u001b[2J'), stderr.includes('\u001b')]).toEqual([true, false]);
});

test('limits and misuse are refused', async () => {
  const long = (length: number) => documentFromConllu(withHeads(Array.from({ length }, (_, i) => i)));
  expect(draw(long(5000), { to: 'svg' })).toContain('>w5000<');
  expect((await refusal(() => draw(long(5001)))).message).toMatch(/^line 1: .* at most 5000/);
  expect((await refusal(() => new SvgStack().add(Buffer.alloc(65 << 20)))).message).toContain('limit of 64 MB');
  expect((await refusal(() => draw(long(1), { to: 'png' as never }))).code).toBe('INVALID_ARGUMENT');
  expect((await refusal(() => draw('text' as never))).code).toBe('INVALID_ARGUMENT');
});

describe('commands', () => {
  test.each(['tree', 'svg', 'html'] as const)('show --to %s makes one drawing of many batches and files', (to) => {
    const file = join(scratchFolder(), 'trees.jsonl');
    writeFileSync(file, `${JSON.stringify(documentFromConllu(RICH))}\n\n`);
    const input = CROSSING.repeat(400);
    const { stdout, status } = run(['show', '-', file, '--to', to], { input });
    expect([status, stdout === draw(documentFromConllu(input + RICH), { to })]).toEqual([0, true]);
  });

  test.each(['tree', 'svg', 'html'] as const)('parse --to %s draws as the API does', async (to) => {
    const input = 'The cat sat. The dog barked.\n\nBirds sing.\n';
    const expected = draw((await load('en', { precompute: 'none' })).parse(input), { to });
    const threads = to === 'tree' ? '1' : '2';
    expect(run(['parse', '--precompute', 'none', '--threads', threads, '--to', to], { input }).stdout).toBe(expected);
  });

  test('show takes the field names that parse took', () => {
    const fields = ['--text-field', 'body', '--output-field', 'trees'];
    const input = '{"text":"A title that is not parsed","body":"Birds sing."}\n';
    const parsed = run(['parse', '--to', 'jsonl', ...fields], { input }).stdout;
    expect(run(['show', ...fields], { input: parsed }).stdout).toBe(
      run(['parse', '--to', 'tree', ...fields], { input }).stdout,
    );
  });

  test.each([
    [withHeads([0, 3, 2]), 'line 2: the heads form a cycle'],
    ['\n{"text":"unparsed"}\n', 'line 2: cannot read the trees of this record: the record has no field "sentences"'],
    ['{"text":"a","sentences":1}', 'line 1: cannot read the trees of this record: document.sentences must be'],
    ['Plain text.\n', 'line 1: expected 10 columns'],
  ])('show refuses %j', (input, message) => {
    expect(run(['show'], { input })).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  });

  test("the manual's picture is up to date", () => {
    const picture = draw(documentFromConllu(readFileSync('docs/images/tree.conllu', 'utf8')), { to: 'svg' });
    expect(readFileSync('docs/images/tree.svg', 'utf8')).toBe(picture);
  });
});

/** Runs in the page: texts that touch another text or an arc, or leave their figure. */
function collisions(): string[] {
  const touch = (a: DOMRect, b: DOMRect): boolean =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const texts = [...document.querySelectorAll('text')].map((text) => ({ text, box: text.getBoundingClientRect() }));
  return texts.flatMap(({ text, box }, i) => {
    const figure = text.closest('svg') as SVGSVGElement;
    const { x, y, width, height } = text.getBBox();
    const middleRow = Array.from({ length: width }, (_, k) => new DOMPoint(x + k, y + height / 2));
    const arcs = text.closest('.relations') ? [...figure.querySelectorAll<SVGPathElement>('.arcs path')] : [];
    const frame = figure.viewBox.baseVal;
    return [
      ...texts.slice(0, i).flatMap((other) => (touch(box, other.box) ? `touches ${other.text.textContent}` : [])),
      ...(arcs.some((arc) => middleRow.some((point) => arc.isPointInStroke(point))) ? ['is crossed'] : []),
      ...(x < 0 || y < 0 || x + width > frame.width || y + height > frame.height ? ['is cut off'] : []),
    ].map((fault) => `${text.textContent} ${fault}`);
  });
}

describe.skipIf(!chromiumPath && !process.env.CI)('in a browser', () => {
  let browser: Browser;
  let page: Page;
  beforeAll(async () => {
    browser = await launchChromium();
    page = await browser.newPage({ offline: true });
  });
  afterAll(() => browser?.close());

  async function open(text: string, to: 'svg' | 'html'): Promise<Page> {
    const file = join(scratchFolder(), `trees.${to}`);
    writeFileSync(file, draw(documentFromConllu(text), { to }));
    await page.goto(pathToFileURL(file).href);
    return page;
  }

  test.each(['svg', 'html'] as const)('no label touches another, or an arc, in %s', async (to) => {
    const text = CROSSING + HEBREW + HOSTILE + AWKWARD;
    const page = await open(text, to);
    expect(await page.locator('text').count()).toBe(3 * (text.match(/^\d/gm)?.length ?? 0));
    expect(await page.evaluate(collisions)).toEqual([]);
  });

  test.each(['svg', 'html'] as const)('words stay text in %s', async (to) => {
    const page = await open(HOSTILE, to);
    expect(await page.locator('script, b, parsererror').count()).toBe(0);
    expect(await page.locator('.forms text').allTextContents()).toEqual([
      '<script>alert(1)</script>',
      '&amp;]]><svg width="9" height="9"',
      '\\u202eabc\\ufffe\\uffff',
    ]);
  });

  test('a right-to-left sentence starts at the right', async () => {
    const page = await open(HEBREW, 'svg');
    const lefts = await page
      .locator('.forms text')
      .evaluateAll((texts) => texts.map((text) => text.getBoundingClientRect().left));
    expect([lefts.length, lefts]).toEqual([5, lefts.toSorted((a, b) => b - a)]);
  });

  test('an SVG of no sentences is well formed', async () => {
    const page = await open('', 'svg');
    expect(await page.locator('*').evaluateAll((all) => all.map(({ tagName }) => tagName))).toEqual(['svg', 'rect']);
  });
});
