// Every input format through the streams and the command, with the way back to the source.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  documentFromConllu,
  documentFromJson,
  type FeatherparseError,
  load,
  type Parser,
  readDocuments,
  type StreamOptions,
} from '../src/index.js';
import { memoryInput } from '../src/node/files/input.js';
import { piecesOf } from '../src/node/streams/cutting.js';
import { run, scratchFolder } from './support/cli.js';
import { jsonLines, streamed } from './support/formats.js';
import { collect, sentences } from './support/prose.js';

let parser: Parser;
beforeAll(async () => {
  parser = await load('en', { precompute: 100 });
});
afterAll(() => parser.close());

const through = (input: string | Buffer, options: StreamOptions) => streamed(parser, input, options);
const rowsOf = (table: string) =>
  Papa.parse<Record<string, string>>(table, { header: true, skipEmptyLines: true }).data;
const treesOf = (conllu: string) => conllu.replace(/^# new.*\n/gm, '').replace(/\t[^\t\n]*$/gm, '');

/** Enough for several pieces. */
const TEXTS = sentences(800).map((text, i) => (i % 2 ? text : `${text} "Yes," she said.`));
const quoted = (text: string) => `"${text.replaceAll('"', '""')}"`;
const FILES = {
  'a.txt': TEXTS.join('\r\n\r\n'),
  'a.md': TEXTS.map((text) => `- ${text.replace(' fish ', ' **fish** ')}\r\n`).join(''),
  'a.html': `<!DOCTYPE html>\n${TEXTS.map((text) => `<p>${text.replace(' fish ', ' <i>fish</i> ')}\n`).join('')}`,
  'a.csv': `\ufeffid;Text\r\n${TEXTS.map((text, id) => `${id};${quoted(text)}\r\n`).join('')}`,
  'a.tsv': `id\ttext\n${TEXTS.map((text, id) => `${id}\t${text}\n`).join('')}`,
  'a.json': JSON.stringify(TEXTS),
  'array.jsonl': JSON.stringify(
    TEXTS.map((text) => ({ text })),
    null,
    1,
  ),
  'export.json': JSON.stringify({ data: TEXTS.map((text) => ({ text })), next: null }),
  'long.json': JSON.stringify({ data: TEXTS.map((text) => ({ text, note: 'a'.repeat(400) })) }),
  'lines.json': TEXTS.map((text) => `${JSON.stringify({ text })}\n`).join(''),
};

test.each(Object.entries(FILES))(
  '%s gives the trees of plain text, and documents with unique names',
  async (file, content) => {
    const conllu = await through(content, { file });
    expect(treesOf(conllu) === treesOf(await through(FILES['a.txt'], {}))).toBe(true);
    const names = conllu.match(/^# newdoc id = .*/gm) ?? [];
    expect(new Set(names).size).toBe(/txt|md|html/.test(file) ? 1 : TEXTS.length);
    expect(names.filter((name) => !name.includes(file))).toEqual([]);
  },
);

test.each(['a.html', 'a.csv', 'a.tsv', 'a.json'] as const)('%s is known by its content too', async (file) => {
  expect(jsonLines(await through(FILES[file], { to: 'jsonl' }))).toHaveLength(TEXTS.length);
});

test.each([
  ['Reviews of May\r\n\r\nid\tReview\r\n1\tBirds sing.\r\n', 'review'],
  ['sep=;\nid;review\n1;Birds sing.\n', 'review'],
  ['Name, in full\ttext\nAda\tBirds sing.\n', undefined],
  ['Birds sing.\n', 'review'],
])('%j, as a text file or line by line in a pipe, has one text', async (content, textField) => {
  for (const file of ['a.txt', undefined]) {
    const stream = parser.stream({ file, textField });
    const output = collect(stream);
    for (const line of content.split(/(?<=\n)/)) await setTimeout(10, stream.write(line));
    stream.end();
    expect((await output).join('').match(/^# text.*/gm)).toEqual(['# text = Birds sing.']);
  }
});

test('XML is not taken for prose, but XHTML is read', async () => {
  const declared = (markup: string) => `<?xml version="1.0"?>\n${markup}`;
  await expect(through(declared('<note>Hi.</note>'), {})).rejects.toThrow(/is XML.*--from/);
  expect(jsonLines(await through(declared('<html><p>Hi.</p></html>'), { to: 'jsonl' }))).toMatchObject([
    { text: 'Hi.' },
  ]);
});

test.each(['[1] A note.', '["Hello," she said.]', 'Images, text, and sound', '<b>Bold</b>'])(
  '%s is prose',
  async (text) => {
    expect(jsonLines(await through(text, { to: 'jsonl' }))).toMatchObject([{ text }]);
  },
);

test.each(['a.txt', 'a.md', 'a.html'] as const)('each word of %s leads back to its place', async (file) => {
  const [content, lines] = [FILES[file], FILES[file].split('\n')];
  const json = await through(content, { file, to: 'jsonl' });
  const documents = await collect(readDocuments(Readable.from([json])));
  const words = documents.flatMap((document) => document.sentences.flatMap((sentence) => sentence.words));
  const misplaced = words.filter(
    ({ form, source }) =>
      !source ||
      content.slice(source.start, source.end) !== form ||
      !lines[source.line - 1].startsWith(form, source.column - 1),
  );
  expect(misplaced).toEqual([]);
  const rows = rowsOf(await through(content, { file, to: 'csv' }));
  expect(rows.map(({ start, end }) => content.slice(Number(start), Number(end)))).toEqual(
    words.map(({ form }) => form),
  );
  expect(new Set(rows.map((row) => row.doc_id))).toEqual(new Set([file]));
  expect(Number(rows.at(-1)?.sentence_id)).toBe(documents.flatMap((document) => document.sentences).length);
  const [{ source, ...first }] = jsonLines(json);
  expect(documentFromJson({ source, ...first }).source).toEqual(source);
  expect(documentFromJson(first).toJSON()).toEqual(first);
});

test.each(['a.txt', 'a.tsv', 'a.csv', 'a.md'])('CoNLL-U is known as %s too', async (file) => {
  const conllu = await through('Birds sing.', {});
  expect(await through(conllu, { file })).toBe(conllu);
});

test('a large export is parsed in pieces', async () => {
  const input = memoryInput(JSON.stringify({ data: Array(30).fill({ text: 'Hi. '.repeat(25_000) }) }));
  expect((await collect(piecesOf([input], {}, 1 << 16))).length).toBeGreaterThan(2);
});

test('inline code is one token, even where a rule would split it', async () => {
  const [{ sentences: all }] = jsonLines(
    await through("Zoë ran `a.b(c, d). E` and `don't`.", { from: 'markdown', to: 'jsonl' }),
  );
  expect(all[0].words.map(({ form }: { form: string }) => form)).toEqual([
    'Zoë',
    'ran',
    'a.b(c, d). E',
    'and',
    "don't",
    '.',
  ]);
});

test('a record keeps its fields, its own source among them, and its id names it', async () => {
  const input = 'key,source,body\nr1,web,Hi.\nr2,mail,\n"r\n3",web,Bye.\n';
  const options = { file: 'a.csv', textField: 'body', idField: 'key' };
  const json = await through(input, { ...options, to: 'jsonl' });
  expect(jsonLines(json)[1]).toEqual({
    key: 'r2',
    source: 'mail',
    body: '',
    sentences_source: { file: 'a.csv', line: 3, id: 'r2' },
    sentences: [],
  });
  const conllu = await through(input, options);
  expect(conllu.match(/^# (newdoc|sent_id).*/gm)).toEqual([
    '# newdoc id = r1',
    '# sent_id = 1',
    '# newdoc id = r 3',
    '# sent_id = 2',
  ]);
  expect(run(['show', '--to', 'conllu', '--text-field', 'body'], { input: json }).stdout).toBe(conllu);
  const table = await through(input, { ...options, to: 'tsv' });
  expect(run(['show', '--to', 'tsv'], { input: conllu }).stdout).toBe(table);
  expect(run(['show', '--to', 'tsv', '--text-field', 'body'], { input: json }).stdout).toBe(table);
});

test.each(['a.json', 'a.jsonl'])('a text of null is empty in %s', async (file) => {
  const output = await through(file === 'a.json' ? '[{"text":null}]' : '{"text":null}\n', { file, to: 'jsonl' });
  expect(jsonLines(output)).toMatchObject([{ text: null, sentences: [] }]);
});

test('bad rows are skipped at their lines; bad bytes end the run after the rows before them', async () => {
  const errors: FeatherparseError[] = [];
  const onBadRecord = (error: FeatherparseError) => errors.push(error);
  const output = await through(`${FILES['a.csv']}x;y;z\r\n9;Fine.\r\n`, { file: 'a.csv', to: 'jsonl', onBadRecord });
  expect(errors).toMatchObject([{ file: 'a.csv', line: 802 }]);
  expect(jsonLines(output).at(-1).source).toEqual({ file: 'a.csv', line: 803 });
  const { status, stdout, stderr } = run(['parse'], { input: Buffer.from('id,text\n1,Fine.\n2,Caf\xe9\n', 'latin1') });
  expect({ status, stdout, stderr }).toEqual({
    status: 1,
    stdout: expect.stringContaining('Fine'),
    stderr: expect.stringMatching(/line 3: .*--encoding/),
  });
});

describe('tables', () => {
  const HEADER = 'doc_id,sentence_id,token_id,token,lemma,upos,xpos,feats,head_token_id,dep_rel,start,end\n';

  test.each(['csv', 'tsv'] as const)('%s keeps each token, and no spreadsheet would work one out', async (to) => {
    const [kept, guarded] = ['" , ; _ - -- -5 +1.5 = a"b'.split(' '), '=1+1 +A1 -1+2 @SUM(A1)'.split(' ')];
    const rows = rowsOf(await through([...kept, ...guarded].join(' '), { from: 'tokens', to }));
    expect(rows.map(({ token }) => token)).toEqual([...kept, ...guarded.map((token) => `'${token}`)]);
  });

  test('no input gives the header', async () => {
    expect(await through('', { to: 'csv' })).toBe(HEADER);
  });

  test('sentences of CoNLL-U keep their ids, and their document through every piece', async () => {
    const sentence = (_: unknown, i: number) => `# sent_id = s${i}\n1\tHi\t_\tINTJ\t_\t_\t_\t_\t_\t_\n\n`;
    const rows = rowsOf(
      await through(`# newdoc id = d\n${Array.from({ length: 9000 }, sentence).join('')}`, { to: 'csv' }),
    );
    expect(rows.at(-1)).toMatchObject({ doc_id: 'd', sentence_id: 's8999', token: 'Hi', head_token_id: '0' });
  });
});

describe('CoNLL-U Plus', () => {
  const PLUS =
    '# global.columns = ID FORM UPOS MISC X:MWE\n# sent_id = a\n1\tBirds\tNOUN\tA=b\t*\n2\tsing\tVERB\t_\t1:V|2\n\n';

  test('keeps its columns, and gains HEAD and DEPREL', async () => {
    const sentence = PLUS.slice(PLUS.indexOf('\n') + 1);
    const parsed = '# sent_id = a\n1\tBirds\tNOUN\tA=b\t*\t2\tnsubj\n2\tsing\tVERB\t_\t1:V|2\t0\troot\n\n';
    const expected = `# global.columns = ID FORM UPOS MISC X:MWE HEAD DEPREL\n${parsed.repeat(6001)}`;
    expect((await through(PLUS + sentence.repeat(6000), {})) === expected).toBe(true);
    expect((await through(expected, { file: 'a.txt' })) === expected).toBe(true);
  });

  test('has its extra columns in MISC everywhere else', async () => {
    const [{ sentences: all }] = jsonLines(await through(PLUS, { to: 'jsonl' }));
    for (const { words } of [all[0], documentFromConllu(PLUS).sentences[0]])
      expect(words.map(({ misc }: { misc: string }) => misc)).toEqual(['A=b|X:MWE=*', 'X:MWE=1:V\\p2']);
  });

  test('refuses a line with other columns', async () => {
    await expect(through(`${PLUS}1\tHi\n\n`, {})).rejects.toThrow(
      'line 6: expected the 5 columns of global.columns, found 2',
    );
  });
});

describe('readDocuments', () => {
  test('yields each sentence of CoNLL-U with its line, and then the error', async () => {
    const conllu = await through(FILES['a.txt'], {});
    const file = join(scratchFolder(), 'trees.gz');
    writeFileSync(file, gzipSync(conllu));
    const documents = await collect(readDocuments(file));
    expect(documents.map((document) => document.toConllu()).join('') === conllu).toBe(true);
    const starts = conllu.split('\n').flatMap((line, i, all) => (line && !all[i - 1] ? i + 1 : []));
    expect(documents.map(({ source }) => source)).toEqual(starts.map((line) => ({ file, line })));
    await expect(collect(readDocuments(Readable.from([conllu, '1\tbad\n'])))).rejects.toMatchObject({
      line: conllu.split('\n').length,
    });
  });

  test('reads no further than it is asked to, and closes its source', async () => {
    const source = Readable.from(
      (function* () {
        for (;;) yield '{"text":"","sentences":[]}\n';
      })(),
    );
    for await (const { source: place } of readDocuments(source)) if (place?.line === 3) break;
    expect(source.destroyed).toBe(true);
  });

  test('does not decode strings again', async () => {
    const source = Readable.from(['{"text":"é","sentences":[]}']);
    await expect(collect(readDocuments(source, { encoding: 'latin1' }))).rejects.toThrow(/bytes, not strings/);
  });

  test('checks its arguments', () => {
    expect(() => readDocuments(7 as never)).toThrow(/source must be/);
    expect(() => readDocuments('a', { from: 'csv' } as never)).toThrow(/from/);
  });
});

describe('the command', () => {
  function folderOf(files: Record<string, string | Buffer>): string {
    const folder = scratchFolder();
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), content);
    }
    return folder;
  }

  test('reads a folder in order, and says what it passed over', () => {
    const folder = folderOf({
      'b.txt': 'Two.',
      'a/z.md.gz': gzipSync('# One'),
      'c.json': '["Three."]',
      'd.pdf': '%PDF-1.7',
      '.git/e.txt': 'No.',
    });
    if (process.platform !== 'win32') symlinkSync(folder, join(folder, 'loop'));
    const output = join(scratchFolder(), 'words.csv');
    const { status, stderr } = run(['parse', folder, '-o', output]);
    expect({ status, stderr }).toEqual({
      status: 0,
      stderr: expect.stringMatching(/^[^\n]*passed over 2 .*\.git, .*d\.pdf\n$/),
    });
    const table = readFileSync(output, 'utf8');
    expect(table[0]).toBe('\ufeff');
    const firsts = rowsOf(table).filter((row) => row.token_id === '1');
    expect(firsts.map((row) => [row.doc_id, row.sentence_id, row.token])).toEqual([
      [join(folder, 'a/z.md.gz'), '1', 'One'],
      [join(folder, 'b.txt'), '2', 'Two'],
      [join(folder, 'c.json#1'), '3', 'Three'],
    ]);
  });

  test.each([
    ['a.docx', Buffer.from('PK\x03\x04....\n'), [], 1, /a Word document/],
    ['a.doc', Buffer.from('d0cf11e0a1b11ae1', 'hex'), [], 1, /a Word or Excel file/],
    ['a.csv', 'id,text\n1,Hi.\n', ['-o', 'a.csv'], 2, /would overwrite/],
    [
      'a.html',
      Buffer.from('<meta charset=iso-8859-1>\xe9', 'latin1'),
      [],
      1,
      /iso-8859-1; give --encoding windows-1252/,
    ],
    ['a.json', '{"data":[{"text":"Hi."}],"next":2}\n', ['-o', 'a.json'], 2, /would overwrite/],
    ['a.html', '<p>Hi.', ['-o', 'a.html'], 2, /would overwrite/],
    ['in/a.conllu', '', ['-o', 'in/a.conllu'], 2, /outside the folder/],
    ['in/a.pdf', '', [], 1, /no file to read; passed over 1/],
  ])('refuses %s %#', (name, content, flags, status, message) => {
    const folder = folderOf({ [name]: content });
    const args = [name.split('/')[0], ...flags].map((each) => (each === '-o' ? each : join(folder, each)));
    expect(run(['parse', ...args])).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });

  test('each sentence of a mixed folder has an id, and the document of its own file', () => {
    const tree = (id: string) => `# sent_id = ${id}\n1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_\n\n`;
    const folder = folderOf({
      'a.md': '# Birds sing',
      'b.conllu': tree('b1') + tree('b2'),
      'c.conllu': `# newdoc id = own\n${tree('c1')}${tree('c2')}`,
      'd.csv': 'Text\nFish swim\n',
    });
    const idsIn = (conllu: string) =>
      conllu.replaceAll(join(folder, '/'), '').match(/(?<=^# (newdoc |sent_)id = ).*/gm);
    const expected = ['a.md', '1', 'b.conllu', 'b1', 'b2', 'own', 'c1', 'c2', 'd.csv:2', '2'];
    expect(idsIn(run(['parse', folder]).stdout)).toEqual(expected);
    const input = run(['parse', folder, '--to', 'jsonl']).stdout;
    expect(idsIn(run(['show', '--to', 'conllu'], { input }).stdout)).toEqual(expected);
    expect(run(['search', '{word:swim}'], { input }).stdout).toMatch(/d\.csv:2: Fish swim/);
  });

  test('the linter example names the place of each passive', () => {
    const file = join(
      folderOf({ 'a.md': '# Notes\n\n```\nIt was built.\n```\n\nWe like it. The **letter**\n*was* written by Ada.\n' }),
      'a.md',
    );
    const { stdout } = spawnSync(process.execPath, ['examples/passives.mjs', file], { encoding: 'utf8' });
    expect(stdout).toBe(`${file}:8:2: passive: was written\n`);
  });
});
