// Finding models by name: the bundled ones, and the languages' packages.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { checkNotBundled, packageRoot } from './addon.js';

const EXTENSION = '.safetensors';

/** Each is the package `featherparse-CODE`, made from `languages/CODE/`. */
export const LANGUAGE_CODES: readonly string[] = 'ar cs de es fr hi id it ja ko nl pl ro ru sv tr uk zh'.split(' ');

export interface InstalledModel {
  readonly name: string;
  readonly file: string;
  /** In English. */
  readonly language: string;
}

export const packageOf = (code: string): string => `featherparse-${code}`;

export function languageName(name: string): string {
  return new Intl.DisplayNames('en', { type: 'language' }).of(name.replace(/-.*/, '')) ?? name;
}

export function bundledModels(): string[] {
  checkNotBundled();
  const files = readdirSync(join(packageRoot, 'models')).filter((file) => file.endsWith(EXTENSION));
  return files.map((file) => basename(file, EXTENSION)).sort();
}

function resolvedFrom(file: string, request: string): string | undefined {
  try {
    return createRequire(file).resolve(request);
  } catch {
    return undefined;
  }
}

const checkoutFile = (code: string): string => join(packageRoot, 'languages', code, code + EXTENSION);

/** A strict package manager shows a package only to the program, and a global command sees it only from the current folder. */
function languageFile(code: string): string | undefined {
  if (existsSync(checkoutFile(code))) return checkoutFile(code);
  const program = process.argv.slice(1, 2).filter((file) => existsSync(file));
  const seekers = [...program.map((file) => realpathSync(file)), __filename, join(process.cwd(), 'package.json')];
  return seekers.map((file) => resolvedFrom(file, `${packageOf(code)}/${code}${EXTENSION}`)).find(Boolean);
}

function namedFile(name: string): string | undefined {
  if (bundledModels().includes(name)) return join(packageRoot, 'models', name + EXTENSION);
  return LANGUAGE_CODES.includes(name) ? languageFile(name) : undefined;
}

/** A bundled name wins over a file of that name in the current folder, and such a file over a language's package. */
export function modelPath(source: string): string {
  if (!LANGUAGE_CODES.includes(source)) return namedFile(source) ?? source;
  if (statSync(source, { throwIfNoEntry: false })?.isFile()) return source;
  // Where the package is missing, so is this file. A folder named `es` is then not taken for the model.
  return languageFile(source) ?? checkoutFile(source);
}

export function installedModels(): InstalledModel[] {
  return [...bundledModels(), ...LANGUAGE_CODES].flatMap((name) => {
    const file = namedFile(name);
    return file ? [{ name, file, language: languageName(name) }] : [];
  });
}
