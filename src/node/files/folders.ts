import { readdirSync, realpathSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { FeatherparseError, ioError, printable } from '../../core/errors.js';
import type { InputFormat } from '../../core/formats/names.js';
import { inputFormatNamedBy } from './detect.js';
import { refuseOverwriting } from './overwrite.js';
import { quietly } from './temporary-files.js';

export interface Listing {
  readonly files: readonly string[];
  /** Whether the output should say which file each document is from. */
  readonly namesFiles: boolean;
  /** For each folder in which something was passed over, a line that says so. */
  readonly notes: readonly string[];
}

const EXAMPLES = 5;

/**
 * The arguments, with each folder's files in its place. A folder gives the files whose extension names one of the
 * `formats`, and `.txt` files if it `takesText`. None of them may be the output.
 */
export function listInputs(
  paths: readonly string[],
  formats: readonly InputFormat[],
  takesText: boolean,
  output = '-',
): Listing {
  const isWanted = (name: string): boolean => {
    const format = inputFormatNamedBy(name);
    return format ? formats.includes(format) : takesText && /\.te?xt(\.gz)?$/i.test(name);
  };
  const isFolder = (path: string): boolean => path !== '-' && quietly(() => statSync(path).isDirectory()) === true;
  const notes: string[] = [];
  const files = paths.flatMap((path) => {
    if (!isFolder(path)) return path;
    const { found, passed } = walk(path, isWanted);
    const note = passed.length > 0 ? `passed over ${describe(passed)}` : '';
    if (found.length === 0) {
      const reason = ['the folder has no file to read', note].filter(Boolean).join('; ');
      throw new FeatherparseError('INVALID_DATA', reason, { file: path });
    }
    refuseOverwriting([output], found, 'write to a file outside the folder');
    if (note) notes.push(printable(`${path}: ${note}`));
    return found;
  });
  return { files: files.length > 0 ? files : ['-'], namesFiles: paths.length > 1 || paths.some(isFolder), notes };
}

/** In the order of the names' code units, which is the same on every system. A linked folder is read once. */
function walk(top: string, isWanted: (name: string) => boolean): { found: string[]; passed: string[] } {
  const [found, passed, seen] = [[] as string[], [] as string[], new Set<string>()];
  const visit = (folder: string): void => {
    let names: string[];
    try {
      if (seen.size === seen.add(realpathSync(folder)).size) return;
      names = readdirSync(folder).sort();
    } catch (cause) {
      throw ioError('read', folder, cause);
    }
    for (const name of names) {
      const path = join(folder, name);
      const stats = /^[.~]|^node_modules$/.test(name) ? undefined : quietly(() => statSync(path));
      if (stats?.isDirectory()) visit(path);
      else (stats?.isFile() && isWanted(name) ? found : passed).push(path);
    }
  };
  visit(top);
  return { found, passed };
}

/** One of each extension comes first, so that the examples show what kinds there are. */
function describe(paths: readonly string[]): string {
  const kinds = new Map(paths.toReversed().map((path) => [extname(path), path]));
  const examples = [...new Set([...kinds.values(), ...paths])].slice(0, EXAMPLES).sort();
  const more = paths.length > EXAMPLES ? `, and ${paths.length - EXAMPLES} more` : '';
  return `${paths.length} hidden or of another kind: ${examples.join(', ')}${more}`;
}
