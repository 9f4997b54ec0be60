import { createHash } from 'node:crypto';
import { FeatherparseError, messageOf } from '../errors.js';
import type { Tensor } from '../native/types.js';
import { isRecord } from '../options.js';
import { type Model, PARSERS } from './model.js';
import { looksLikeSafetensors, readHeader, readTensors, writeSafetensors } from './safetensors.js';

const FORMAT = 'featherparse';
export const FORMAT_VERSION = 1;

/** The checksum is the SHA-256 of the whole file with this in its own place. */
const BLANK_CHECKSUM = '0'.repeat(64);
const KINDS: Readonly<Record<string, readonly string[]>> = {
  segment: ['segmenter'],
  tag: ['tagger'],
  parse: PARSERS,
};

function checksumOf(bytes: Buffer, offset: number): string {
  const [before, after] = [bytes.subarray(0, offset), bytes.subarray(offset + BLANK_CHECKSUM.length)];
  return createHash('sha256').update(before).update(BLANK_CHECKSUM).update(after).digest('hex');
}

export function encodeModel({ stages, ...about }: Model): Buffer {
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
  const offset = bytes.indexOf(BLANK_CHECKSUM);
  bytes.write(checksumOf(bytes, offset), offset);
  return bytes;
}

/** Checks the container and the outline of what it holds. Native code checks that the parts fit each other. */
export function decodeModel(bytes: Buffer, file?: string): Model {
  const refusal = (reason: string): FeatherparseError => new FeatherparseError('INVALID_MODEL', reason, { file });
  if (!looksLikeSafetensors(bytes)) throw refusal('this is not a featherparse model');
  try {
    const container = readHeader(bytes);
    const { format, version, checksum, about, stages } = container.metadata;
    if (format !== FORMAT) throw refusal('this is a safetensors file, but not a featherparse model');
    if (Number(version) > FORMAT_VERSION) {
      throw refusal(`the model has format ${Number(version)}, newer than ${FORMAT_VERSION}; upgrade featherparse`);
    }
    if (version !== String(FORMAT_VERSION)) throw new Error('it has no format version');
    const tensors = readTensors(container);
    if (typeof checksum !== 'string' || checksumOf(bytes, bytes.indexOf(checksum)) !== checksum) {
      throw new Error('its checksum does not match');
    }
    return {
      ...readAbout(JSON.parse(String(about))),
      stages: readStages(JSON.parse(String(stages)), tensors, refusal),
    };
  } catch (error) {
    throw error instanceof FeatherparseError ? error : refusal(`the model is damaged: ${messageOf(error)}`);
  }
}

function readAbout(about: unknown): Omit<Model, 'stages'> {
  const sound =
    isRecord(about) &&
    isRecord(about.data) &&
    (about.data.teacher === undefined || (isRecord(about.data.teacher) && isNames(about.data.teacher.files))) &&
    isRecord(about.training) &&
    isRecord(about.scores) &&
    Object.values(about.scores).every((score) => typeof score === 'number');
  if (!sound) throw new Error('its description is malformed');
  return about as unknown as Omit<Model, 'stages'>;
}

function isNames(value: unknown): boolean {
  return Array.isArray(value) && value.every((name) => typeof name === 'string');
}

function readStages(
  described: unknown,
  tensors: Record<string, Tensor>,
  refusal: (reason: string) => FeatherparseError,
): Model['stages'] {
  if (!isRecord(described) || Object.keys(described).length === 0) throw new Error('it has no stages');
  const stages = Object.entries(described).map(([name, stage]) => {
    if (
      !isRecord(stage) ||
      !isRecord(stage.settings) ||
      !isRecord(stage.vocabularies) ||
      !Object.values(stage.vocabularies).every(isNames)
    ) {
      throw new Error(`its ${name} stage is malformed`);
    }
    if (!Object.hasOwn(KINDS, name) || !KINDS[name].includes(String(stage.kind))) {
      throw refusal(
        `the model has a ${name} stage of kind ${stage.kind}, unknown to this version; upgrade featherparse`,
      );
    }
    const own = Object.entries(tensors).filter(([key]) => key.startsWith(`${name}.`));
    return [
      name,
      { ...stage, tensors: Object.fromEntries(own.map(([key, tensor]) => [key.slice(name.length + 1), tensor])) },
    ];
  });
  return Object.fromEntries(stages);
}
