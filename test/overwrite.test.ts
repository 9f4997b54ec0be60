// The files of a run: no output costs an input, and an output's name says what it holds.
import { spawnSync } from 'node:child_process';
import * as fs from 'node:fs';
import { join, resolve } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { beforeEach, describe, expect, test } from 'vitest';
import { refuseOverwriting } from '../src/node/files/overwrite.js';
import { modelPath } from '../src/node/installed.js';
import { CLI, scratchFolder } from './support/cli.js';

const TREES = fs.readFileSync('test/compatibility/input.conllu', 'utf8');
const FILES = {
  'a.txt': 'Balo doras.\n',
  'a.conllu': TREES,
  'a.conllu.gz': gzipSync(TREES),
  'a.jsonl': '{"id":1,"text":"Balo doras."}\n',
  'bad.jsonl': '{\n\n[]\n',
  'gap.conllu': '1\tBalo\t_\t_\t_\t_\t0\troot\t0:root\t_\n1.1\tdoras\t_\t_\t_\t_\t_\t_\t1:conj\t_\n\n',
  unnamed: TREES,
  m: fs.readFileSync('test/compatibility/models/pipeline.safetensors'),
  'UD/xx-train.conllu': TREES,
  'UD/xx-test.conllu': TREES,
  'UD/README.md': 'License: none\n',
};
let folder: string;
const read = (name: string) => fs.readFileSync(join(folder, name));

beforeEach(() => {
  folder = scratchFolder();
  fs.mkdirSync(join(folder, 'UD'));
  for (const [name, content] of Object.entries(FILES)) fs.writeFileSync(join(folder, name), content);
});

function shell(command: string) {
  const script = `ulimit -f 2000; "$0" "$1" ${command.replace(/^(parse|bench) /, '$&-m m ')}`;
  return spawnSync('sh', ['-c', script, process.execPath, CLI], { cwd: folder, encoding: 'utf8', input: '' });
}

function expectUntouched(): void {
  const changed = Object.entries(FILES).filter(([name, content]) => !read(name).equals(Buffer.from(content)));
  expect(changed.map(([name]) => name)).toEqual([]);
}

describe.skipIf(process.platform === 'win32')('in a shell', () => {
  test.each([
    'parse a.txt -o a.txt',
    'parse a.conllu a.txt -o hard',
    'parse a.txt -o soft',
    'parse -o a.txt < a.txt',
    'parse a.txt >> a.txt',
    'parse a.conllu -o /dev/fd/3 3>> a.conllu',
    'parse < a.conllu >> a.conllu',
    'parse a.jsonl --to conllu -o a.jsonl',
    'parse a.jsonl --skip-bad-records -o a.jsonl',
    'parse a.conllu --retag -o a.conllu',
    'parse gap.conllu --enhanced -o gap.conllu',
    'parse a.conllu --lemmas a.txt -o a.txt',
    'parse a.conllu --from lines -o a.conllu',
    'parse a.txt -o m',
    'parse a.conllu --whole-words a.txt -o a.txt',
    'bench a.txt -o a.txt',
    'bench a.conllu -o out >> a.conllu',
    'show unnamed -o unnamed',
    'evaluate a.conllu unnamed >> unnamed',
    'compare a.conllu a.conllu - < unnamed >> unnamed',
    'info m >> m',
    'train --init m --train a.conllu -o m',
    'train --train - -o a.conllu < a.conllu',
    'train UD -o UD/README.md',
    'study lighter UD -o out >> UD/xx-test.conllu',
  ])('%s is refused', (command) => {
    fs.linkSync(join(folder, 'a.txt'), join(folder, 'hard'));
    fs.symlinkSync('a.txt', join(folder, 'soft'));
    expect(shell(command)).toMatchObject({ status: 2, stderr: expect.stringContaining('would overwrite') });
    expectUntouched();
  });

  test.each([
    ['a.jsonl -o a.jsonl', 'a.jsonl --to jsonl', 'a.jsonl'],
    ['a.conllu.gz -o a.conllu.gz', 'a.conllu', 'a.conllu.gz'],
    ['a.conllu - -o unnamed < unnamed', 'a.conllu unnamed', 'unnamed'],
    ['a.txt -o out.NDJSON.gz', 'a.txt --to jsonl', 'out.NDJSON.gz'],
    ['a.txt -o out.html', 'a.txt --to html', 'out.html'],
    ['a.txt --to conllu -o out.jsonl.gz', 'a.txt', 'out.jsonl.gz'],
  ])('parse %s writes what parse %s prints', (args, plain, name) => {
    const expected = shell(`parse ${plain}`).stdout;
    expect(shell(`parse ${args}`)).toMatchObject({ status: 0, stderr: '' });
    expect(String(name.endsWith('.gz') ? gunzipSync(read(name)) : read(name))).toBe(expected);
  });

  test('show too goes by the extension', () => {
    expect(shell('show a.conllu -o out.svg.gz').status).toBe(0);
    expect(String(gunzipSync(read('out.svg.gz')))).toContain('<svg');
  });

  test.each([
    ['parse a.txt -o out.conllu.xz', 2, /only compression is gzip/],
    ['parse bad.jsonl --skip-bad-records -o a.conllu.gz', 1, /skipped 2 .*every record was bad/s],
    ['parse bad.jsonl --skip-bad-records --to html -o a.txt', 1, /every record was bad/],
    ['parse a.txt absent', 1, /absent: cannot read: no such file/],
    ['show UD -o UD/xx-train.conllu', 2, /outside the folder/],
  ])('%s exits %d and writes nothing', (command, status, reason) => {
    expect(shell(command)).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(reason) });
    expectUntouched();
  });

  test('one good record is enough, and a device may be both input and output', () => {
    expect(shell('parse bad.jsonl a.jsonl --skip-bad-records').status).toBe(0);
    expect(shell('parse < /dev/null > /dev/null').status).toBe(0);
  });
});

test('a bundled model is known by its file', () => {
  expect(() => refuseOverwriting([resolve('models/en.safetensors')], [modelPath('en')])).toThrow('would overwrite');
});
