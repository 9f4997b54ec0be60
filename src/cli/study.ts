import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { FeatherparseError, printable } from '../core/errors.js';
import { printLine } from '../node/files/output.js';
import { refuseOverwriting, treebankFiles } from '../node/files/overwrite.js';
import type { StudyName } from '../study/grids.js';
import type { StudyOptions } from '../study/options.js';
import { PRESETS } from '../training/presets/plan.js';
import { toList, toNumber, toThreads } from './arguments.js';

const RESUMING = `
The output folder gets report.html, results.json, results.csv and the models. The same command again resumes a study
that was stopped; other treebanks add to the folder. Keep the machine idle while the study is timing.`;

const LIGHTER_HELP = `${RESUMING}

Examples:
  featherparse study lighter UD_Greek-GDT UD_Tamil-TTB -o lighter
  featherparse study lighter UD_English-EWT --tables 2 -o lighter`;

const PRECOMPUTE_HELP = `${RESUMING}

Examples:
  featherparse study precompute UD_Greek-GDT -o precompute
  featherparse study precompute UD_Greek-GDT --models lighter/models --preset fast -o precompute`;

const PARETO_HELP = `${RESUMING}
Energy is read from the CPU's RAPL counters, with one model training at a time. Without them it is estimated.

Examples:
  featherparse study pareto UD_Korean-Kaist --vectors cc.ko.300.vec.gz -o pareto
  featherparse study pareto UD_Vietnamese-VTB --layers 2 --nodes 400,800 --epochs 60 -o pareto`;

function toNumbers(text: string): number[] {
  return toList(text).map(toNumber);
}

function addStudy(
  parent: Command,
  study: StudyName,
  epochs = "passes over the data (default: the paper's 10)",
): Command {
  return parent
    .command(study)
    .argument('<treebanks...>', 'folders with *-train.conllu, *-test.conllu and perhaps *-dev.conllu')
    .requiredOption('-o, --output <folder>', 'where the results go')
    .option('--models <folder>', 'where models are kept; studies can share one (default: models in the output folder)')
    .option('--epochs <n>', epochs, toNumber)
    .option('--seed <n>', 'for training and the significance test (default: 1)', toNumber)
    .option('--threads <N|auto>', 'how many models train at once (default: auto)', toThreads)
    .option('--retime', 'time the kept models again, and train none')
    .option('--train-only', 'train the missing models, and leave timing for later')
    .option('--run-seconds <s>', 'the least length of each of the five timed runs (default: 0.1)', toNumber)
    .action(async (treebanks: string[], options: Omit<StudyOptions, 'study' | 'treebanks'>) => {
      const written = ['results.json', 'results.csv', 'report.html'].map((name) => join(options.output, name));
      refuseOverwriting([...written, '-'], [...treebanks.flatMap(treebankFiles), options.vectors]);
      const { runStudy } = await import('../study/study.js');
      const { StudyDisplay, formatAnswer } = await import('./study-display.js');
      const display = new StudyDisplay();
      const { answer, reportFile, failed } = await runStudy({
        ...options,
        study,
        treebanks,
        onProgress: (progress) => display.update(progress),
        onNote: (note) => display.print(note),
      }).finally(() => display.stop());
      if (!options.trainOnly) {
        await printLine(formatAnswer(answer));
        console.error(printable(`Wrote ${reportFile}.`));
      }
      if (failed.length > 0) throw new FeatherparseError('INVALID_DATA', `could not study ${failed.join(', ')}`);
    });
}

export function addStudyCommand(program: Command): void {
  const study = program.command('study').description('run an experiment on treebanks, and write a report with plots');
  addStudy(study, 'lighter')
    .description("the 2018 paper's Tables 2 to 4: what fewer features and smaller embeddings cost and gain")
    .option('--tables <list>', 'the tables to fill (default: 2,3,4)', toNumbers)
    .addHelpText('after', LIGHTER_HELP);
  addStudy(study, 'precompute')
    .description('precomputed tables against fewer features: speed, memory, start-up time and LAS')
    .addOption(new Option('--preset <name>', "adds this preset's parser to the paper's").choices(PRESETS))
    .addHelpText('after', PRECOMPUTE_HELP);
  addStudy(study, 'pareto', "the most passes over the data (default: the paper's 200, with early stopping)")
    .description("the 2021 paper's Pareto fronts: each parser's LAS against its speed and its training energy")
    .option('--parsers <list>', 'any of biaffine, labelling, pointer and transition (default: all)', toList)
    .option('--layers <list>', 'BiLSTM layers (default: 2,3)', toNumbers)
    .option('--nodes <list>', 'BiLSTM nodes, both directions together (default: 400,600,800,1000)', toNumbers)
    .option('--hidden <list>', "units in the transition parser's first layer (default: 64,128,256)", toNumbers)
    .option('--vectors <file>', 'pretrained word vectors for the BiLSTM parsers')
    .option('--watts <w>', 'the power of one busy core, where energy is estimated (default: 10)', toNumber)
    .addHelpText('after', PARETO_HELP);
}
