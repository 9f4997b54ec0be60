import { basename } from 'node:path';
import { type Batch, sentenceCount, wordCount } from '../../core/batch/batch.js';
import { Column } from '../../core/batch/columns.js';
import { FeatherparseError } from '../../core/errors.js';
import { STAGES, type StageName, type TrainingData } from '../../core/model/model.js';
import { checkLengths, type LengthLimit } from '../../core/parser/checks.js';
import { checkReadable } from '../../node/files/overwrite.js';
import { segmenterFiles, type TrainOptions } from '../options.js';
import { type Corpora, checkNames, checkTrees, hasAny, holdOut, readCorpus } from './corpus.js';
import { joinCredits } from './credit.js';
import { hasSpacing } from './gold-tokens.js';
import { withoutTellingLabels } from './telling-labels.js';
import { findTreebank, languageOf } from './treebank.js';

export interface PreparedData {
  readonly corpora: Corpora;
  readonly description: TrainingData;
  /** By the names of the files. */
  readonly language?: string;
  /** Those asked for, or else all that the data supports. */
  readonly stages: readonly StageName[];
}

/** Finds, reads and checks all the data. A parser's sentences must be within the limit. */
export async function prepareData(options: TrainOptions, limit: LengthLimit): Promise<PreparedData> {
  const treebank = options.treebank === undefined ? undefined : await findTreebank(options.treebank);
  const trainFiles = [options.train ?? treebank?.train ?? []].flat();
  const devFiles = [options.dev ?? treebank?.dev ?? []].flat();
  checkReadable(
    [
      trainFiles,
      devFiles,
      options.silver,
      options.unlabelled,
      options.vectors,
      options.lexicon,
      segmenterFiles(options),
    ].flat(),
  );

  const asked = options.stages ?? (options.preset === 'paper' ? (['parse'] as const) : undefined);
  const check = (batch: Batch): void => {
    checkNames(batch);
    if (asked && !asked.includes('parse')) return;
    checkLengths(batch, limit);
    checkParsed(batch);
  };
  const all = await readCorpus(trainFiles, check);
  const { train, dev } = devFiles.length > 0 ? { train: all, dev: await readCorpus(devFiles, check) } : holdOut(all);
  const corpora = { train: withoutTellingLabels(train), dev };
  if (devFiles.length === 0) {
    const [held, total] = [sentenceCount(corpora.dev), sentenceCount(all)];
    const note = held < total ? `holding out ${held} of ${total} sentences` : 'too few sentences to hold any out';
    options.onNote?.(`No dev data: ${note}.`);
  }

  const stages = STAGES.filter((stage) => {
    if (asked && !asked.includes(stage)) return false;
    const lack = lackFor(stage, corpora.train);
    if (lack && asked)
      throw new FeatherparseError('INVALID_DATA', `the ${stage} stage cannot be trained: ${lack}`, {
        file: trainFiles[0],
      });
    if (lack) options.onNote?.(`Leaving out the ${stage} stage: ${lack}.`);
    return !lack;
  });
  const absent = (['lemma', 'xpos', 'feats'] as const).filter((name) => !hasAny(corpora.train, Column[name]));
  if (stages.includes('tag') && absent.length > 0 && options.init === undefined) {
    options.onNote?.(`Leaving out ${absent.join(', ').toUpperCase()}: the data has none.`);
  }

  const description = {
    name: options.dataName ?? treebank?.name ?? trainFiles.map((file) => basename(file)).join(', '),
    licence: options.dataLicence ?? treebank?.licence ?? null,
    credit: joinCredits(treebank?.credit, options.dataCredit),
    sentences: sentenceCount(corpora.train),
    words: wordCount(corpora.train),
    ...(options.lexicon && { lexicons: [options.lexicon].flat().map((file) => basename(file)) }),
  };
  return { corpora, description, language: languageOf(trainFiles), stages };
}

/** Data without any trees is an error too: a parser's model that cannot parse should be asked for by name. */
function checkParsed(batch: Batch): void {
  try {
    checkTrees(batch);
  } catch (error) {
    if (!(error instanceof FeatherparseError) || hasAny(batch, Column.head)) throw error;
    throw new FeatherparseError(error.code, `${error.reason}; to train without trees, use --stages segment,tag`, error);
  }
}

function lackFor(stage: StageName, train: Batch): string | undefined {
  if (stage === 'segment' && !hasAny(train, Column.form)) return 'the data has no word forms';
  if (stage === 'segment' && !hasSpacing(train)) return 'the data has neither "# text" lines nor SpaceAfter=No';
  if (stage === 'tag' && !hasAny(train, Column.upos)) return 'the data has no UPOS tags';
  return undefined;
}
