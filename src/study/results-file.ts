import { readFile } from 'node:fs/promises';
import { FeatherparseError, ioError } from '../core/errors.js';
import {
  either,
  isBoolean,
  isRecord,
  isString,
  listOf,
  numberBetween,
  oneOf,
  type Rule,
  wholeNumber,
} from '../core/options.js';
import { RESULTS_VERSION, type Results } from './results.js';

export const isAmount = numberBetween(0, Number.MAX_VALUE);
const isNull: Rule = { expected: 'null', accepts: (value) => value === null };
const isAbsent: Rule = { expected: 'absent', accepts: (value) => value === undefined };

/** Fields that it does not name are let through, since a later release may have added them. */
export function shape(rules: Record<string, Rule>): Rule {
  return {
    expected: 'an object',
    accepts: (value) => isRecord(value) && Object.entries(rules).every(([name, rule]) => rule.accepts(value[name])),
  };
}

function all(rule: Rule): Rule {
  return { expected: 'a list', accepts: (value) => Array.isArray(value) && value.every(rule.accepts) };
}

const PARETO_CELL = shape({
  layers: isAmount,
  nodes: isAmount,
  devLas: isAmount,
  devWordsPerSecond: isAmount,
  devWordsPerSecondSpread: isAmount,
  joules: isAmount,
  energySource: oneOf(['rapl', 'estimated']),
  trainSeconds: isAmount,
  trainCpuSeconds: isAmount,
  epochs: isAmount,
  resumes: isAmount,
  trainedOn: isString,
});

const PARTS: Record<keyof Results, Rule> = {
  version: wholeNumber(1, RESULTS_VERSION),
  study: isString,
  machine: shape({ cpu: isString, kernel: isString, platform: isString, arch: isString, node: isString }),
  settings: shape({
    seed: isAmount,
    epochs: either(isAmount, isNull),
    vectors: either(shape({ name: isString, hash: isString }), isAbsent),
    watts: either(isAmount, isAbsent),
  }),
  treebanks: all(
    shape({
      name: isString,
      trainWords: isAmount,
      testWords: isAmount,
      trainHash: isString,
      testHash: isString,
      timing: shape({ date: isString, featherparse: isString, runSeconds: isAmount, pinned: isBoolean }),
    }),
  ),
  failures: all(shape({ treebank: isString, code: isString, message: isString })),
  cells: all(
    shape({
      treebank: isString,
      parser: isString,
      preset: isString,
      system: either(isString, isNull),
      features: either(isString, isNull),
      embeddingScale: isAmount,
      float: isBoolean,
      precompute: either(isString, isAmount),
      model: isString,
      parameters: isAmount,
      las: isAmount,
      devLas: either(isAmount, isAbsent),
      p: either(isAmount, isAbsent),
      wordsPerSecond: numberBetween(1, Number.MAX_VALUE),
      wordsPerSecondSpread: isAmount,
      wordsPerSecondRuns: listOf(isAmount),
      tableBytes: isAmount,
      loadSeconds: isAmount,
      timeShares: either(shape({ features: isAmount, hidden: isAmount, output: isAmount }), isAbsent),
    }),
  ),
};

/** Undefined if there is no such file. */
export async function readResults(file: string): Promise<Results | undefined> {
  const text = await readFile(file, 'utf8').catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOENT' && cause.code !== 'ENOTDIR') throw ioError('read', file, cause);
  });
  if (text === undefined) return undefined;
  const refusal = (reason: string): FeatherparseError =>
    new FeatherparseError('INVALID_DATA', `${reason}, or choose another folder`, { file });
  const content = jsonOrNothing(text);
  if (!isRecord(content) || typeof content.version !== 'number') {
    throw refusal("these are not a study's results; move the file");
  }
  if (content.version > RESULTS_VERSION) {
    throw refusal(`the results have version ${content.version}, newer than ${RESULTS_VERSION}; upgrade featherparse`);
  }
  for (const [name, rule] of Object.entries(PARTS)) {
    if (!rule.accepts(content[name])) throw refusal(`the field "${name}" is damaged; move the file`);
  }
  if (content.study === 'pareto' && !all(PARETO_CELL).accepts(content.cells)) {
    throw refusal('the field "cells" is damaged; move the file');
  }
  return content as unknown as Results;
}

export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
