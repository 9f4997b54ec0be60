import { type Command, Option } from 'commander';
import { FeatherparseError, printable } from '../errors.js';
import type { StudyName } from '../study/grids.js';
import type { StudyOptions } from '../study/options.js';
import { PRESETS } from '../training/presets.js';
import { toList, toNumber } from './arguments.js';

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

function addStudy(parent: Command, study: StudyName): Command {
  return parent
    .command(study)
    .argument('<treebanks...>', 'folders with *-train.conllu, *-test.conllu and perhaps *-dev.conllu')
    .requiredOption('-o, --output <folder>', 'where the results go')
    .option('--models <folder>', 'where models are kept; studies can share one (default: models in the output folder)')
    .option('--epochs <n>', "passes over the data (default: the paper's 10)", toNumber)
    .option('--seed <n>', 'for training and the significance test (default: 1)', toNumber)
    .option('--threads <N|auto>', 'how many models train at once (default: auto)', (text) =>
      text === 'auto' ? text : toNumber(text),
    )
    .option('--retime', 'time the kept models again, and train none')
    .option('--run-seconds <s>', 'the least length of each of the five timed runs (default: 0.1)', toNumber)
    .action(async (treebanks: string[], options: Omit<StudyOptions, 'study' | 'treebanks'>) => {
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
      console.log(formatAnswer(answer));
      console.error(printable(`Wrote ${reportFile}.`));
      if (failed.length > 0) throw new FeatherparseError('INVALID_DATA', `could not study ${failed.join(', ')}`);
    });
}

export function addStudyCommand(program: Command): void {
  const study = program.command('study').description('run an experiment on treebanks, and write a report with plots');
  addStudy(study, 'lighter')
    .description("the 2018 paper's Tables 2 to 4: what fewer features and smaller embeddings cost and gain")
    .option('--tables <list>', 'the tables to fill (default: 2,3,4)', (text) => toList(text).map(toNumber))
    .addHelpText('after', LIGHTER_HELP);
  addStudy(study, 'precompute')
    .description('precomputed tables against fewer features: speed, memory, start-up time and LAS')
    .addOption(new Option('--preset <name>', "adds this preset's parser to the paper's").choices(PRESETS))
    .addHelpText('after', PRECOMPUTE_HELP);
}
