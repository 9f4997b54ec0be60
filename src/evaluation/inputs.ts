import { types } from 'node:util';
import { FeatherparseError } from '../core/errors.js';
import { checkArgument, type Rule } from '../core/options.js';
import { argumentInput, fileInput, type Input, memoryInput } from '../node/files/input.js';
import { checkReadable, refuseOverwriting } from '../node/files/overwrite.js';

const isPathOrBytes: Rule = {
  expected: 'the path of a CoNLL-U file, or its bytes (for CoNLL-U in a string, use Buffer.from)',
  accepts: (value) => (typeof value === 'string' ? value !== '' && !value.includes('\n') : types.isUint8Array(value)),
};

/** An argument of the API. Errors in bytes carry the argument's name in place of a file's. */
export function pathOrBytesInput(name: string, value: string | Uint8Array): Input {
  checkArgument(name, value, isPathOrBytes);
  return typeof value === 'string' ? fileInput(value) : memoryInput(value, name);
}

/** The files on a command line, of which one may be `-`. The scores go to standard output. */
export function argumentInputs(...paths: string[]): Input[] {
  if (paths.indexOf('-') !== paths.lastIndexOf('-')) {
    throw new FeatherparseError('INVALID_ARGUMENT', 'only one of the files can be standard input ("-")');
  }
  refuseOverwriting(['-'], paths);
  checkReadable(paths);
  return paths.map((path) => argumentInput(path));
}
