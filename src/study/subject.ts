import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { type Batch, wordCount } from '../core/batch/batch.js';
import { Column } from '../core/batch/columns.js';
import { FeatherparseError, messageOf, quote } from '../core/errors.js';
import { checkLengths } from '../core/parser/checks.js';
import { checkTrees, hasAny, holdOut, readCorpus } from '../training/data/corpus.js';
import { findTreebank, type Treebank } from '../training/data/treebank.js';
import { limitFor } from '../training/presets/parsers.js';
import { isPaperParser } from './grids.js';
import type { Failure, TreebankFacts } from './results/schema.js';
import { isSized, type ModelSettings } from './variant.js';

/** A treebank whose data has all been read and found sound. */
export interface Subject {
  readonly folder: string;
  readonly files: Pick<Treebank, 'train' | 'dev' | 'test'>;
  readonly facts: TreebankFacts;
}

/** Folders by treebank name. A folder given twice counts once. */
export function nameFolders(folders: readonly string[]): Map<string, string> {
  const named = new Map<string, string>();
  for (const folder of folders) {
    const name = basename(resolve(folder));
    if (resolve(named.get(name) ?? folder) !== resolve(folder)) {
      const reason = `two treebank folders are named ${quote(name)}, and results go by name; rename one`;
      throw new FeatherparseError('INVALID_ARGUMENT', reason);
    }
    named.set(name, folder);
  }
  return named;
}

function hashOf(...corpora: Batch[]): string {
  const hash = createHash('sha256');
  for (const { bytes } of corpora) hash.update(`${bytes.length}\n`).update(bytes);
  return hash.digest('hex');
}

/** Refuses data that one of the models could not be trained or tested on, before hours go into the others. */
export async function openSubject(folder: string, models: readonly ModelSettings[]): Promise<Subject> {
  const { name, ...files } = await findTreebank(folder);
  if (files.test.length === 0) {
    const reason = 'the folder has no test file, such as xx-ud-test.conllu';
    throw new FeatherparseError('INVALID_DATA', reason, { file: folder });
  }
  const [limit] = models.map(({ parser }) => limitFor(parser)).sort((a, b) => a.maxWords - b.maxWords);
  const read = (paths: readonly string[]): Promise<Batch> =>
    readCorpus(paths, (batch) => {
      if (limit) checkLengths(batch, limit);
      checkTrees(batch);
    });
  const train = await read(files.train);
  const dev = files.dev.length > 0 ? [await read(files.dev)] : [];
  const test = await read(files.test);
  if (models.some((model) => isSized(model) && !isPaperParser(model)) && !hasAny(train, Column.upos)) {
    const reason = "the data has no UPOS tags for the transition parser's tagger; leave that parser out of --parsers";
    throw new FeatherparseError('INVALID_DATA', reason, { file: files.train[0] });
  }
  const facts = {
    name,
    trainWords: wordCount(train),
    testWords: wordCount(test),
    trainHash: hashOf(train, ...dev),
    testHash: hashOf(test),
  };
  return { folder, files, facts };
}

/** The data that training chose its best epoch by. */
export async function readDev({ files }: Subject): Promise<Batch> {
  return files.dev.length > 0 ? readCorpus(files.dev) : holdOut(await readCorpus(files.train)).dev;
}

/** Results get shared, so a file is named without its folders. */
export function failureOf(treebank: string, error: unknown): Failure {
  if (!(error instanceof FeatherparseError)) return { treebank, code: 'INVALID_DATA', message: messageOf(error) };
  const { code, reason, line } = error;
  const file = error.file === undefined ? treebank : basename(resolve(error.file));
  const { message } = new FeatherparseError(code, reason, { file: file === treebank ? undefined : file, line });
  return { treebank, code, message };
}
