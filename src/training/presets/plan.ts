import type { StageName, Stages } from '../../core/model/model.js';
import type { BilstmRecipe, Recipe, TransitionRecipe, TransitionSystem } from '../jobs.js';
import type { Schedule } from '../loop/schedule.js';
import type { FeatureSet } from './features.js';

/** The transition parser's presets. */
export const PRESETS = ['fast', 'paper'] as const;
export type Preset = (typeof PRESETS)[number];
export const ALL_PRESETS = [...PRESETS, 'accurate'] as const;
export const SYSTEMS = ['arc-standard', 'swap', 'pseudo-projective'] as const satisfies TransitionSystem[];

/** What a user may change about a preset. */
export const PARSERS = ['transition', 'biaffine', 'labelling', 'pointer'] as const;
export type ParserKind = (typeof PARSERS)[number];

export interface Choices {
  /** `fast` (the default), `accurate` for a BiLSTM parser, or `paper` for exactly the recipe of the parser's paper. */
  readonly preset?: (typeof ALL_PRESETS)[number];
  /** The default is `biaffine` for `accurate`, else `transition`. All but `transition` are BiLSTM parsers. */
  readonly parser?: ParserKind;
  /** `arc-standard` (the default), or `swap`, which can build crossing arcs. */
  readonly system?: TransitionSystem;
  /** The default is `standard` for `paper`, and a set of its own for `fast`. */
  readonly features?: FeatureSet;
  /** Multiplies every embedding size. */
  readonly embeddingScale?: number;
  /** Units in the parser's first hidden layer. */
  readonly hidden?: number;
  /** Layers of the BiLSTM. The default is 2 for `paper`, else 3. */
  readonly layers?: number;
  /** Units in each layer of the BiLSTM, both directions together. The default is 400. */
  readonly nodes?: number;
  /** For `paper` the default is 10, or 200 with a BiLSTM. The other presets make more passes over smaller treebanks. */
  readonly epochs?: number;
  /** A BiLSTM parser stops after this many epochs without a better dev score. The default is 10 for `paper`, else none. */
  readonly patience?: number;
  /** Files, perhaps gzipped, with a form, its lemma, UPOS and FEATS on each line. The model holds all of them. */
  readonly lexicon?: string | readonly string[];
  /** A word list for a script without spaces, with lines like `word`, `word 120` and `word 120 tag`. The segmenter holds it. */
  readonly unspacedWords?: string;
  /** For a smaller file: the tagger learns about this many of the commonest word forms at most, and the parser half. */
  readonly maxForms?: number;
  /** With `init`, how far the model moves towards one trained freely: up to 1. The default is what is safe. */
  readonly blend?: number;
  /** The same data, options and seed give the same model. The default is 1. */
  readonly seed?: number;
}

export const DEFAULT_SEED = 1;

export type Stage = NonNullable<Stages[StageName]>;

/** How to train one stage, as plain data. */
export interface Plan<Settings = Stage['settings'], OwnRecipe = Recipe | TransitionRecipe | BilstmRecipe> {
  readonly kind: Stage['kind'];
  readonly settings: Settings;
  readonly recipe: OwnRecipe;
  readonly schedule: Schedule;
  /** When adapting, the share of its way from the start that each weight keeps. */
  readonly blend?: number;
}
