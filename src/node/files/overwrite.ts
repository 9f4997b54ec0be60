// What every run asks before it starts: can its inputs be read, and would an output land on one of them?
import { accessSync, constants, fstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { FeatherparseError, ioError } from '../../core/errors.js';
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
export function inputsAt(output: string, inputs: Paths): string[] {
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
