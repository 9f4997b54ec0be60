import type { Arcs, Batch } from '../document/batch.js';
import { FeatherparseError, messageOf } from '../errors.js';
import type { Stages } from '../model/model.js';
import { addon, kernel } from '../native/addon.js';
import type { Inference, Kernel, NativeParser, PhaseTimes } from '../native/types.js';
import { either, isBoolean, oneOf, type Rule, wholeNumber } from '../options.js';

/** No tables, tables for this many of the commonest forms (and for all tags and labels), or for all forms. */
export type Precompute = 'none' | 'all' | number;

export interface EngineOptions {
  /** The default is `all`, short of what would take the tables past 96 MB. It never changes the trees. */
  readonly precompute?: Precompute;
  /** Runs the literal float network in place of the quantised one. It is slower, and uses no tables. */
  readonly float?: boolean;
}

export const ENGINE_RULES: Record<keyof EngineOptions, Rule> = {
  precompute: either(oneOf(['none', 'all']), wholeNumber(0, 2 ** 31)),
  float: isBoolean,
};

const DEFAULT_TABLE_BYTES = 96 << 20;

function inferenceFor({ precompute, float = false }: EngineOptions): Inference {
  if (float && precompute !== undefined && precompute !== 'none') {
    throw new FeatherparseError(
      'INVALID_ARGUMENT',
      'the float network uses no tables, so it cannot go with precompute',
    );
  }
  return {
    kernel: kernel(),
    float,
    tables: precompute !== 'none',
    tabledForms: typeof precompute === 'number' ? precompute : undefined,
    maxTableBytes: precompute === undefined ? DEFAULT_TABLE_BYTES : undefined,
  };
}

/** A model's stages, loaded into native code: batches in, batches out. */
export class Engine {
  readonly kernel: Kernel;
  private readonly parser: NativeParser;
  private readonly labelNames: readonly string[];

  /** `file` names the model in errors. */
  constructor(stages: Stages, options: EngineOptions = {}, file?: string) {
    const inference = inferenceFor(options);
    this.kernel = inference.kernel;
    try {
      this.parser = new (addon().TransitionParser)(stages.parse, inference);
    } catch (cause) {
      throw new FeatherparseError(
        'INVALID_MODEL',
        `the model cannot be used: ${messageOf(cause)}`,
        { file },
        { cause },
      );
    }
    this.labelNames = stages.parse.vocabularies.label;
  }

  get tableBytes(): number {
    return this.parser.tableBytes();
  }

  parse(batch: Batch): Batch & { arcs: Arcs } {
    return { ...batch, arcs: { ...this.parser.parse(batch), labelNames: this.labelNames } };
  }

  profile(batch: Batch): PhaseTimes {
    return this.parser.profile(batch);
  }

  close(): void {
    this.parser.close();
  }
}
