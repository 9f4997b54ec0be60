import { describeModel } from '../core/model/info.js';
import { languageOf } from '../core/model/model.js';
import { decodeModel } from '../core/model/model-file.js';
import { checkArgument, checkOptions } from '../core/options.js';
import { Engine } from '../core/parser/engine.js';
import {
  ENGINE_RULES,
  type EngineOptions,
  isThreads,
  MAX_THREADS,
  type Threads,
} from '../core/parser/engine-options.js';
import { CoreParser } from '../core/parser/parser.js';
import { isResource, modelBytes, nameOf, type Resource } from './download.js';
import { init } from './module.js';
import { WebPool } from './pool.js';

export interface LoadOptions extends EngineOptions {
  /** How many Web Workers `parseAsync` and `parseAll` may use, each with a copy of the model. The default is 1. */
  readonly threads?: Threads;
}

/** A loaded model. Its synchronous methods run on the calling thread, and the others in Web Workers. */
export class Parser extends CoreParser {}

/**
 * Loads a model from its URL or its bytes.
 *
 * @example
 * const parser = await load('/models/en.safetensors');
 */
export async function load(source: Resource, options: LoadOptions = {}): Promise<Parser> {
  checkArgument('model', source, isResource);
  checkOptions(options, { ...ENGINE_RULES, threads: isThreads });
  // The caller may change its options while this waits, or later.
  const { threads = 1, ...own } = structuredClone({ ...options });
  const file = nameOf(source);
  const [bytes] = await Promise.all([modelBytes(source, file), init()]);
  const model = decodeModel(bytes, file);
  const engine = new Engine(model.stages, { ...own, language: languageOf(model) }, file);
  const cores = Math.min(globalThis.navigator?.hardwareConcurrency ?? 1, MAX_THREADS);
  try {
    return new Parser(
      engine.loadAll(),
      describeModel(model),
      new WebPool(engine, threads === 'auto' ? cores : threads),
    );
  } catch (error) {
    engine.close();
    throw error;
  }
}
