// What every run asks before it starts: can its inputs be read, and would an output land on one of them?
import { accessSync, constants, fstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FeatherparseError, ioError } from '../../core/errors.js';
import type { InputFormat, OutputFormat } from '../../core/formats/names.js';
import { destinationOf } from './destination.js';
import { detectFormat } from './detect.js';
import { CHUNK_BYTES, fileInput } from './input.js';
import { quietly } from './temporary-files.js';

/** `-` is standard input or output, as on a command line. A file that was not given is `undefined`. */
type Paths = readonly (string | undefined)[];

const [STDIN, STDOUT] = [0, 1];

/** The same under every name and link. A terminal, pipe or device has none, since writing to it loses nothing. */
function identityOf(path: string, standard: number): string | undefined {
  const stats = quietly(() =>
    path === '-' ? fstatSync(standard, { bigint: true }) : statSync(path, { bigint: true }),
  );
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
}

/** Those of the inputs that are the very file of the output. */
function inputsAt(output: string, inputs: Paths): string[] {
  const identity = identityOf(output, STDOUT);
  if (identity === undefined) return [];
  return inputs.filter((input) => input !== undefined).filter((input) => identityOf(input, STDIN) === identity);
}

export function refuseOverwriting(outputs: Paths, inputs: Paths, advice = 'write to another file'): void {
  for (const output of outputs.filter((path) => path !== undefined)) {
    const [input] = inputsAt(output, inputs);
    if (input === undefined) continue;
    const named = input === '-' ? 'the file on standard input' : `the input ${input}`;
    const file = output === '-' ? 'standard output' : output;
    throw new FeatherparseError('INVALID_ARGUMENT', `this would overwrite ${named}; ${advice}`, { file });
  }
}

interface Parsing {
  readonly output?: string;
  readonly from?: InputFormat;
  readonly to: OutputFormat;
  readonly encoding?: string;
  readonly textField?: string;
  readonly retag?: boolean;
  readonly enhanced?: boolean;
  readonly skipBadRecords?: boolean;
}

/** Parsing may replace an input, but only with a file that keeps all that the input had. */
export async function refuseLossInPlace(inputs: Paths, parsing: Parsing): Promise<void> {
  const { output = '-', to, encoding, retag, enhanced, skipBadRecords } = parsing;
  for (const input of inputsAt(output, inputs)) {
    const refuse = (advice?: string): void => refuseOverwriting([output], [input], advice);
    if (output === '-' || destinationOf(output).kind !== 'file') refuse();
    const from = parsing.from ?? (await formatOf(output, input, parsing));
    if (from !== to || (to !== 'conllu' && to !== 'jsonl'))
      refuse(`${to} does not keep all of ${from}, so write to another file`);
    if (skipBadRecords) refuse('skipped records would be lost, so write to another file');
    if (retag && from === 'conllu') refuse('--retag would lose its tags and lemmas, so write to another file');
    if (enhanced && from === 'conllu' && (await hasEmptyNodes(output, encoding)))
      refuse('--enhanced would lose its empty nodes, so write to another file');
  }
}

async function hasEmptyNodes(path: string, encoding?: string): Promise<boolean> {
  let text = '';
  for await (const chunk of fileInput(path, CHUNK_BYTES, encoding).chunks) {
    text = text.slice(-32) + chunk.toString('latin1');
    if (/[\r\n]\d+\.\d+\t/.test(text)) return true;
  }
  return false;
}

/** It is read by its `path`, which leaves standard input unread, and judged by the `name` that it has as an input. */
async function formatOf(path: string, name: string, { encoding, textField }: Parsing): Promise<InputFormat> {
  const { format, input } = await detectFormat({ ...fileInput(path, CHUNK_BYTES, encoding), file: name }, textField);
  // Leaving the loop closes the file, which Windows would otherwise not let be replaced.
  for await (const _ of input.chunks) break;
  return format;
}

/** Throws now what reading would throw in its turn. Nothing is opened, since closing a pipe would end its writer. */
export function checkReadable(inputs: Paths): void {
  for (const path of inputs) {
    if (path === undefined || path === '-') continue;
    try {
      accessSync(path, constants.R_OK);
      if (statSync(path).isDirectory()) throw new Error('it is a folder');
    } catch (cause) {
      throw ioError('read', path, cause);
    }
  }
}

/** The files that make a folder a treebank. Models and results may be kept beside them. */
export function treebankFiles(folder: string | undefined): string[] {
  if (folder === undefined) return [];
  const names = quietly(() => readdirSync(folder)) ?? [];
  return names.filter((name) => /\.conll[ux]?(\.gz)?$|^readme\b/i.test(name)).map((name) => join(folder, name));
}
