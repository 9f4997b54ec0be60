import { isPaperParser } from '../../grids.js';
import { isParetoCell, type Results } from '../../results/schema.js';
import { listed, plural } from '../figures.js';

/** How the Pareto study's models were trained, and where their energy comes from. */
export function paretoMethod({ settings, cells: all }: Results): string[] {
  const { seed, epochs, vectors, watts } = settings;
  const cells = all.filter(isParetoCell);
  const sources = new Set(cells.map((cell) => cell.energySource));
  const resumed = cells.filter((cell) => cell.resumes > 0).length;
  const sentences = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' ');
  const training = sentences(
    `Each model was trained once, with seed ${seed}${epochs === null ? '' : `, for at most ${plural(epochs, 'epoch')}`},`,
    'and its best epoch on the dev data kept. LAS is with gold words, without label subtypes.',
    cells.some(isPaperParser) &&
      'The BiLSTM parsers read no tags, stop early when dev LAS no longer rises, and have ' +
        `${vectors ? `the word vectors in ${vectors.name}` : 'no pretrained word vectors'}.`,
    !cells.every(isPaperParser) &&
      'The transition parser reads predicted tags, and its tagger counts in its speed, energy, time and parameters.',
  );
  const energy = sentences(
    cells.length > 0 && `Training ran on ${listed([...new Set(cells.flatMap((cell) => cell.trainedOn.split('; ')))])}.`,
    sources.has('rapl') && "Measured energy is from the CPU's RAPL counters, less idle power, one model at a time.",
    sources.has('estimated') &&
      `Estimated energy is each training's CPU time × ${watts} W, because no energy counters could be read. ` +
        'It ranks the models by CPU time, and its joules are only as good as that wattage.',
    sources.size > 1 && 'These results mix the two, which do not compare well.',
    resumed > 0 &&
      `${plural(resumed, 'training')} went on from a checkpoint; the cost of the earlier epochs is counted.`,
  );
  return [training, energy].filter(Boolean);
}
