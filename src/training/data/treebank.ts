import { readdir, readFile } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { FeatherparseError, ioError } from '../../core/errors.js';

/** A treebank folder, laid out as Universal Dependencies releases are. */
export interface Treebank {
  readonly name: string;
  readonly train: readonly string[];
  readonly dev: readonly string[];
  readonly test: readonly string[];
  readonly licence: string | null;
  readonly credit: string | null;
}

const DATA_FILE = /^(?!\.).*\.conll[ux]?(\.gz)?$/i;

export async function findTreebank(folder: string): Promise<Treebank> {
  const files = await readdir(folder).catch((cause: NodeJS.ErrnoException) => {
    if (cause.code !== 'ENOTDIR') throw ioError('read', folder, cause);
    throw new FeatherparseError('INVALID_ARGUMENT', 'this is a file, not a treebank folder; name files with --train', {
      file: folder,
    });
  });
  // A file beside its own gzipped copy counts once.
  const data = files.filter(
    (file) => DATA_FILE.test(file) && !(/\.gz$/.test(file) && files.includes(file.slice(0, -3))),
  );
  const part = (name: string): string[] =>
    data
      .filter((file) => partOf(file) === name)
      .sort()
      .map((file) => join(folder, file));
  if (part('train').length === 0) {
    throw new FeatherparseError('INVALID_DATA', 'the folder has no training file, such as xx-ud-train.conllu', {
      file: folder,
    });
  }

  const readme = files.find((file) => /^readme(\.md|\.txt)?$/i.test(file));
  const about = readme ? await readFile(join(folder, readme), 'utf8').catch(() => '') : '';
  const field = (name: string): string | null =>
    [...about.matchAll(new RegExp(`^${name}:[ \\t]*(\\S.*)`, 'gm'))].at(-1)?.[1].trim() ?? null;
  return {
    name: basename(resolve(folder)),
    train: part('train'),
    dev: part('dev'),
    test: part('test'),
    licence: field('Licen[sc]e'),
    credit: field('Contributors'),
  };
}

/** The language code that all the files' names start with, as in `en_ewt-ud-train.conllu`. */
export function languageOf(files: readonly string[]): string | undefined {
  const codes = new Set(files.map((file) => /^([a-z]{2,3})(_\w+)?-ud-/.exec(basename(file))?.[1]));
  return codes.size === 1 ? [...codes][0] : undefined;
}

/** The last of the words train, dev and test in a file's name. */
function partOf(file: string): string | undefined {
  return [...file.toLowerCase().matchAll(/(?<![a-z])(train|dev|test)(?:ing|el)?(?![a-z])/g)].at(-1)?.[1];
}
