import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { type ErrorCode, FeatherparseError, ioError } from '../core/errors.js';
import type { BilstmStage, Stages } from '../core/model/model.js';
import type { NativeBilstmTrainer } from '../core/native.js';
import { destinationOf } from '../node/files/destination.js';
import { checkWritable, writeWhole } from '../node/files/output.js';

/** How far the parser's training has come. */
export interface Standing {
  readonly epochs: number;
  readonly best: BilstmStage;
  readonly bestScore: number;
  /** Epochs since the score last rose. */
  readonly staleEpochs: number;
}

/** All that decides the model, each part as text under the name that a refusal gives it. */
export type Fingerprint = Readonly<Record<string, string>>;

interface Contents {
  readonly fingerprint: Fingerprint;
  readonly finished: Stages;
  readonly parser?: { readonly standing: Standing; readonly state: Float32Array };
}

// The file is this line, the SHA-256 of the rest, and the contents as V8 serialises them.
const MAGIC = 'featherparse checkpoint ';
const FIRST_LINE = Buffer.from(`${MAGIC}1\n`);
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

/** Refuses a run that would write over a checkpoint, or could not write one. */
export function checkCheckpointPath(path: string, resume: boolean): void {
  checkWritable(path);
  if (resume || !existsSync(path)) return;
  const reason = 'an unfinished run left this checkpoint; go on from it with --resume, or delete it to start afresh';
  throw new FeatherparseError('INVALID_ARGUMENT', reason, { file: path });
}

/** The checkpoint of one run, which is replaced whole each time. One that cannot be written does not end the run. */
export class Checkpoints {
  private contents: Contents;
  private lastProblem: string | undefined;

  constructor(
    private readonly path: string,
    fingerprint: Fingerprint,
    private readonly onNote?: (note: string) => void,
  ) {
    this.contents = { fingerprint, finished: {} };
  }

  /** The stages before the parser that are already trained. */
  get finished(): Stages {
    return this.contents.finished;
  }

  get exists(): boolean {
    return existsSync(this.path);
  }

  /** Reads the file, and gives the number of the parser's epochs in it; undefined if there is no file. */
  async read(): Promise<number | undefined> {
    if (!this.exists) return undefined;
    const contents = this.decode(
      await readFile(this.path).catch((cause: unknown) => Promise.reject(ioError('read', this.path, cause))),
    );
    const { fingerprint } = this.contents;
    const changed = Object.keys(fingerprint).find((part) => contents.fingerprint[part] !== fingerprint[part]);
    if (changed) {
      throw this.refusal(`is of a run that differs in ${changed}; repeat that run's options, or`, 'INVALID_ARGUMENT');
    }
    this.contents = contents;
    return contents.parser?.standing.epochs ?? 0;
  }

  /** Puts the trainer where the file that was read left it. */
  restore(trainer: NativeBilstmTrainer): Standing | undefined {
    const { parser, ...rest } = this.contents;
    this.contents = rest;
    try {
      if (parser) trainer.restore(parser.state);
    } catch {
      throw this.refusal('does not fit this network;');
    }
    return parser?.standing;
  }

  saveStages(finished: Stages): Promise<void> {
    this.contents = { ...this.contents, finished };
    return this.write(this.contents);
  }

  async saveEpoch(standing: Standing, trainer: Pick<NativeBilstmTrainer, 'save'>): Promise<void> {
    const state = trainer.save();
    const best = Object.values(standing.best.tensors).reduce((sum, { values }) => sum + values.byteLength, 0);
    if (state.byteLength + best <= MAX_NUMBERS_BYTES)
      await this.write({ ...this.contents, parser: { standing, state } });
    else this.goOnDespite(`it would be larger than the limit of ${MAX_NUMBERS_BYTES >> 20} MB`);
  }

  async remove(): Promise<void> {
    await rm(this.path, { force: true }).catch(() => this.onNote?.(`${this.path} is no longer needed; delete it.`));
  }

  private async write(contents: Contents): Promise<void> {
    const bytes = serialize(contents);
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

  private decode(file: Buffer): Contents {
    const bytes = file.subarray(CONTENTS_START);
    if (file.toString('latin1', 0, MAGIC.length) !== MAGIC) throw this.refusal('is damaged, or is not one;');
    if (!file.subarray(0, FIRST_LINE.length).equals(FIRST_LINE))
      throw this.refusal('is from another version of featherparse;');
    if (!file.subarray(FIRST_LINE.length, CONTENTS_START).equals(digestOf(bytes))) throw this.refusal('is damaged;');
    try {
      return deserialize(bytes) as Contents;
    } catch {
      throw this.refusal('is from a newer version of Node.js;');
    }
  }

  private refusal(problem: string, code: ErrorCode = 'INVALID_DATA'): FeatherparseError {
    return new FeatherparseError(code, `the checkpoint ${problem} delete it to start afresh`, { file: this.path });
  }
}
