import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Paragraph } from '../src/core/batch/passage.js';
import { locatorOf } from '../src/core/batch/source.js';
import { HtmlReader } from '../src/core/readers/html.js';
import { MarkdownReader } from '../src/core/readers/markdown.js';
import { readInSlices } from './support/formats.js';

const markdown = (text: string, length?: number) => readInSlices(new MarkdownReader(), text, length);
const html = (text: string, length?: number) => readInSlices(new HtmlReader(), text, length);

/** With «» around each part that must be one token. */
function shown({ text, wholes = [] }: Paragraph): string {
  return wholes.reduceRight((all, at, i) => all.slice(0, at) + '«»'[i % 2] + all.slice(at), text);
}

const MARKDOWN: [string, string[]][] = [
  ['---\ntitle: No\n---\n# One #\nTwo\nlines  \nthree\n\nFour\n====', ['One', 'Two lines\nthree', 'Four']],
  ['+++\na = 1\n+++\n\nYes', ['Yes']],
  ['---\n\nNo front matter\n\n---\n', ['No front matter']],
  ['A **b*c*** ~~d~~ \\*e\\* &amp; caf&eacute; &nope; snake_case_name', ['A bc d *e* & café &nope; snake_case_name']],
  ['Run `npm  run\nbuild`, or ``a ` b``.', ['Run «npm run build», or «a ` b».']],
  ['[a *b*](u "t") [c][d] [sic] ![no](u) <https://e.org>\n\n[d]: u', ['a b c [sic] https://e.org']],
  ['```js\nno\n\nno\n```\n\n    no\n\n$$\nx\n$$\n\n<!-- no\n\nno -->\n\n***\nYes', ['Yes']],
  ['- a\n- [x] b\n\n  c\n  1. d\n\n> e\nf `g\n> h`', ['a', 'b', 'c', 'd', 'e f «g h»']],
  ['| a | b \\| c |  \n|---|:-:|  \n| d | `e` |', ['a', 'b | c', 'd', '«e»']],
  ['> [!NOTE]\n> See[^1] this.\n\n[^1]: A note.', ['See this.', 'A note.']],
  ['> <div>a\n> <b>b</b></div>\n\n<script>\nno\n</script>\n\nc <kbd>d e</kbd><br>f', ['a b', 'c «d e»\nf']],
  [`${'*'.repeat(16)}a${'*'.repeat(16)} *b*`, [`${'*'.repeat(16)}a${'*'.repeat(16)} b`]],
  ['| `a \\| b` | *`\\|`* |\n|-|-|\n\n`c \\| d`', ['«a | b»', '«|»', '«c \\| d»']],
  ['[the [*old*] b[1]](u) [![no](u)](v) a[i][j] [1][2] [c][1]', ['the [old] b[1] a[i][j] [1][2] c']],
  ['A[^1][^2].\n[^1]: Word\n[^2]: Two\nwords.\n\n    More.\n\nEnd', ['A.', 'Word', 'Two words.', 'More.', 'End']],
  ['::: tip\nOne\n:::\n!!! note "No"\n    Two\n\n    Three\n\n{% include no %}', ['One', 'Two', 'Three']],
  ['---\n\ntitle: No\n---\n## One {#no}\nTwo:\n$$\nx\n$$\nThree', ['One', 'Two:', 'Three']],
  ['$$ x\ny\n$$\nOne\n\n$$\nTwo\n\nThree', ['One', '$$ Two', 'Three']],
  ["import A, { b } from \"./a\";\nimport * as c from 'c'\nimport './d.css'\nOne", ['One']],
  ['import {\n  A,\n} from "a"\nexport const b = (\n  <p>no\n\n  no</p>\n);\n\n  One', ['One']],
  [
    'import taxes from China\n\nexport default settings too',
    ['import taxes from China', 'export default settings too'],
  ],
  ['{/* no */}\n<Tabs of={["no", "no"]}>\nOne\n</Tabs>', ['One']],
  ['<div hidden>\n\nNo `no`\n\n</div>\n\nOne <b hidden>no\n\nTwo', ['One', 'Two']],
  ['The <title> tag\n\nstays shut', ['The', 'stays shut']],
];

const HTML: [string, string[]][] = [
  ['<!doctype html><head><title>No</title><style>p{}</style><h1>One</h1>Two<P>th<B>re</B>e', ['One', 'Two', 'three']],
  ['<script>if (a<b) x("<p>")</script><pre>no</pre><svg><svg/><text>no</text></svg><!-- no -->Yes', ['Yes']],
  ['<p title="a > b">Caf&eacute; &amp;\n   &#x1F9A9;&nbsp;x &copy 1 < 2 &fjlig;</p>', ['Café & 🦩\u00a0x © 1 < 2 fj']],
  ['<ruby>a<rp>(<rt>no</rt></ruby> <ruby>b<rt>no</ruby></br>c<datalist><option>no</datalist>', ['a b\nc']],
  ['a <b HIDDEN>no <b>no</b> no</b>b<div hidden=""><div>no</div></p>no</div>c', ['a b', 'c']],
  ['<p style="top: 0; Display : none">no</p><p style="x-display:none" title=hidden aria-hidden>a', ['a']],
  ['<p hidden>no<p>a <i hidden>no</p>b<ul><li hidden>no<ol><li>no</ol><li>c<li hidden>no</ul>d', ['a', 'b', 'c', 'd']],
  ['<table><tr hidden><td>no<td>no<tr><td hidden><table><td>no</table>no<td>a</table>', ['a']],
  ['<body hidden><input hidden>a<p hidden=until-found>b</p><div hidden id="S:0">c</div>', ['a', 'b', 'c']],
  ['<ul><li>a<li>b</ul><table><tr><td>c<td>&nbsp;<td>d</table>', ['a', 'b', 'c', 'd']],
  ['a<br>b<br/> <br>c <code>d\n <i>e</i></code>.<p><code>open</p>shut', ['a\nb', 'c «d e».', '«open»', 'shut']],
];

describe.each([
  ['Markdown', markdown, MARKDOWN],
  ['HTML', html, HTML],
] as const)('%s', (_, read, cases) => {
  test.each(cases)('gives the prose of %j, with any line ends', (text, paragraphs) => {
    for (const end of ['\n', '\r\n', '\r']) expect(read(text.replaceAll('\n', end)).map(shown)).toEqual(paragraphs);
  });

  test('traces each word to its place, wherever the slices end', () => {
    const parts = cases.flatMap(([text]) => text.split(/(?<=\s)/));
    const texts = fc.array(fc.constantFrom(...parts, '\r\n', '\r', '\n\n'), { maxLength: 60, size: 'max' });
    const placed = (paragraph: Paragraph) => {
      const locate = locatorOf({ source: paragraph, runs: paragraph.runs }, paragraph.text);
      return Array.from(paragraph.text.matchAll(/\d|[A-EG-Za-eg-ik-z]/g), ({ index, 0: letter }) => ({
        letter,
        ...locate?.(index, index + 1),
      }));
    };
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 40 }), (some, length) => {
        const text = some.join('');
        const [whole, sliced] = [read(text), read(text, length)];
        expect(sliced.map(shown)).toEqual(whole.map(shown));
        const letters = sliced.flatMap(placed);
        expect(letters.map(({ start, end }) => text.slice(start, end))).toEqual(letters.map(({ letter }) => letter));
        const lines = text.split(/\r\n?|\n/);
        expect(letters.filter(({ letter, line = 0, column = 0 }) => lines[line - 1][column - 1] !== letter)).toEqual(
          [],
        );
      }),
      { numRuns: 300 },
    );
  });
});

test('a word that ends with an entity covers all of it', () => {
  const [paragraph] = html('<p>\n A caf&eacute; b');
  const position = locatorOf({ source: paragraph, runs: paragraph.runs }, paragraph.text)?.(2, 6);
  expect(position).toEqual({ line: 2, column: 4, start: 7, end: 18 });
});

test('a long list is not held whole', () => {
  expect(new MarkdownReader().push('- a\n- b\n- c\n', false).map(shown)).toEqual(['a', 'b']);
});

test.each([
  ['marks', `a\n\n${'a_ '.repeat(10_001)}`, /line 3: .* limit of 10000 marks/],
  ['nesting', `a\n\n${'> '.repeat(1001)}a`, /line 3: .* limit of 1000 levels/],
  ['a block', `a\n\n~~~\n${'a'.repeat(4 << 20)}`, /line 3: a block is longer than the limit of 4 M/],
])('Markdown has a limit on %s', (_, text, message) => {
  expect(() => markdown(text, 1 << 20)).toThrow(message);
});

test('HTML has a limit on a comment and on a paragraph', () => {
  expect(() => html(`\n<!--${'a'.repeat(18 << 20)}`, 1 << 20)).toThrow(/line 2: a tag or comment is longer/);
  expect(() => html(`\n<p>${'a'.repeat(17 << 20)}`, 1 << 20)).toThrow(/line 2: a paragraph is longer/);
});
