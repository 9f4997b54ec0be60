import { FeatherparseError, messageOf, quote } from '../errors.js';
import { host } from '../host.js';
import type { Tensor } from '../native.js';
import { isRecord } from '../options.js';
import { encoder } from '../utf8.js';
import { type Model, type Stage, type TrainingData, traitsOf } from './model.js';
import { looksLikeSafetensors, parsePart, readHeader, readTensors, writeSafetensors } from './safetensors.js';

const FORMAT = 'featherparse';
export const FORMAT_VERSION = 2;
export const LANGUAGE_TAG = /^[a-z]{2,3}(-[A-Za-z0-9]{1,8}){0,6}$/;

/** In memory a model takes several times its file's size. */
const MAX_MODEL_BYTES = 2000 << 20;
const TOO_LARGE = `the model is larger than the limit of ${MAX_MODEL_BYTES >> 20} MB`;

/** The checksum is the SHA-256 of the whole file with this in its own place. */
const BLANK_CHECKSUM = '0'.repeat(64);
/** The checksum is among the first things in the header. */
function placeOf(checksum: string, bytes: Uint8Array): number {
  const wanted = encoder.encode(checksum);
  return bytes.findIndex((_, at) => wanted.every((byte, i) => bytes[at + i] === byte));
}

function checksumOf(bytes: Uint8Array, offset: number): string {
  return host.sha256([bytes.subarray(0, offset), BLANK_CHECKSUM, bytes.subarray(offset + BLANK_CHECKSUM.length)]);
}

export function encodeModel({ stages, formatVersion: _, ...about }: Model): Uint8Array {
  const described: Record<string, unknown> = {};
  const allTensors: Record<string, Tensor> = {};
  for (const [stage, { tensors, ...description }] of Object.entries(stages)) {
    described[stage] = description;
    for (const [name, tensor] of Object.entries<Tensor>(tensors)) allTensors[`${stage}.${name}`] = tensor;
  }
  const metadata = {
    format: FORMAT,
    version: String(FORMAT_VERSION),
    checksum: BLANK_CHECKSUM,
    about: JSON.stringify(about),
    stages: JSON.stringify(described),
  };
  const bytes = writeSafetensors(metadata, allTensors);
  if (bytes.length > MAX_MODEL_BYTES) throw new FeatherparseError('INVALID_MODEL', TOO_LARGE);
  const offset = placeOf(BLANK_CHECKSUM, bytes);
  bytes.set(encoder.encode(checksumOf(bytes, offset)), offset);
  return bytes;
}

/** What a file's first bytes and its size can tell. */
export function checkOpening(opening: Uint8Array, size: number, file?: string): void {
  if (!looksLikeSafetensors(opening)) {
    throw new FeatherparseError('INVALID_MODEL', 'this is not a featherparse model', { file });
  }
  if (size > MAX_MODEL_BYTES) throw new FeatherparseError('INVALID_MODEL', TOO_LARGE, { file });
}

/** Checks the container and the outline of what it holds. Native code checks that the parts fit each other. */
export function decodeModel(bytes: Uint8Array, file?: string): Model {
  const refusal = (reason: string): FeatherparseError => new FeatherparseError('INVALID_MODEL', reason, { file });
  checkOpening(bytes, bytes.length, file);
  try {
    const container = readHeader(bytes);
    const { format, version, checksum, about, stages } = container.metadata;
    if (format !== FORMAT) throw refusal('this is a safetensors file, but not a featherparse model');
    if (Number(version) > FORMAT_VERSION) {
      throw refusal(`the model has format ${Number(version)}, newer than ${FORMAT_VERSION}; upgrade featherparse`);
    }
    if (!/^[1-9]$/.test(version ?? '')) throw new Error('it has no format version');
    const tensors = readTensors(container);
    if (checksum?.length !== BLANK_CHECKSUM.length || checksumOf(bytes, placeOf(checksum, bytes)) !== checksum) {
      throw new Error('its checksum does not match');
    }
    return {
      ...readAbout(parsePart('description', about)),
      formatVersion: Number(version),
      stages: readStages(parsePart('list of stages', stages), tensors, refusal),
    };
  } catch (error) {
    throw error instanceof FeatherparseError ? error : refusal(`the model is damaged: ${messageOf(error)}`);
  }
}

type Test = (value: unknown) => boolean;

const isText: Test = (value) => typeof value === 'string';
const isNames: Test = (value) => Array.isArray(value) && value.every(isText);
const isTextOrNull: Test = (value) => value === null || isText(value);
const isInterval: Test = (value) => Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
const DATA_FIELDS: Record<keyof TrainingData, Test> = {
  name: isText,
  licence: isTextOrNull,
  credit: isTextOrNull,
  sentences: Number.isFinite,
  words: Number.isFinite,
  teacher: (value) => value === undefined || hasFields(value, { data: isText, files: isNames, words: Number.isFinite }),
  silver: (value) => value === undefined || hasFields(value, { files: isNames, words: Number.isFinite }),
  lexicons: (value) => value === undefined || isNames(value),
};
const STAGE_FIELDS: Record<string, Test> = {
  kind: isText,
  settings: isRecord,
  vocabularies: (value) => isRecord(value) && Object.values(value).every(isNames),
};

function hasFields(value: unknown, tests: Record<string, Test>): value is Record<string, unknown> {
  return isRecord(value) && Object.entries(tests).every(([name, test]) => test(value[name]));
}

function readAbout(about: unknown): Omit<Model, 'stages'> {
  const sound =
    isRecord(about) &&
    hasFields(about.data, DATA_FIELDS) &&
    hasFields(about.training, { preset: isText, seed: Number.isFinite }) &&
    (about.language === undefined || (typeof about.language === 'string' && LANGUAGE_TAG.test(about.language))) &&
    isRecord(about.scores) &&
    Object.values(about.scores).every(Number.isFinite) &&
    (about.scoreIntervals === undefined ||
      (isRecord(about.scoreIntervals) && Object.values(about.scoreIntervals).every(isInterval))) &&
    ['text', 'tokens', 'tags', null].includes(about.scoredFrom as string | null);
  if (!sound) throw new Error('its description is malformed');
  return about as unknown as Omit<Model, 'stages'>;
}

function readStages(
  described: unknown,
  tensors: Record<string, Tensor>,
  refusal: (reason: string) => FeatherparseError,
): Model['stages'] {
  if (!isRecord(described) || Object.keys(described).length === 0) throw new Error('it has no stages');
  const stages = Object.entries(described).map(([name, stage]) => {
    if (!hasFields(stage, STAGE_FIELDS)) throw new Error(`its stage ${quote(name)} is malformed`);
    const kind = stage.kind as string;
    if (host.native().roles[kind] !== name) {
      throw refusal(
        `the model has a stage ${quote(name)} of kind ${quote(kind)}, unknown to this version; upgrade featherparse`,
      );
    }
    // Its kind checks the settings that describe it.
    traitsOf(stage as unknown as Stage);
    const own = Object.entries(tensors).filter(([key]) => key.startsWith(`${name}.`));
    return [
      name,
      { ...stage, tensors: Object.fromEntries(own.map(([key, tensor]) => [key.slice(name.length + 1), tensor])) },
    ];
  });
  const stray = Object.keys(tensors).find((key) => !Object.keys(described).some((name) => key.startsWith(`${name}.`)));
  if (stray !== undefined) throw new Error(`the tensor ${quote(stray)} belongs to no stage`);
  return Object.fromEntries(stages);
}
