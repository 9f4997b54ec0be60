import type { Command } from 'commander';
import { describeModel, type StageInfo } from '../core/model/info.js';
import { addsTags, type StageName, type TrainingData, traitsOf } from '../core/model/model.js';
import { addon, kernel, whyNoAddon } from '../node/addon.js';
import { printLine } from '../node/files/output.js';
import { refuseOverwriting } from '../node/files/overwrite.js';
import { bundledModels, installedModels, LANGUAGE_CODES, modelPath } from '../node/installed.js';
import { DEFAULT_MODEL, openModel } from '../node/models.js';
import { count, fields, scoreList } from './text.js';

const HELP = `
Examples:
  featherparse info
  featherparse info el.safetensors --json`;

function describe(name: StageName, stage: StageInfo): string {
  const { summary } = traitsOf(stage);
  const more = name !== 'tag' && addsTags(stage) ? '; predicts tags and lemmas too' : '';
  return `${[stage.kind, summary, `${count(stage.parameters)} parameters`].filter(Boolean).join(', ')}${more}`;
}

function describeTeacher({ data, files, words }: NonNullable<TrainingData['teacher']>): string {
  return `a model of ${data}, which labelled ${count(words)} words of ${[...files, 'altered data'].join(', ')}`;
}

export function addInfoCommand(program: Command): void {
  program
    .command('info')
    .description('describe a model and this installation')
    .argument('[model]', 'a bundled model, a language code or a model file', DEFAULT_MODEL)
    .option('--json', 'print JSON, with every setting')
    .addHelpText('after', HELP)
    .action(async (source: string, options: { json?: boolean }) => {
      refuseOverwriting(['-'], [modelPath(source)]);
      const model = describeModel((await openModel(source)).model);
      const { kernels } = addon();
      const installed = installedModels().map(({ name }) => name);
      const installable = LANGUAGE_CODES.filter((code) => !installed.includes(code));
      const about = {
        version: program.version(),
        kernel: kernel(),
        kernels,
        bundledModels: bundledModels(),
        installedModels: installed,
        installableModels: installable,
        model,
      };
      if (options.json) return printLine(JSON.stringify(about, null, 2));
      const { data, training, stages } = model;
      const stageRows = Object.entries(stages).map(
        ([name, stage]) => [`Stage ${name}`, describe(name as StageName, stage)] as const,
      );
      await printLine(
        fields([
          ['Model', `${source} (format ${model.formatVersion}, preset ${training.preset}, seed ${training.seed})`],
          ['Language', model.language ?? 'not recorded'],
          ...stageRows,
          ['Dev scores', scoreList(model)],
          ['Data', `${data.name}: ${count(data.sentences)} sentences, ${count(data.words)} words`],
          ...(data.teacher ? [['Teacher', describeTeacher(data.teacher)] as const] : []),
          ...(data.silver
            ? [['Silver', `${count(data.silver.words)} words of ${data.silver.files.join(', ')}`] as const]
            : []),
          ...(data.lexicons ? [['Lexicons', data.lexicons.join(', ')] as const] : []),
          ['Licence', data.licence ?? 'not recorded'],
          ['Credit', data.credit ?? 'not recorded'],
          ['featherparse', `${about.version}, with the models ${installed.join(', ')}`],
          ...(installable.length > 0
            ? [['More languages', `${installable.join(', ')}: npm install featherparse-CODE`] as const]
            : []),
          [
            'Kernel',
            whyNoAddon() ? `wasm, since ${whyNoAddon()}` : `${about.kernel} (this CPU runs ${kernels.join(', ')})`,
          ],
        ]),
      );
    });
}
