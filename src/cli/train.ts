import { type Command, Option } from 'commander';
import { FeatherparseError, printable } from '../core/errors.js';
import { INPUT_FORMATS } from '../core/formats/names.js';
import { STAGES } from '../core/model/model.js';
import type { TrainOptions } from '../training/options.js';
import { FEATURE_SETS } from '../training/presets/features.js';
import { ALL_PRESETS, PARSERS, SYSTEMS } from '../training/presets/plan.js';
import { toList, toNumber, toThreads } from './arguments.js';
import { describeCost, duration, scoreList } from './text.js';

const HELP = `
All data is checked before the first epoch. The epoch that scores best on the dev data is kept.
A checkpoint, MODEL.checkpoint, is kept until the model is written.

Examples:
  featherparse train UD_Greek-GDT -o el.safetensors
  featherparse train UD_Greek-GDT --preset accurate --vectors cc.el.300.vec.gz --threads auto -o el-accurate.safetensors
  featherparse train UD_Greek-GDT --teacher el-accurate.safetensors --unlabelled news.txt -o el.safetensors
  featherparse train --init en --train mine.conllu -o mine.safetensors
  featherparse train --train a.conllu b.conllu --dev dev.conllu -o model.safetensors
  featherparse train UD_Greek-GDT --preset paper --system swap --features no-gd -o light.safetensors`;

/** The library names an option such as `embeddingScale`, where the command has `--embedding-scale`. */
function throwWithFlags(error: unknown): never {
  if (!(error instanceof FeatherparseError) || error.code !== 'INVALID_ARGUMENT') throw error;
  const names = /\b(embedding|vector|unlabelled|segmenter|data)(Scale|Text|Words|From|Name|Licence)\b/g;
  const reason = error.reason.replace(
    names,
    (_, first: string, second: string) => `--${first}-${second.toLowerCase()}`,
  );
  throw new FeatherparseError(error.code, reason, error);
}

export function addTrainCommand(program: Command): void {
  program
    .command('train')
    .description('train a model on a treebank')
    .argument('[treebank]', 'a folder with *-train.conllu and perhaps *-dev.conllu')
    .option('--train <files...>', 'training files, in place of a folder')
    .option('--dev <file>', "dev data (default: the folder's, or else a part of the training data)")
    .requiredOption('-o, --output <model>', 'the model file to write')
    .addOption(
      new Option(
        '--preset <name>',
        "accurate is a BiLSTM; paper is the recipe of the parser's paper (default: fast)",
      ).choices(ALL_PRESETS),
    )
    .option(
      '--stages <list>',
      `the stages to train, of ${STAGES.join(',')} (default: all that the data supports); parse alone means gold tags`,
      toList,
    )
    .addOption(
      new Option('--parser <kind>', 'the kind of parser (default: biaffine for accurate, else transition)').choices(
        PARSERS,
      ),
    )
    .addOption(
      new Option('--system <name>', 'the other two build crossing arcs (default: arc-standard)').choices(SYSTEMS),
    )
    .addOption(
      new Option('--features <set>', "a feature set of the paper, in place of the preset's").choices(FEATURE_SETS),
    )
    .option('--lexicon <files...>', 'forms with their lemma, UPOS and FEATS between tabs, for the model to hold')
    .option('--language <code>', "such as en or pt-BR, for the model to record (default: from the files' names)")
    .option('--init <model>', 'adapt this model, bundled or a file, to the data')
    .option('--blend <share>', 'how far it moves, up to 1, which may forget much (default: what is safe)', toNumber)
    .option('--embedding-scale <factor>', "multiplies the parser's embedding sizes (default: 1)", toNumber)
    .option('--hidden <units>', "the size of the parser's first hidden layer", toNumber)
    .option(
      '--max-forms <n>',
      'for a smaller file: the word forms that the tagger keeps; the parser keeps half',
      toNumber,
    )
    .option('--layers <n>', 'layers of the BiLSTM (default: 2 for paper, else 3)', toNumber)
    .option('--nodes <n>', 'units in a BiLSTM layer, both directions together (default: 400)', toNumber)
    .option('--vectors <file>', 'word vectors for a BiLSTM: a fastText or GloVe text file, perhaps gzipped')
    .option('--vector-words <n>', "how many of its first words to keep besides the data's (default: 50000)", toNumber)
    .option('--epochs <n>', "passes over the data (default: the paper's, or by the size of the data)", toNumber)
    .option('--patience <n>', 'stop a BiLSTM after this many epochs without gain (default: 10 for paper)', toNumber)
    .option('--silver <files...>', 'CoNLL-U that another parser has labelled, to learn from too')
    .option('--teacher <model>', 'a more accurate model, to make such data')
    .option('--unlabelled <files...>', 'text for the teacher to label, in any form that parse reads')
    .addOption(
      new Option('--unlabelled-from <format>', 'its form (default: by extension, else by content)').choices(
        INPUT_FORMATS,
      ),
    )
    .option('--unlabelled-words <n>', 'how many of its first words to use (default: 2000000)', toNumber)
    .option('--segmenter-text <files...>', 'plain text from which the segmenter learns names and abbreviations')
    .option('--abbreviations <file>', 'for the segmenter to carry: lines like "etc.", "Prof. Name" and "fig. 1"')
    .option('--splits <file>', 'multiword tokens for it to carry: lines like "gonna = gon na" and "*-me = * me"')
    .option('--unspaced-words <file>', 'a word list for it, for scripts without spaces: lines like "word 120 tag"')
    .option('--resume', 'go on from the checkpoint of an unfinished run')
    .option('--threads <N|auto>', 'for a BiLSTM or a teacher; any number gives the same model (default: 1)', toThreads)
    .option('--watts <w>', 'the power of one busy core, where energy is estimated (default: 10)', toNumber)
    .option('--seed <n>', 'the same seed gives the same model (default: 1)', toNumber)
    .option('--data-name <name>', "the data's name, for the model to record (default: the folder's)")
    .option('--data-licence <name>', "the data's licence, likewise (default: from the folder's README)")
    .option('--data-credit <text>', "credit to record besides the README's, such as a lexicon's notice")
    .addHelpText('after', HELP)
    .action(async (treebank: string | undefined, options: TrainOptions) => {
      if (options.output === '-')
        throw new FeatherparseError('INVALID_ARGUMENT', 'a model cannot go to standard output, so -o must name a file');
      const { train } = await import('../training/train.js');
      const display = new (await import('./training-display.js')).TrainingDisplay();
      const { info, cost } = await train({
        ...options,
        treebank,
        onProgress: (progress) => display.update(progress),
        onNote: (note) => console.error(printable(note)),
      })
        .catch(throwWithFlags)
        .finally(() => display.stop());
      const took = duration(cost.seconds);
      console.error(`Cost: ${describeCost(cost)}.`);
      console.error(printable(`Wrote ${options.output} after ${took}. Dev scores ${scoreList(info)}.`));
    });
}
