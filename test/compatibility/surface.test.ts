// See README.md here for how to add to surface.txt.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { STUDIES } from '../../src/study/grids.js';
import { formatCsv } from '../../src/study/results/csv.js';
import { RESULTS } from '../../src/study/results/schema.js';
import { CLI } from '../support/cli.js';
import { type Declaration, linksOf, reachableFrom } from './declarations.js';

const at = (path: string) => join('test/compatibility', path);
const linesOf = (text: string) => text.trim().split('\n');
const node = (...args: string[]) => execFileSync(process.execPath, args, { encoding: 'utf8' });
const MODEL = at('models/pipeline.safetensors');

/** A union of strings, such as the error codes, has a line for each, so that one more changes no line. */
function typeFacts({ name, head, members }: Declaration): string[] {
  const strings = /^type \w+ = ('[^']*'(?: \| '[^']*')+);$/.exec(head)?.[1].split(' | ');
  return strings?.map((each) => `${name}: includes ${each}`) ?? [head, ...members.map((each) => `${name}: ${each}`)];
}

/** Members that the declarations leave out are internal. */
async function runtimeFacts(declarations: readonly Declaration[]): Promise<string[]> {
  const library: typeof import('../../src/index.js') = createRequire(import.meta.url)(resolve('dist/index.js'));
  const parser = await library.load(MODEL);
  const document = parser.parse('Balo doras.');
  const [sentence] = document.sentences;
  const error = await library.load('').catch((thrown: object) => thrown);
  const objects = [parser, document, sentence, sentence.root, library.compilePattern({ word: {} }), error];
  const members = objects.flatMap((object) => {
    const declared = declarations.find(({ name }) => name === object.constructor.name) as Declaration;
    const names = declared.members.flatMap((member) => /^(?:get |readonly )?(\w+)/.exec(member)?.[1] ?? []);
    return names.filter((name) => name in object).map((name) => `${declared.name}.${name}`);
  });
  return [...Object.entries(library).map(([name, value]) => `${name}: ${typeof value}`), ...members];
}

function fieldsOf(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [`${path}: ${value === null ? 'null' : typeof value}`];
  return Object.entries(value).flatMap(([key, each]) => fieldsOf(each, `${path}.${key}`));
}

type Schema = { expects: string; entries?: Record<string, Schema>; item?: Schema; wrapped?: Schema };

function schemaFacts({ expects, entries, item, wrapped }: Schema, path: string): string[] {
  if (item) return schemaFacts(item, `${path}[]`);
  const fields = Object.entries(entries ?? wrapped?.entries ?? {});
  return [`${path}: ${expects}`, ...fields.flatMap(([key, each]) => schemaFacts(each, `${path}.${key}`))];
}

function jsonFacts(): string[] {
  const [a, b] = [at('expected/pipeline.conllu'), at('expected/swap.conllu')];
  const runs = [
    ['info', MODEL],
    ['evaluate', a, b, '--by-relation'],
    ['compare', a, a, b, '--rounds', '10'],
  ];
  return runs
    .flatMap((args) => fieldsOf(JSON.parse(node(CLI, ...args, '--json')), `${args[0]} `))
    .map((fact) => fact.replace(/\.relations\.\w+/, '.relations.*'));
}

function csvFacts(): string[] {
  return STUDIES.flatMap((study) => {
    const { cells } = JSON.parse(readFileSync(at(`studies/${study}.json`), 'utf8'));
    return linesOf(formatCsv(cells))[0]
      .trim()
      .split(',')
      .map((column) => `${study} ${column}`);
  });
}

async function presentFacts(): Promise<string[]> {
  const exported = linksOf('dist/index.d.ts');
  const declarations = reachableFrom(exported);
  // Running `bench` or a study takes seconds, so their fields come from their types.
  const outputs = reachableFrom([['BenchResult', 'dist/measure/bench.d.ts']]);
  const facts = {
    command: linesOf(node('--require', resolve(at('print-commands.cjs')), CLI)),
    csv: csvFacts(),
    declared: [...declarations, ...outputs].flatMap(typeFacts),
    exported: [...exported.keys()],
    json: jsonFacts(),
    results: schemaFacts(RESULTS, ''),
    runtime: await runtimeFacts(declarations),
  };
  return [...new Set(Object.entries(facts).flatMap(([kind, some]) => some.map((fact) => `${kind} ${fact}`)))];
}

let present: string[];
let stored: string[];
beforeAll(async () => {
  present = await presentFacts();
  stored = linesOf(readFileSync(at('surface.txt'), 'utf8'));
  if (!process.env.RECORD_SURFACE) return;
  stored = [...new Set([...stored, ...present])].sort();
  writeFileSync(at('surface.txt'), `${stored.join('\n')}\n`);
});

test('nothing public has gone or changed', () => {
  expect(stored.filter((fact) => !present.includes(fact))).toEqual([]);
});

test('everything public is recorded; if not, run this file with RECORD_SURFACE=1', () => {
  expect(present.filter((fact) => !stored.includes(fact))).toEqual([]);
});
