import { FeatherparseError } from '../core/errors.js';
import { type ParserKind, parserTags, type Stages } from '../core/model/model.js';
import { checkBilstmSize } from './bilstm-presets.js';
import type { TrainOptions } from './options.js';

const TRANSITION_ONLY = ['system', 'features', 'embeddingScale', 'hidden', 'teacher'] as const;
const BILSTM_ONLY = ['layers', 'nodes', 'vectors', 'patience', 'resume'] as const;

/** The kind of parser that the options and the model to adapt call for. Refuses options that do not apply to it. */
export function chooseParser(options: TrainOptions, base: Stages): ParserKind {
  const kind = options.parser ?? base.parse?.kind ?? (options.preset === 'accurate' ? 'biaffine' : 'transition');
  const conflict = conflictWith(kind, options, base);
  if (conflict) throw new FeatherparseError('INVALID_ARGUMENT', conflict);
  if (kind !== 'transition') checkBilstmSize(kind, options);
  return kind;
}

function conflictWith(kind: ParserKind, options: TrainOptions, { parse }: Stages): string | undefined {
  const has = (name: keyof TrainOptions): boolean => options[name] !== undefined && options[name] !== false;
  const [forTransition, forBilstm] = [TRANSITION_ONLY.find(has), BILSTM_ONLY.find(has)];
  if (parse && parse.kind !== kind) return `init has a ${parse.kind} parser, which cannot become a ${kind} parser`;
  if (kind === 'transition') {
    if (options.preset === 'accurate')
      return 'the accurate preset is for the BiLSTM parsers, not the transition parser';
    return forBilstm && `${forBilstm} is for the BiLSTM parsers; choose one with parser, or the accurate preset`;
  }
  if (forTransition) return `${forTransition} is for the transition parser, not the ${kind} parser`;
  if (options.stages === undefined || options.stages.includes('parse')) return undefined;
  if (options.stages.includes('tag') && parserTags(parse))
    return 'the tags of init come from its parser, so the tag stage can only be trained with the parse stage';
  return forBilstm && `${forBilstm} is for the parse stage, which stages leaves out`;
}
