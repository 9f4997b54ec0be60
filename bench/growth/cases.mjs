// Each case's `prepare` makes input of a size, and gives the work to be measured.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { inspect } from 'node:util';
import { compilePattern, documentFromConllu, documentFromJson, draw, evaluate, load, train } from '../../dist/index.js';
import { readOverrides } from '../../dist/node/files/lexicon-file.js';
import { readVectorRows } from '../../dist/training/vectors/vector-file.js';

export const CASES = {};

function add(name, size, prepare, { quadratic = false } = {}) {
  CASES[name] = { size, prepare, quadratic };
}

let loading;
/** A process runs one case, so it needs one parser. */
function parserOf(makeModel = () => 'en') {
  loading ??= Promise.resolve(makeModel()).then((model) => load(model, { precompute: 1000 }));
  return loading;
}

const filled = (unit, length) => unit.repeat(Math.ceil(length / unit.length));
const prose = (words) => 'The old heron caught a fish near our bridge . '.repeat(Math.ceil(words / 10));
const row = (id, form, head = '_', deprel = head === 0 ? 'root' : 'det') =>
  `${id}\t${form}\t_\tNOUN\t_\t_\t${head}\t${deprel}\t_\t_\n`;
const rows = (length, make) => Array.from({ length }, (_, i) => make(i + 1)).join('');
const HEADS = {
  deep: (id) => id - 1,
  flat: (id) => Math.min(id - 1, 1),
  // Each word of the second half hangs on its twin in the first, which takes a swap for nearly every pair.
  crossing: (id, length) => (id > length >> 1 ? id - (length >> 1) : id - 1),
};
const tree = (shape, length) =>
  `${rows(length, (id) => row(id, id > length >> 1 ? 'b' : 'a', HEADS[shape](id, length)))}\n`;

function fileOf(folder, size, content) {
  const path = join(folder, `input-${size}`);
  writeFileSync(path, content);
  return path;
}

function addStream(name, size, options, make) {
  add(name, size, async (length) => {
    const [parser, bytes] = [await parserOf(), Buffer.from(make(length))];
    const sink = () => new Writable({ write: (_chunk, _encoding, done) => done() });
    return () => pipeline(Readable.from([bytes]), parser.stream(options), sink());
  });
}

const DOCUMENTS = {
  text: (text) => text,
  lines: (text) => text,
  tokens: (text) => text,
  conllu: (text) =>
    text.replace(
      /(\S+) ?/g,
      (
        (id) => (_, form) =>
          row(++id, form)
      )(0),
    ),
  jsonl: (text) => JSON.stringify({ text }),
};
for (const [from, documentOf] of Object.entries(DOCUMENTS)) {
  for (const to of ['conllu', 'jsonl'])
    addStream(`long document, ${from} to ${to}`, 10_000, { from, to }, (words) => documentOf(prose(words)));
  addStream(`long token, ${from}`, 500_000, { from, to: 'jsonl' }, (length) => documentOf(filled('a', length)));
  addStream(`blank lines, ${from}`, 100_000, { from }, (length) => filled(' \n\n', length));
}
for (const to of ['tree', 'svg', 'html']) {
  addStream(`long document, text to ${to}`, 3000, { from: 'text', to }, prose);
  addStream(`long token, text to ${to}`, 100_000, { from: 'text', to }, (length) => filled('é', length));
}
addStream(
  'record of many fields',
  50_000,
  { from: 'jsonl', to: 'jsonl' },
  (length) => `{${rows(length, (id) => `"${id}x":[{}],`)}"text":"Hi."}`,
);
addStream('bad records, skipped', 3000, { from: 'conllu', onBadRecord() {} }, (length) =>
  `${row(2, 'a')}\n`.repeat(length),
);
addStream('line separators, format unknown', 8000, {}, (length) => filled('\u2028', length));
addStream(
  'many text comments',
  3000,
  { from: 'conllu', to: 'jsonl' },
  (length) => '# text = a b\n'.repeat(length) + row(`1-${length}`, 'a') + tree('deep', length),
);

/** A start, what is repeated, and an end. */
const REPEATED = {
  csv: { rows: ['id,text\n', '1,Hi.\n'], 'one cell': ['id,text\n1,"', 'a ""b""\n', '"'], columns: ['text\nHi.', ' ,'] },
  tsv: { 'stray quotes': ['id\ttext\n', '1\t"Hi.\n'] },
  json: { items: ['[', '"Hi.",', '""]'], wrapped: ['{"data":[', '{"text":"Hi."},', '{"text":""}]}'] },
  html: { nesting: ['', '<div><b>a'], hidden: ['<li hidden>', '<ul><li>a'], style: ['<p style="', '; ', '">a'] },
  markdown: {
    list: ['', '- a *b*\n'],
    table: ['|a|b|\n|-|-|\n', '|a|b|\n'],
    statement: ['export const a = [\n', '  1,\n\n'],
    'near statement': ['import ', 'a '],
    'near tag': ['<A ', 'a={'],
  },
  conllu: { 'own columns': ['# global.columns = FORM X\n', 'a\tb\n\n'] },
};
for (const [from, shapes] of Object.entries(REPEATED)) {
  for (const [name, [start, unit, end = '']] of Object.entries(shapes))
    addStream(`format ${from}, ${name}`, 30_000, { from, to: 'csv' }, (length) => start + filled(unit, length) + end);
}

const NASTY = {
  'full stops': '.',
  'mixed punctuation': '?!"(-)',
  'opening brackets': '(',
  'combining marks': '\u0301',
  'emoji joiners': '👩\u200d',
  flags: '🇳',
  'zero-width spaces': 'a\u200b',
  spaces: ' ',
  'domain-like': 'a.',
  'URL-like': 'http://a.b/(',
  'URL with closing brackets': ')',
  'mail-like': 'a@',
  hyphenated: 'a-',
  numbers: '1,',
  clitics: "n't",
  Chinese: '語言',
  'Hangul jamo': '\u1100',
};
for (const [name, unit] of Object.entries(NASTY)) {
  const text = (length) => `${unit === ')' ? 'http://a.org/' : 'a'}${filled(unit, length)}b`;
  add(`nasty string, ${name}`, 20_000, async (length) => {
    const [parser, input] = [await parserOf(), text(length)];
    return () => parser.parse(input).sentences;
  });
}
addStream('nasty file, no spaces', 200_000, { from: 'text' }, (length) => filled('e\u0301', length));
addStream('nasty file, closing quotes', 20_000, { from: 'text' }, (length) => `a。${filled('」', length)}`);

add('given tokens', 5000, async (length) => {
  const [parser, tokens] = [await parserOf(), prose(length).trim().split(' ')];
  return () => parser.parseTokens([tokens]).toJSON();
});

const TINY = { stages: ['parse'], epochs: 1, threads: 1 };
const SWAP = { ...TINY, system: 'swap', hidden: 16, embeddingScale: 0.2 };
add('SWAP, parsing crossing order', 10_000, async (length, folder) => {
  const data = rows(300, (i) => tree('crossing', 4 + 2 * (i % 12)));
  const parser = await parserOf(
    async () => (await train({ ...SWAP, epochs: 5, train: fileOf(folder, 0, data) })).model,
  );
  const input = tree('crossing', length);
  return () => parser.parse(input, { from: 'conllu' });
});
for (const system of ['swap', 'arc-standard']) {
  add(`${system}, training on crossing order`, 1000, (length, folder) => {
    const path = fileOf(folder, length, tree('crossing', length));
    return () => train({ ...SWAP, system, train: path });
  });
}
for (const kind of ['biaffine', 'labelling', 'pointer']) {
  const parse = (make) => async (size, folder) => {
    const options = { ...TINY, parser: kind, layers: 1, nodes: 32, train: fileOf(folder, 0, tree('crossing', 8)) };
    const [parser, input] = [await parserOf(async () => (await train(options)).model), make(size)];
    return () => parser.parse(input, { from: 'conllu' });
  };
  add(
    `${kind}, one sentence`,
    200,
    parse((length) => tree('deep', length)),
    { quadratic: true },
  );
  add(
    `${kind}, many sentences`,
    5,
    parse((count) => tree('deep', 200).repeat(count)),
  );
}

function addScoring(name, size, make, options) {
  const prepare = (length) => {
    const [gold, system] = make(length).map((text) => Buffer.from(text));
    return () => evaluate(gold, system).catch((error) => name.includes('differ') || Promise.reject(error));
  };
  add(`scorer, ${name}`, size, prepare, options);
}
const multiword = (length, form) => `${row(`1-${length}`, 'a')}${rows(length, (id) => row(id, form, id - 1))}\n`;
addScoring('long multiword token', 10_000, (length) => [multiword(length, 'x'), multiword(length, 'x')]);
addScoring('unlike multiword tokens', 409, (length) => [multiword(length, 'x'), multiword(length, 'y')], {
  quadratic: true,
});
addScoring('many unlike multiword tokens', 20, (count) => ['x', 'y'].map((form) => multiword(400, form).repeat(count)));
addScoring('texts that differ at the end', 10_000, (length) =>
  ['x', 'y'].map((form) => tree('deep', length) + row(1, form, 0)),
);
addScoring('long forms of one length', 100, (count) =>
  Array(2).fill(rows(count, (id) => `${row(1, String(id).padStart(17_000, 'a'), 0)}\n`)),
);

const PATTERNS = [
  { head: {}, child: { childOf: 'head' }, next: { justAfter: 'child', optional: true } },
  { top: {}, below: { descendantOf: 'top', form: 'c', absent: true }, root: { ancestorOf: 'top', head: 0 } },
  { first: { form: 'b' }, second: { after: 'first', form: 'a' } },
];
const SEMGREX = ['{}=a > ({}=b . {})', '{$}=a >> {word:b}=b !>> {word:c}'];
const VIEWS = {
  semgrex: (document) => SEMGREX.map((pattern) => compilePattern(pattern).findAll(document)),
  'enhanced edges': ({ sentences: [{ words }] }) => words.map((word) => word.headEdges),
  navigation: ({ sentences: [{ root, words, nounPhrases }] }) => [
    [root.phrase, nounPhrases, words.at(-1).ancestors, root.pathTo(words.at(-1))],
    words.map((word) => [word.parent, word.children]),
  ],
  conversion: (document) => [documentFromJson(JSON.parse(JSON.stringify(document))).toConllu(), inspect(document)],
  patterns: (document) => PATTERNS.map((pattern) => compilePattern(pattern).findAll(document)),
};
const onTree = (shape, view) => (length) => {
  const text = tree(shape, length);
  return () => view(documentFromConllu(text));
};
for (const shape of Object.keys(HEADS)) {
  addScoring(`${shape} tree`, 10_000, (length) => [tree(shape, length), tree(shape, length)]);
  for (const [name, view] of Object.entries(VIEWS)) add(`${shape} tree, ${name}`, 5000, onTree(shape, view));
  add(
    `${shape} tree, drawn as svg`,
    500,
    onTree(shape, (document) => draw(document, { to: 'svg' })),
  );
  add(`${shape} tree, drawn as text`, 500, onTree(shape, draw), { quadratic: true });
}
add('one long relation, drawn as text', 500, (length) => {
  const text = row(1, 'a', 0, 'r'.repeat(20 * length)) + rows(length - 1, (id) => row(id + 1, 'a', 1));
  return () => draw(documentFromConllu(text));
});

const spelled = (id) => (id * 7919).toString(36);
const LEXICONS = {
  'many forms': (id) => `${spelled(id)}s\t${spelled(id)}\tNOUN\n`,
  'one form': (id) => `a\t${spelled(id)}\tNOUN\n`,
};
for (const [name, line] of Object.entries(LEXICONS)) {
  add(`lexicon, ${name}`, 10_000, (length, folder) => {
    const [data, lexicon] = [fileOf(folder, 0, tree('deep', 4)), fileOf(folder, length, rows(length, line))];
    return () => train({ ...TINY, stages: ['tag'], train: data, lexicon });
  });
}
add('lexicon of own lemmas', 10_000, (length, folder) => {
  const path = fileOf(folder, length, rows(length, LEXICONS['many forms']));
  return async () => (await load('en', { precompute: 'none', lemmas: await readOverrides(path) })).parse('Hi.');
});

add('word vectors', 3000, (length, folder) => {
  const path = fileOf(
    folder,
    length,
    rows(length, (id) => `New York${id}${' -0.125'.repeat(50)}\n`),
  );
  return () => readVectorRows(path, () => {});
});
