// The playground's files: the page, the models, and the notices that must go with them.
import { createReadStream, existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FeatherparseError, ioError, quote } from '../../core/errors.js';
import { CATALOGUE, type ListedModel } from '../../core/model/catalogue.js';
import { packageRoot } from '../addon.js';
import { writeWhole } from '../files/output.js';
import { type InstalledModel, installedModels, LANGUAGE_CODES } from '../installed.js';

const NOTICE = /^(README|LICENSE|NOTICE)[\w-]*(\.md|\.txt)?$/;
const CARD = 'README.md';
/** A folder that has it holds an earlier copy of the site. */
const SCRIPT = 'playground-worker.js';

/** By its address relative to the page, each file's path on the disk or else its bytes. */
export type Site = ReadonlyMap<string, string | Buffer>;

export const contentOf = (file: string | Buffer): AsyncIterable<Buffer> | Buffer[] =>
  typeof file === 'string' ? createReadStream(file) : [file];

/** In the order named; by default, all. */
export function chooseModels(names?: readonly string[]): InstalledModel[] {
  const installed = installedModels();
  if (!names) return installed;
  return [...new Set(names)].map((name) => {
    const model = installed.find((each) => each.name === name);
    if (model) return model;
    const reason = `no model ${quote(name)} is installed; there are ${installed.map((each) => each.name).join(', ')}`;
    throw new FeatherparseError('INVALID_ARGUMENT', reason);
  });
}

export function siteWith(models: readonly InstalledModel[]): Site {
  const page = join(packageRoot, 'dist', 'playground');
  const site = new Map<string, string | Buffer>(readdirSync(page).map((name) => [name, join(page, name)]));
  for (const name of ['LICENSE', 'NOTICE.md']) site.set(name, join(packageRoot, name));
  const listed = models.map(({ name, language, file }): ListedModel => {
    const folder = LANGUAGE_CODES.includes(name) ? `models/${name}` : 'models';
    const notices = readdirSync(dirname(file)).filter((each) => NOTICE.test(each));
    for (const each of [basename(file), ...notices]) site.set(`${folder}/${each}`, join(dirname(file), each));
    const card = notices.includes(CARD) ? `${folder}/${CARD}` : undefined;
    return { name, language, url: `${folder}/${basename(file)}`, bytes: statSync(file).size, card };
  });
  return site.set(CATALOGUE, Buffer.from(`${JSON.stringify(listed, null, 2)}\n`));
}

/** Into a new or empty folder, or over an earlier copy. */
export async function writeSite(site: Site, folder: string): Promise<void> {
  makeFolder(folder);
  if (!existsSync(join(folder, SCRIPT)) && readdirSync(folder).some((name) => !name.startsWith('.'))) {
    const reason = 'the folder has other files, which the playground might replace; name a new or empty one';
    throw new FeatherparseError('INVALID_ARGUMENT', reason, { file: folder });
  }
  // The script goes first, so that a run that was cut short can be repeated.
  for (const [name, file] of [...site].sort(([a], [b]) => Number(b === SCRIPT) - Number(a === SCRIPT))) {
    makeFolder(dirname(join(folder, name)));
    await writeWhole(join(folder, name), contentOf(file));
  }
}

function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (cause) {
    throw ioError('write', folder, cause);
  }
}
