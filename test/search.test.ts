// The trees here are invented and model-labelled.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { textBatch } from '../src/core/batch/passage.js';
import { documentOf } from '../src/core/document/document.js';
import { Engine } from '../src/core/parser/engine.js';
import { documentFromConllu } from '../src/index.js';
import { openModel } from '../src/node/models.js';
import { CLI, run, scratchFolder } from './support/cli.js';
import { collect, sentences } from './support/prose.js';
import { tree } from './support/shapes.js';

const CLAUSE = '{}=verb >nsubj {}=who';
const folder = scratchFolder();
const search = (args: string[], input?: string) => run(['search', ...args], { input });
const rowsOf = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

test('a folder of every kind of input gives each match with its place', () => {
  mkdirSync(join(folder, 'all'));
  // No model would give these trees, so they must have been kept.
  const odd = tree('sat/NOUN/2/nsubj cat/VERB/0/root');
  const bare = '1\tWe\t_\t_\t_\t_\t_\t_\t_\t_\n2\twon\t_\t_\t_\t_\t_\t_\t_\t_\n\n';
  const paths = [
    file('all/a.txt', 'Good morning.\n\nHello there!\nThe dog barked.\n'),
    file('all/b.conllu', odd + bare),
    file('all/c.jsonl', `{"text":"We won.","sentences":1}\n${JSON.stringify(documentFromConllu(odd))}\n`),
    file('all/d.csv', 'id,text\n7,Hello.\n8,She left.\n'),
    file('all/e.html', '<p>Hello.</p>\n<p>They <b>laughed</b>.</p>\n'),
  ];
  expect(search([CLAUSE, join(folder, 'all')]).stdout.split('\n')).toEqual([
    `${paths[0]}:4: The dog barked.\tverb=barked who=dog`,
    `${paths[1]}:1: sat cat\tverb=cat who=sat`,
    `${paths[1]}:4: We won\tverb=won who=We`,
    `${paths[2]}:1: We won.\tverb=won who=We`,
    `${paths[2]}:2: sat cat\tverb=cat who=sat`,
    `${paths[3]}:3: She left.\tverb=left who=She`,
    `${paths[4]}:2: They laughed.\tverb=laughed who=They`,
    '',
  ]);
});

const TREES =
  tree('The/DET/2/det cat/NOUN/3/nsubj/Number=Sing sat/VERB/0/root') +
  tree('=1+1/X/2/nsubj <b>\x1b[2J/VERB/0/root') +
  tree('Hello/INTJ/0/root') +
  tree('Cat/NOUN/2/nsubj ran/VERB/0/root');

test('each format, and users’ text stays text', () => {
  const to = (format: string, ...more: string[]) =>
    search([`${CLAUSE} ?>obj {}=what`, '--to', format, ...more], TREES).stdout;
  const [first] = rowsOf(to('jsonl'));
  expect(first).toMatchObject({ source: { line: 1 }, sentence: 'The cat sat' });
  expect(Object.keys(first.nodes)).toEqual(['verb', 'who']);
  expect(first.nodes.who).toMatchObject({
    id: 2,
    form: 'cat',
    lemma: 'cat',
    phrase: 'The cat',
    start: 4,
    end: 7,
    feats: { Number: 'Sing' },
  });
  const csv = to('csv').split('\n');
  expect(csv.slice(0, 2)).toEqual([
    'file,line,sentence,verb.form,verb.lemma,verb.phrase,who.form,who.lemma,who.phrase,what.form,what.lemma,what.phrase',
    '-,1,The cat sat,sat,sat,The cat sat,cat,cat,The cat,,,',
  ]);
  expect(csv[2]).not.toContain(',=');
  expect(to('text')).toContain('-:5: =1+1 <b>\\u001b[2J\t');
  const html = to('html');
  expect(html).toContain('The <mark title="who">cat</mark> <mark title="verb">sat</mark>');
  expect([html.match(/<figure /g)?.length, html.includes('<b>'), html.endsWith('</html>\n')]).toEqual([3, false, true]);
  expect(documentFromConllu(to('conllu', '--max', '2')).sentences.map(({ words }) => words.length)).toEqual([3, 2]);
  expect(to('text', '--count-by', 'who.lemma')).toBe('2\tcat\n1\t=1+1\n');
  expect(to('csv', '--count-by', 'who.upos,what.form')).toBe('who.upos,what.form,count\nNOUN,,2\nX,,1\n');
});

test('a terminal gets colour, and no control characters of the input', () => {
  const trees = file('terminal.conllu', TREES);
  const pretence = file('terminal.cjs', "require('node:tty').isatty = (descriptor) => descriptor === 1;");
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(pretence)}`, NO_COLOR: '', TERM: 'xterm' };
  const shown = (...args: string[]): string => run([...args, trees], { env }).stdout;
  expect(shown('search', '{$}')).toContain('=1+1 \x1b[1;31m<b>\\u001b[2J\x1b[m\t');
  expect(shown('search', '{$}', '--to', 'csv')).toContain('=1+1 <b>\\u001b[2J,');
  expect(shown('show', '--to', 'conllu')).toBe(TREES.replaceAll('\x1b', '\\u001b'));
  expect(shown('parse', '--to', 'tsv')).toContain('\t<b>\\u001b[2J\t');
});

test('a column named sentences is searched as text', () => {
  const { stdout } = search([CLAUSE, '--text-field', 'sentences'], 'id,sentences\n1,Birds sing.\n');
  expect(stdout).toBe('-:2: Birds sing.\tverb=sing who=Birds\n');
});

test('no match is no failure, but bad usage and bad data are', () => {
  expect(search(['{lemma:zebra}'], 'Hello.')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: 'featherparse: no match\n',
  });
  const trees = file('trees.conllu', TREES);
  const refusals = [
    [['{lema:go}'], '\n  {lema:go}\n   ^\n'],
    [[CLAUSE, '--count-by', 'x.lemma'], 'verb, who'],
    [[CLAUSE, '--count-by', 'who.lemma', '--to', 'html'], 'gives a table'],
    [[CLAUSE, '--max', '0'], 'from 1 up'],
    [[CLAUSE, '-o', trees], 'would overwrite'],
  ] as const;
  for (const [args, message] of refusals)
    expect(search([...args, trees])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(readFileSync(trees, 'utf8')).toBe(TREES);
  const cyclic = tree('a/X/2/dep b/X/1/dep') + TREES;
  expect(search([CLAUSE], cyclic)).toMatchObject({ status: 1, stderr: expect.stringMatching(/line 1: .*cycle/) });
  expect(search([CLAUSE, '--skip-bad-records'], cyclic).stdout).toMatch(/^-:4: The cat sat/);
});

test('--enhanced follows shared subjects', () => {
  const input = tree('Cats/NOUN/2/nsubj eat/VERB/0/root and/CCONJ/4/cc sleep/VERB/2/conj');
  for (const text of [input, 'The company bought a house and sold a car.'])
    expect(search([CLAUSE, '--enhanced', '--count-by', 'who.upos'], text).stdout).toBe('2\tNOUN\n');
});

test('--max ends a search of input that does not end', async () => {
  const child = spawn(process.execPath, [CLI, 'search', CLAUSE, '--max', '1', '--from', 'lines']);
  child.stdin.on('error', () => {}).write('The dog barked.\nThe cat sat.\n');
  const [output, [status]] = await Promise.all([collect(child.stdout), once(child, 'exit')]);
  expect([output.join(''), status]).toEqual(['-:1: The dog barked.\tverb=barked who=dog\n', 0]);
});

test('skipping sentences and using threads change no byte', () => {
  const rare = ['Zoë went home.', "We won't go, she's gone!", 'GOING  well?'];
  const text = sentences(7000).map((each, i) => (i % 900 === 7 ? rare[(i % 7) % 3] : each) + (i % 5 ? ' ' : '\n\n'));
  const path = file('long.txt', text.join(''));
  // A regular expression for a lemma, and a negation, give nothing to skip by.
  for (const [fast, plain, to] of [
    ['{lemma:go}=v ?>nsubj {}=s', '{lemma:/g[o]/}=v ?>nsubj {}=s', 'jsonl'],
    ['{word:/went|wo/}', '!{word!:/went|wo/}', 'conllu'],
  ]) {
    const expected = search([plain, path, '--to', to, '--enhanced']).stdout;
    expect(expected).toMatch(/went.*won't|won't.*went/s);
    expect(search([fast, path, '--to', to, '--enhanced', '--threads', '2']).stdout).toBe(expected);
  }
});

test.each([
  [
    'en',
    "I went; we've been RE-WRITING it. Mice ate 12,000 geese. Better men can’t. Ye olde shoppe. İstanbul's µs blorfed.",
  ],
  ['pt', 'Fomos às lojas. Ele pô-lo no ÚLTIMO lugar. Eram pães óptimos! Dar-lhe-ei os ex-ministros. Ye blorfaram.'],
])('%s: no sentence is skipped for a lemma that it has', async (name, text) => {
  const lemmas = [{ form: 'ye', lemma: 'Thee' }];
  const engine = new Engine((await openModel(name)).model.stages, { precompute: 'none', lemmas });
  const raw = textBatch([{ text, heading: 0 }], 'text');
  const segmented = engine.segment(raw);
  for (const [i, { words }] of documentOf(engine.run(raw)).sentences.entries()) {
    for (const { lemma } of words) expect(engine.mayHaveLemmas(segmented, [lemma ?? ''])[i], lemma ?? '').toBe(1);
  }
  expect(engine.mayHaveLemmas(segmented, ['acquire', 'adquirir'])).not.toContain(1);
  engine.close();
});
