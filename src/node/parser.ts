import type { Transform } from 'node:stream';
import { INPUT_FORMATS, OUTPUT_FORMATS } from '../core/formats/names.js';
import { describeModel, type ModelInfo } from '../core/model/info.js';
import { languageOf } from '../core/model/model.js';
import { checkArgument, checkOptions, isBoolean, isFunction, isName, isSignal, oneOf } from '../core/options.js';
import { Engine } from '../core/parser/engine.js';
import { ENGINE_RULES, type EngineOptions } from '../core/parser/engine-options.js';
import { CoreParser } from '../core/parser/parser.js';
import { isEncoding } from './files/decode.js';
import { DEFAULT_MODEL, isModelSource, type ModelSource, openModel } from './models.js';
import { ParseStream, type StreamOptions } from './streams/stream.js';
import { isThreads, type Threads, threadCount } from './threads/threads.js';
import { WorkerPool } from './threads/worker-pool.js';

export interface LoadOptions extends EngineOptions {
  /** How many worker threads `parseAsync`, `parseAll` and `stream` may use. The default is 1. */
  readonly threads?: Threads;
}

const STREAM_RULES = {
  from: oneOf(INPUT_FORMATS),
  to: oneOf(OUTPUT_FORMATS),
  encoding: isEncoding,
  retag: isBoolean,
  textField: isName,
  idField: isName,
  outputField: isName,
  file: isName,
  onBadRecord: isFunction,
  onWarning: isFunction,
  signal: isSignal,
};

/** A loaded model. Its synchronous methods run on the calling thread, and the others on worker threads. */
export class Parser extends CoreParser {
  readonly #pool: WorkerPool;

  /** @internal */
  constructor(engine: Engine, info: ModelInfo, threads: number) {
    const pool = new WorkerPool(engine, threads);
    super(engine, info, pool);
    this.#pool = pool;
  }

  /**
   * The `parse` command as a stream: bytes in, bytes out.
   *
   * @example
   * await pipeline(source, parser.stream({ from: 'jsonl', to: 'jsonl' }), sink);
   */
  stream(options: StreamOptions = {}): Transform {
    checkOptions(options, STREAM_RULES);
    this.#pool.checkOpen();
    return new ParseStream(this.#pool, options);
  }
}

/**
 * Loads a bundled model by name, a model file by path, or a model file's bytes.
 *
 * @example
 * const parser = await load('en');
 */
export async function load(source: ModelSource = DEFAULT_MODEL, options: LoadOptions = {}): Promise<Parser> {
  checkArgument('model', source, isModelSource);
  checkOptions(options, { ...ENGINE_RULES, threads: isThreads });
  // The caller may change its options while this waits, or later.
  const own = structuredClone({ ...options });
  const { model, file } = await openModel(source);
  const engine = new Engine(model.stages, { ...own, language: languageOf(model) }, file);
  try {
    return new Parser(engine.loadAll(), describeModel(model), await threadCount(own.threads));
  } catch (error) {
    engine.close();
    throw error;
  }
}
