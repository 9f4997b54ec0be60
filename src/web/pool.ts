import { closedError, errorOf, FeatherparseError, messageOf } from '../core/errors.js';
import { abortable } from '../core/flow/abort.js';
import type { Engine } from '../core/parser/engine.js';
import type { ParsedTexts, ParseOptions, TextPool, TextResult, TextTask } from '../core/parser/texts.js';
import type { Message } from '../core/wasm/messages.js';
import type { Reply } from './messages.js';
import { compiledModule } from './module.js';
import { startWorker, type Thread } from './start-worker.js';

interface Job {
  readonly task: TextTask;
  readonly resolve: (result: TextResult) => void;
  readonly reject: (error: unknown) => void;
}

function failure(cause: unknown): FeatherparseError {
  return new FeatherparseError('THREAD_FAILED', `a worker failed: ${messageOf(cause)}`, {}, { cause });
}

/** Workers that share no memory, so each has its own copy of the model. They start on demand, and take one job at a time. */
export class WebPool implements TextPool {
  readonly ahead: number;
  /** Each worker, with the job that it has. */
  readonly #workers = new Map<Thread, Job | undefined>();
  readonly #waiting = new Set<Job>();
  readonly #closing = new AbortController();
  readonly closed: AbortSignal = this.#closing.signal;

  constructor(
    private readonly engine: Engine,
    private readonly threads: number,
  ) {
    this.ahead = 2 * threads + 1;
  }

  async parse(texts: readonly string[], { from, retag }: ParseOptions, signal?: AbortSignal): Promise<ParsedTexts> {
    const { batch, places } = (await this.#run({ texts, options: { from, retag } }, signal)) as ParsedTexts;
    return { batch: { ...batch, texts: batch.texts && texts }, places };
  }

  async parseToJson(text: string, { from, retag }: ParseOptions, signal?: AbortSignal): Promise<Uint8Array> {
    const result = await this.#run({ texts: [text], options: { from, retag }, toJson: true }, signal);
    return (result as { bytes: Uint8Array }).bytes;
  }

  checkOpen(): void {
    this.closed.throwIfAborted();
  }

  close(): void {
    this.#closing.abort(closedError());
    this.#waiting.clear();
    for (const worker of this.#workers.keys()) this.#dismiss(worker);
  }

  dismissIdle(): void {
    for (const [worker, job] of this.#workers) if (!job) this.#dismiss(worker);
  }

  /** An abort rejects at once, and the task is done only if a worker has it already. */
  async #run(task: TextTask, signal?: AbortSignal): Promise<TextResult> {
    signal?.throwIfAborted();
    this.checkOpen();
    let job!: Job;
    const result = new Promise<TextResult>((resolve, reject) => {
      job = { task, resolve, reject };
    });
    this.#waiting.add(job);
    this.#dispatch();
    return abortable(result, [signal, this.closed]).finally(() => this.#waiting.delete(job));
  }

  #dispatch(): void {
    for (const job of this.#waiting) {
      const idle = [...this.#workers].find(([, own]) => !own)?.[0];
      if (!idle && this.#workers.size === this.threads) return;
      this.#waiting.delete(job);
      try {
        const worker = idle ?? this.#start();
        this.#workers.set(worker, job);
        worker.hold(true);
        if (idle) worker.send(job.task);
        else this.#sendFirst(worker, job.task);
      } catch (cause) {
        job.reject(failure(cause));
        for (const [worker, own] of this.#workers) if (own === job) this.#dismiss(worker);
      }
    }
  }

  /** A copy that is moved needs half the memory of one that the message makes. */
  #sendFirst(worker: Thread, task: TextTask): void {
    const shared = this.engine.share();
    const stages = shared.stages.map((stage) => ({
      ...stage,
      ticket: (stage.ticket as Message).map((part) => part.slice()),
    }));
    const moved = stages.flatMap(({ ticket }) => ticket.map(({ buffer }) => buffer));
    worker.send({ ...task, setup: { module: compiledModule(), engine: { ...shared, stages } } }, moved);
  }

  #start(): Thread {
    const onReply = (reply: Reply): void => {
      const job = this.#workers.get(worker);
      if (!job) return;
      if ('result' in reply) job.resolve(reply.result);
      else job.reject('fault' in reply ? errorOf(reply.fault) : reply.error);
      this.#workers.set(worker, undefined);
      worker.hold(false);
      this.#dispatch();
    };
    const worker = startWorker(onReply, (cause) => {
      this.#workers.get(worker)?.reject(failure(cause));
      this.#dismiss(worker);
      this.#dispatch();
    });
    return worker;
  }

  #dismiss(worker: Thread): void {
    if (this.#workers.delete(worker)) worker.end();
  }
}
