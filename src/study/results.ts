import type { ErrorCode } from '../core/errors.js';
import type { Kernel, PhaseTimes } from '../core/native.js';
import type { Cost } from '../measure/energy.js';
import type { StudyName } from './grids.js';
import type { Variant } from './variant.js';

/** Fields may be added within a version. It rises when one changes its meaning or goes. */
export const RESULTS_VERSION = 1;

/** The content of results.json. docs/studies.md describes every field. */
export interface Results {
  readonly version: number;
  readonly study: StudyName;
  readonly machine: Machine;
  readonly settings: StudySettings;
  readonly treebanks: readonly TreebankRecord[];
  readonly failures: readonly Failure[];
  readonly cells: readonly Cell[];
}

export interface Machine {
  readonly cpu: string;
  readonly cores: number;
  readonly kernel: Kernel;
  readonly platform: string;
  readonly arch: string;
  readonly node: string;
}

export interface StudySettings {
  readonly seed: number;
  /** Null for each preset's own number. */
  readonly epochs: number | null;
  /** The BiLSTM parsers' file of word vectors, if they have one. */
  readonly vectors?: { readonly name: string; readonly hash: string };
  /** In the Pareto study: the wattage per core behind estimated energy. */
  readonly watts?: number;
}

export interface TreebankFacts {
  readonly name: string;
  readonly trainWords: number;
  readonly testWords: number;
  /** Covers the dev data too. */
  readonly trainHash: string;
  readonly testHash: string;
}

export interface Timing {
  readonly date: string;
  readonly featherparse: string;
  readonly runSeconds: number;
  readonly pinned: boolean;
}

export interface TreebankRecord extends TreebankFacts {
  readonly timing: Timing;
}

export interface Failure {
  readonly treebank: string;
  readonly code: ErrorCode;
  readonly message: string;
}

/** What the Pareto study adds to a cell. */
export interface ParetoFigures {
  readonly devWordsPerSecond: number;
  readonly devWordsPerSecondSpread: number;
  /** This and the rest are about training, with the transition parser's tagger included. */
  readonly joules: number;
  readonly energySource: Cost['source'];
  readonly trainSeconds: number;
  readonly trainCpuSeconds: number;
  /** The parser's, up to where early stopping ended them. */
  readonly epochs: number;
  /** How often training went on from a checkpoint. */
  readonly resumes: number;
  readonly trainedOn: string;
}

export interface Cell extends Variant, Partial<ParetoFigures> {
  readonly treebank: string;
  /** The file's name in the folder of models. */
  readonly model: string;
  readonly parameters: number;
  readonly las: number;
  readonly devLas: number;
  /** Against the variant's baseline, which itself has none. In the Pareto study that is the best model on dev. */
  readonly p?: number;
  readonly wordsPerSecond: number;
  readonly wordsPerSecondSpread: number;
  readonly wordsPerSecondRuns: readonly number[];
  readonly tableBytes: number;
  readonly loadSeconds: number;
  /** They add up to 1. */
  readonly timeShares?: Readonly<PhaseTimes>;
}

export type ParetoCell = Cell & ParetoFigures & { readonly layers: number; readonly nodes: number };

export function isParetoCell(cell: Cell): cell is ParetoCell {
  return cell.joules !== undefined;
}

function replacing<T>(items: readonly T[], nameOf: (item: T) => string, name: string, next: readonly T[]): T[] {
  const all = [...items.filter((item) => nameOf(item) !== name), ...next];
  return all.sort((a, b) => nameOf(a).localeCompare(nameOf(b), 'en'));
}

/** Puts these in place of everything known about the treebank. */
export function withTreebank(results: Results, treebank: TreebankRecord, cells: readonly Cell[]): Results {
  return {
    ...withoutFailure(results, treebank.name),
    treebanks: replacing(results.treebanks, ({ name }) => name, treebank.name, [treebank]),
    cells: replacing(results.cells, (cell) => cell.treebank, treebank.name, cells),
  };
}

export function withFailure(results: Results, failure: Failure): Results {
  return { ...results, failures: replacing(results.failures, ({ treebank }) => treebank, failure.treebank, [failure]) };
}

export function withoutFailure(results: Results, name: string): Results {
  return { ...results, failures: results.failures.filter(({ treebank }) => treebank !== name) };
}

/** Brings estimated energy into line with the wattage in the settings. */
export function withEstimates(results: Results): Results {
  const { watts } = results.settings;
  const cells = results.cells.map((cell) =>
    watts !== undefined && isParetoCell(cell) && cell.energySource === 'estimated'
      ? { ...cell, joules: cell.trainCpuSeconds * watts }
      : cell,
  );
  return { ...results, cells };
}
