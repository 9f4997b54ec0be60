import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { type ErrorCode, FeatherparseError, ioError } from '../../core/errors.js';
import type { NativeTrainer, Weights } from '../../core/native.js';
import { sum } from '../../core/sum.js';
import { destinationOf } from '../../node/files/destination.js';
import { checkWritable, writeWhole } from '../../node/files/output.js';

/** How far a pass has come. */
export interface Standing {
  readonly epochs: number;
  readonly best: Weights;
  readonly bestScore: number;
  /** Epochs since the score last rose. */
  readonly staleEpochs: number;
}

/** All that decides the model, each part as text under the name that a refusal gives it. */
export type Fingerprint = Readonly<Record<string, string>>;

interface Contents {
  readonly fingerprint: Fingerprint;
  /** A run makes the same passes in the same order each time. */
  readonly finished: readonly Standing[];
  readonly current?: { readonly standing: Standing; readonly state: Float32Array };
}

// The file is this line, the SHA-256 of the rest, and the contents as V8 serialises them.
const MAGIC = 'featherparse checkpoint ';
const FIRST_LINE = Buffer.from(`${MAGIC}2\n`);
const CONTENTS_START = FIRST_LINE.length + 32;
/** Node reads and hashes 2 GiB at once, and the vocabularies need some of that. */
const MAX_NUMBERS_BYTES = 1900 << 20;

export function digestOf(...parts: (Uint8Array | Float32Array | string)[]): Buffer {
  return parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();
}

/** Undefined without an output file: a device or a pipe has no place beside it. */
export function checkpointPath(output: string | undefined): string | undefined {
  if (output === undefined || destinationOf(output).kind !== 'file') return undefined;
  return `${output}.checkpoint`;
}

/** The checkpoint of one run, which is replaced whole each time. One that cannot be written does not end the run. */
export class Checkpoints {
  private finished: Standing[] = [];
  private current: Contents['current'];
  private passes = 0;
  private savesEpochs = false;
  private lastProblem: string | undefined;

  constructor(
    private readonly path: string,
    private readonly fingerprint: Fingerprint,
    private readonly onNote?: (note: string) => void,
  ) {}

  get exists(): boolean {
    return existsSync(this.path);
  }

  /** Takes up the file, if there is one. */
  async resume(): Promise<void> {
    if (!this.exists) return this.onNote?.('No checkpoint to resume from: starting afresh.');
    const { fingerprint, finished, current } = await readCheckpoint(this.path);
    const parts = Object.keys({ ...this.fingerprint, ...fingerprint });
    const changed = parts.find((part) => fingerprint[part] !== this.fingerprint[part]);
    if (changed) {
      const problem = `is of a run that differs in ${changed}; repeat that run's options, or`;
      throw refusal(this.path, problem, 'INVALID_ARGUMENT');
    }
    [this.finished, this.current] = [[...finished], current];
    const place = current ? `at epoch ${current.standing.epochs + 1}` : `after pass ${finished.length}`;
    this.onNote?.(`Resuming ${place}.`);
  }

  /** Begins a pass, and gives its result if the file has that. */
  nextPass(): Standing | undefined {
    this.savesEpochs = false;
    return this.finished[this.passes++];
  }

  /** Puts the trainer of an unfinished pass where the file left it. */
  restore(trainer: Pick<NativeTrainer, 'restore'>): Standing | undefined {
    const { current } = this;
    if (!current) return undefined;
    [this.current, this.savesEpochs] = [undefined, true];
    try {
      trainer.restore(current.state);
    } catch {
      throw refusal(this.path, 'does not fit this network;');
    }
    return current.standing;
  }

  saveEpoch(standing: Standing, trainer: Pick<NativeTrainer, 'save'>): Promise<void> {
    this.savesEpochs = true;
    return this.write({ standing, state: trainer.save() });
  }

  /** A pass whose last epoch is saved stays as it is, so that it can be resumed with more patience. */
  async endPass(standing: Standing): Promise<void> {
    this.finished.push(standing);
    if (!this.savesEpochs) await this.write(undefined);
  }

  async remove(): Promise<void> {
    await rm(this.path, { force: true }).catch(() => this.onNote?.(`${this.path} is no longer needed; delete it.`));
  }

  private async write(current: Contents['current']): Promise<void> {
    const { fingerprint, finished } = this;
    const tensors = finished.concat(current?.standing ?? []).flatMap(({ best }) => Object.values(best.tensors));
    const size = sum(tensors.map(({ values }) => values.byteLength)) + (current?.state.byteLength ?? 0);
    if (size > MAX_NUMBERS_BYTES)
      return this.goOnDespite(`it would be larger than the limit of ${MAX_NUMBERS_BYTES >> 20} MB`);
    const bytes = serialize({ fingerprint, finished, current } satisfies Contents);
    try {
      await writeWhole(this.path, [FIRST_LINE, digestOf(bytes), bytes], { durable: true });
      this.lastProblem = undefined;
    } catch (error) {
      if (!(error instanceof FeatherparseError)) throw error;
      this.goOnDespite(error.reason);
    }
  }

  private goOnDespite(problem: string): void {
    if (problem !== this.lastProblem) this.onNote?.(`Going on without renewing ${this.path}: ${problem}.`);
    this.lastProblem = problem;
  }
}

/** Refuses a run that could not write a checkpoint, or would write over saved epochs, which may be hours of work. */
export async function checkCheckpointPath(path: string, resume: boolean): Promise<void> {
  checkWritable(path);
  if (resume || !existsSync(path) || !(await readCheckpoint(path)).current) return;
  const reason = 'an unfinished run left this checkpoint; go on from it with --resume, or delete it to start afresh';
  throw new FeatherparseError('INVALID_ARGUMENT', reason, { file: path });
}

async function readCheckpoint(path: string): Promise<Contents> {
  const file = await readFile(path).catch((cause: unknown) => Promise.reject(ioError('read', path, cause)));
  const bytes = file.subarray(CONTENTS_START);
  if (file.toString('latin1', 0, MAGIC.length) !== MAGIC) throw refusal(path, 'is damaged, or is not one;');
  if (!file.subarray(0, FIRST_LINE.length).equals(FIRST_LINE))
    throw refusal(path, 'is from another version of featherparse;');
  if (!file.subarray(FIRST_LINE.length, CONTENTS_START).equals(digestOf(bytes))) throw refusal(path, 'is damaged;');
  try {
    return deserialize(bytes) as Contents;
  } catch {
    throw refusal(path, 'is from a newer version of Node.js;');
  }
}

function refusal(file: string, problem: string, code: ErrorCode = 'INVALID_DATA'): FeatherparseError {
  return new FeatherparseError(code, `the checkpoint ${problem} delete it to start afresh`, { file });
}
