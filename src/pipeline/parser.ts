import { type Document, documentOf } from '../document/document.js';
import { conlluBatch } from '../formats/conllu-stream.js';
import { INPUT_FORMATS, type InputFormat } from '../formats/names.js';
import { describeModel, type ModelInfo } from '../model/info.js';
import { DEFAULT_MODEL, type ModelSource, openModel } from '../model/open.js';
import { checkArgument, checkOptions, either, isName, isString, oneOf } from '../options.js';
import { ENGINE_RULES, Engine, type EngineOptions } from './engine.js';

export type LoadOptions = EngineOptions;

export interface ParseOptions {
  /** What the string holds. */
  readonly from: InputFormat;
}

/** A loaded model. */
export class Parser {
  readonly #engine: Engine;
  readonly info: ModelInfo;

  /** @internal */
  constructor(engine: Engine, info: ModelInfo) {
    this.#engine = engine;
    this.info = info;
  }

  /** Parses on the calling thread. */
  parse(input: string, options: ParseOptions): Document {
    checkArgument('input', input, isString);
    checkOptions(options, { from: oneOf(INPUT_FORMATS) });
    return documentOf(this.#engine.parse(conlluBatch(input)));
  }
}

/**
 * Loads a bundled model by name, a model file by path, or a model file's bytes.
 *
 * @example
 * const parser = await load('en');
 */
export async function load(source: ModelSource = DEFAULT_MODEL, options: LoadOptions = {}): Promise<Parser> {
  const isBytes = { expected: 'a Uint8Array', accepts: (value: unknown): boolean => value instanceof Uint8Array };
  checkArgument('model', source, either(isName, isBytes));
  checkOptions(options, ENGINE_RULES);
  const { model, file } = await openModel(source);
  return new Parser(new Engine(model.stages, options, file), describeModel(model));
}
