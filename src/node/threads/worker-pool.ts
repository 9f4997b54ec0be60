import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { closedError, errorOf, FeatherparseError, messageOf } from '../../core/errors.js';
import { onAbort } from '../../core/flow/abort.js';
import type { Engine, Usage } from '../../core/parser/engine.js';
import type { ParsedTexts, ParseOptions, TextPool } from '../../core/parser/texts.js';
import { packageRoot } from '../addon.js';
import { asBuffer } from '../files/decode.js';
import type { Piece } from '../streams/cutting.js';
import type { ConvertedPiece, PieceSettings } from '../streams/piece.js';
import type { Runner } from '../streams/runner.js';
import { movableIn, type Reply, type Request, type Result, type Task } from './messages.js';

/** A worker has its next task at hand when it finishes one. */
const TASKS_PER_WORKER = 2;
/** In characters: work that any task may wait for, and work that none may. */
const [BRIEF_WORK, LONG_WORK] = [1 << 10, 1 << 16];
/** Workers end after this long without work, so a parser that is never closed can still be collected. */
const IDLE_MILLISECONDS = 10_000;
/** A worker makes little garbage, and would otherwise let it grow to 48 MB. */
const YOUNG_HEAP_MEGABYTES = 6;

interface Job {
  readonly task: Task;
  readonly signal?: AbortSignal;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

interface Member {
  readonly worker: Worker;
  /** Those that it has been sent, oldest first. */
  readonly jobs: Job[];
  hasEngine: boolean;
}

/** A task that is sent cannot move to a worker that falls idle, so it must not wait for much more work than it is. */
function mayWaitFor(task: Task, ahead: Task): boolean {
  if ('piece' in ahead) return 'piece' in task;
  const sizeOf = (texts: readonly string[]): number => texts.reduce((size, { length }) => size + length, 0);
  const own = 'piece' in task ? LONG_WORK : sizeOf(task.texts);
  return sizeOf(ahead.texts) <= Math.min(Math.max(4 * own, BRIEF_WORK), LONG_WORK);
}

/** Worker threads around one engine's native stages. They start on demand, and hold the process only while a result is awaited. */
export class WorkerPool implements Runner, TextPool {
  readonly ahead: number;
  readonly pieceScale: number;
  readonly usage: Usage = { segment: 0, tag: 0, parse: 0, words: 0 };
  private readonly members = new Set<Member>();
  /** Jobs that no worker has been sent, as two stacks: taking from the front of one long array is slow. */
  private arrived: Job[] = [];
  private due: Job[] = [];
  /** Jobs that are neither done nor aborted. */
  private awaited = 0;
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly closing = new AbortController();
  readonly closed: AbortSignal = this.closing.signal;

  constructor(
    private readonly engine: Engine,
    private readonly threads: number,
  ) {
    // The spare ones keep the others busy while the first in line is slow, or its result is being written.
    this.ahead = (TASKS_PER_WORKER + 2) * threads;
    // Much of the main thread's work is the same for a piece of any size.
    this.pieceScale = threads > 1 ? 4 : 1;
  }

  /** Starts the workers, and loads the model while they get ready. */
  startAll(): this {
    while (this.members.size < this.threads) this.start();
    this.engine.loadAll();
    return this;
  }

  async convert(piece: Piece, settings: PieceSettings, signal?: AbortSignal): Promise<ConvertedPiece> {
    const converted = (await this.run({ piece, settings }, signal)) as ConvertedPiece;
    return { ...converted, bytes: asBuffer(converted.bytes) };
  }

  async parse(texts: readonly string[], { from, retag }: ParseOptions, signal?: AbortSignal): Promise<ParsedTexts> {
    const { batch, places } = (await this.run({ texts, options: { from, retag } }, signal)) as ParsedTexts;
    return { batch: { ...batch, texts: batch.texts && texts }, places };
  }

  async parseToJson(text: string, { from, retag }: ParseOptions, signal?: AbortSignal): Promise<Buffer> {
    const { bytes } = (await this.run({ texts: [text], options: { from, retag }, toJson: true }, signal)) as {
      bytes: Uint8Array;
    };
    return asBuffer(bytes);
  }

  checkOpen(): void {
    if (this.closed.aborted) throw closedError();
  }

  close(): void {
    this.closing.abort(closedError());
    clearTimeout(this.idleTimer);
    for (const member of this.members) this.dismiss(member, closedError());
    for (const job of [...this.due.splice(0), ...this.arrived.splice(0)]) job.reject(closedError());
  }

  /** An abort rejects at once, and the task is done only if a worker has it already. */
  private async run(task: Task, signal?: AbortSignal): Promise<Result> {
    signal?.throwIfAborted();
    this.checkOpen();
    let stopListening: (() => void) | undefined;
    if (this.awaited++ === 0) for (const { worker } of this.members) worker.ref();
    try {
      return await new Promise((resolve, reject) => {
        stopListening = signal && onAbort(signal, () => reject(signal.reason));
        this.arrived.push({ task, signal, resolve, reject });
        this.dispatch();
      });
    } finally {
      stopListening?.();
      if (--this.awaited === 0) for (const { worker } of this.members) worker.unref();
    }
  }

  private firstInLine(): Job | undefined {
    if (this.due.length === 0) [this.due, this.arrived] = [this.arrived.reverse(), []];
    return this.due.at(-1);
  }

  private dispatch(): void {
    for (let job = this.firstInLine(); job; job = this.firstInLine()) {
      const { task } = job;
      const members = [...this.members];
      let freest = members.find(({ jobs }) => jobs.length === 0);
      if (!freest && members.length === this.threads) {
        freest = members.find(({ jobs }) => jobs.length < TASKS_PER_WORKER && mayWaitFor(task, jobs[0].task));
        if (!freest) return;
      }
      this.due.pop();
      try {
        job.signal?.throwIfAborted();
        this.send(freest ?? this.start(), job);
      } catch (error) {
        job.reject(error);
      }
    }
  }

  private send(member: Member, job: Job): void {
    const { task } = job;
    const request: Request = member.hasEngine ? task : { ...task, engine: this.engine.share() };
    member.worker.postMessage(request, 'piece' in task ? movableIn(task.piece) : []);
    member.hasEngine = true;
    member.jobs.push(job);
  }

  private receive(member: Member, reply: Reply): void {
    const job = member.jobs.shift();
    if (!job) return;
    if ('result' in reply) {
      for (const name of Object.keys(reply.usage) as (keyof Usage)[]) this.usage[name] += reply.usage[name];
      job.resolve(reply.result);
    } else {
      job.reject('fault' in reply ? errorOf(reply.fault) : reply.error);
    }
    this.dispatch();
    if (member.jobs.length > 0) return;
    this.idleTimer ??= setTimeout(() => this.dismissIdle(), IDLE_MILLISECONDS).unref();
    this.idleTimer.refresh();
  }

  private start(): Member {
    const failure = (cause: unknown): FeatherparseError =>
      new FeatherparseError('THREAD_FAILED', `a worker thread failed: ${messageOf(cause)}`, {}, { cause });
    let worker: Worker;
    try {
      // The host's own flags, such as --input-type and --import, are not meant for this program.
      worker = new Worker(join(packageRoot, 'dist', 'node', 'threads', 'worker.js'), {
        execArgv: [],
        resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MEGABYTES },
      });
    } catch (cause) {
      throw failure(cause);
    }
    const member: Member = { worker, jobs: [], hasEngine: false };
    const lose = (cause: unknown): void => {
      this.dismiss(member, failure(cause));
      this.dispatch();
    };
    worker.on('message', (reply: Reply) => this.receive(member, reply));
    // Replies are matched to jobs by their order, so none may go missing.
    worker.on('messageerror', lose).on('error', lose);
    worker.on('exit', (status) => lose(`it ended with status ${status}`));
    if (this.awaited === 0) worker.unref();
    this.members.add(member);
    return member;
  }

  dismissIdle(): void {
    for (const member of this.members) if (member.jobs.length === 0) this.dismiss(member);
    // The timer holds the pool too.
    clearTimeout(this.idleTimer);
    this.idleTimer = undefined;
  }

  private dismiss(member: Member, error?: FeatherparseError): void {
    if (!this.members.delete(member)) return;
    for (const job of member.jobs.splice(0)) job.reject(error);
    void member.worker.terminate();
  }
}
