import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { addon } from '../src/node/addon.js';
import { CLI, run, scratchFolder } from './support/cli.js';
import { RICH } from './support/conllu.js';
import { inventTreebank } from './support/treebank.js';

const folder = scratchFolder();
const model = join(folder, 'model');
const gold = join(folder, 'gold.conllu');
const text = inventTreebank(200, 5);
const withoutArcs = (conllu: string) => conllu.replace(/^([\d.]+(?:\t[^\t\n]+){5})(\t[^\t]+){3}/gm, '$1\t_\t_\t_');
const parse = (args: string[], options = {}) => run(['parse', '--model', model, ...args], options);
let training: ReturnType<typeof run>;

beforeAll(() => {
  writeFileSync(gold, text);
  writeFileSync(join(folder, 'xx-train.conllu'), inventTreebank(300));
  training = run(['train', folder, '--stages', 'parse', '--epochs', '4', '-o', model]);
});

test('train, parse and evaluate work end to end', () => {
  expect(training).toMatchObject({ status: 0, stdout: '' });
  expect(training.stderr).toMatch(/epoch 4\/4, dev LAS \d+\.\d\d .* left/);
  const parsed = parse([], { input: withoutArcs(text) }).stdout;
  const scores = JSON.parse(run(['evaluate', gold, '-', '--json'], { input: parsed }).stdout);
  expect(scores.LAS.f1).toBeGreaterThan(98);
  expect(run(['evaluate', gold, gold]).stdout).toMatch(/^LAS .*100\.00/m);
  expect(JSON.parse(run(['compare', gold, gold, '-', '--json'], { input: text }).stdout)).toEqual({
    a: 100,
    b: 100,
    p: 1,
  });
});

describe('parse', () => {
  test('changes only HEAD, DEPREL and DEPS, and joins its inputs in order', () => {
    expect(withoutArcs(parse(['-', gold], { input: RICH }).stdout)).toBe(withoutArcs(RICH + text));
  });

  test('reads a file as Windows saves it, gzipped, like a clean one', () => {
    const saved = gzipSync(Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
    expect(parse([], { input: saved }).stdout).toBe(parse([gold]).stdout);
  });

  test('writes a JSON line for each sentence', () => {
    const lines = parse([gold, '--to', 'jsonl']).stdout.trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line).text)).toEqual(text.match(/(?<=^# text = ).*/gm));
  });

  test('-o may name the input, through a link too, and keeps its mode', () => {
    const [path, link] = [join(folder, 'in-place.conllu'), join(folder, 'link.conllu')];
    writeFileSync(path, withoutArcs(text.repeat(10)), { mode: 0o600 });
    symlinkSync(path, link);
    expect(parse([path, '-o', link]).status).toBe(0);
    expect(readFileSync(path, 'utf8')).toBe(parse([gold]).stdout.repeat(10));
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  test('bad data late in a file exits 1 with its line, and leaves the output as it was', () => {
    const out = scratchFolder();
    writeFileSync(join(out, 'kept'), 'earlier');
    const good = text.repeat(10);
    const { status, stderr } = parse(['-o', join(out, 'kept')], { input: `${good}1\tonly\u001b[2J\n` });
    expect(status).toBe(1);
    expect(stderr).toBe(
      `featherparse: standard input, line ${good.split('\n').length}: expected 10 columns separated by tabs, found 2\n`,
    );
    expect(readdirSync(out)).toEqual(['kept']);
    expect(readFileSync(join(out, 'kept'), 'utf8')).toBe('earlier');
  });

  test('an interrupt leaves no file behind', async () => {
    const out = scratchFolder();
    const child = spawn(process.execPath, [CLI, 'parse', '-m', model, '-o', join(out, 'parsed')]);
    child.stdin.write(RICH);
    await expect.poll(() => readdirSync(out), { timeout: 60_000 }).toHaveLength(1);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect(readdirSync(out)).toEqual([]);
  });

  test('a closed pipe ends quietly', async () => {
    const child = spawn(process.execPath, [CLI, 'parse', '-m', model, ...Array(100).fill(gold)]);
    const errors = child.stderr.toArray();
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await once(child, 'exit')).toEqual([0, null]);
    expect(await errors).toEqual([]);
  });
});

test('FEATHERPARSE_KERNEL chooses the kernel, and one that the CPU lacks is an error', () => {
  const info = (name: string) => run(['info', model, '--json'], { env: { FEATHERPARSE_KERNEL: name } });
  for (const name of addon().kernels) expect(JSON.parse(info(name).stdout).kernel).toBe(name);
  const lacking = addon().kernels.includes('neon') ? 'avx2' : 'neon';
  expect(info(lacking)).toMatchObject({ status: 2, stderr: expect.stringContaining(lacking) });
});

test('info describes a model', () => {
  expect(run(['info', model]).stdout).toMatch(/Stage parse +transition[\s\S]*270 sentences/);
  expect(JSON.parse(run(['info', model, '--json']).stdout).model.labels).toContain('nmod:poss');
});

test("bench reports the contract's fields", () => {
  const result = JSON.parse(run(['bench', gold, '--model', model, '--json']).stdout);
  expect(result).toMatchObject({ kernel: addon().kernels[0], words: text.match(/^\d+\t/gm)?.length, runs: 5 });
  expect(result.totalWordsPerSecond).toBeGreaterThan(0);
  expect(result.coreWordsPerSecond).toBeGreaterThan(result.totalWordsPerSecond);
});

test.each([
  [['parse', '--precompute', 'some'], 2, /none, all or a number/],
  [['parse', '-m', model, '--float', '--precompute', 'all'], 2, /float/],
  [['parse', '--too', 'jsonl'], 2, /unknown option/],
  [['train', '-o', 'x'], 2, /treebank folder or training files/],
  [['train', folder, '-o', 'x', '--epochs', '1.5'], 2, /epochs/],
  [['nonsense'], 2, /unknown command/],
  [['parse', '-m', model, 'absent.conllu'], 1, /absent.conllu: cannot read: no such file/],
  [['parse', '-m', model, gold, '-o', folder], 1, /is a folder/],
  [['parse', '-m', 'absent'], 1, /no such model/],
  [['parse', '-m', gold], 1, /not a featherparse model/],
])('%j exits %d with a reason and no stack', (args, status, reason) => {
  const result = run(args);
  expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(reason) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test.each(['parse', 'train', 'evaluate', 'compare', 'bench', 'info'])('%s --help has an example', (command) => {
  expect(run([command, '--help'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`  featherparse ${command}`),
  });
});

test.each(['train', 'bench'])('%s refuses standard output as its -o', (command) => {
  expect(run([command, 'data', '-o', '-'])).toMatchObject({ status: 2, stderr: expect.stringMatching(/name a file/) });
});

test('a word that is too long for a list is refused with its line', () => {
  const list = join(scratchFolder(), 'words.txt');
  writeFileSync(list, `C++\n${'a'.repeat(201)}\n`);
  expect(run(['parse', '--whole-words', list], { input: 'Hush.' }).stderr).toMatch(/words.txt, line 2: .*limit of 200/);
});

test('--confidence warns where the output has no place for it', () => {
  expect(run(['parse', '--confidence'], { input: RICH }).stderr).toMatch(/only --to jsonl/);
  expect(run(['parse', '--confidence', '-o', join(folder, 'sure.jsonl')], { input: RICH }).stderr).toBe('');
});

test('train names a flag of two words as it is typed', () => {
  expect(run(['train', 'data', '-o', 'model', '--unlabelled-words', '5']).stderr).toMatch(/--unlabelled-words needs/);
});
