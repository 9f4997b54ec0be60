// Reads the compiler's .d.ts files, in which a declaration starts in the first column and a member in the fifth.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Declaration {
  readonly name: string;
  /** Up to its opening brace, or the whole of it. */
  readonly head: string;
  readonly members: readonly string[];
}

const DECLARATION = /^(?:export )?(?:declare )?(?:class|interface|type|function|const) (\w+)/;
const IMPORT = /^(?:import|export) (?:type )?\{(.*)\} from '(\..*)\.js';$/gm;
const ON_DEMAND = /^export declare const (\w+): typeof import\('(\..*)\.js'\)\.\1;$/gm;
/** `ModelInfo` takes only the names of its members. */
const INTERNAL = 'Stages';
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

function sourceOf(file: string): string {
  return readFileSync(file, 'utf8')
    .replace(/^ *\/\*[\s\S]*?\*\/\n|\/\*[\s\S]*?\*\//gm, '')
    .replace(/^ *(#private;|private .*)\n/gm, '');
}

/** The file of each name that this one imports or exports from another. */
export function linksOf(file: string): Map<string, string> {
  const links = [...sourceOf(file).matchAll(IMPORT)].flatMap(([, names, path]) =>
    names.split(',').map((name) => [name.replace('type ', '').trim(), join(dirname(file), `${path}.d.ts`)] as const),
  );
  const lazy = [...sourceOf(file).matchAll(ON_DEMAND)].map(
    ([, name, path]) => [name, join(dirname(file), `${path}.d.ts`)] as const,
  );
  return new Map([...links, ...lazy]);
}

function declarationsOf(file: string, name: string): Declaration[] {
  const texts = sourceOf(file)
    .replace(ON_DEMAND, '')
    .split(/^(?=[a-z])/m);
  return texts
    .filter((text) => DECLARATION.exec(text)?.[1] === name)
    .map((text) => text.replace(/^(export )?(declare )?/, ''))
    .map((text) => {
      const body = /^((?:class|interface) [\s\S]*?) \{\n([\s\S]*)^\}/m.exec(text);
      const members = body?.[2].split(/^(?= {4}[^ }])/m) ?? [];
      return { name, head: oneLine(body?.[1] ?? text), members: members.map(oneLine).filter(Boolean) };
    });
}

/** Users cannot tell whether a class has a member of its own or from a base that is not exported. */
function withBase(file: string, own: Declaration, visit: (text: string, file: string) => void): Declaration {
  const [, head, base] = /^(class \w+) extends (\w+)$/.exec(own.head) ?? [];
  const home = linksOf(file).get(base);
  if (!home) return own;
  const inherited = declarationsOf(home, base).flatMap(({ members }) => members);
  visit(inherited.join(' '), home);
  return { ...own, head, members: [...inherited, ...own.members] };
}

/** The declarations of the names, each given with its file, and of every type and constant that they mention. */
export function reachableFrom(roots: Iterable<readonly [name: string, file: string]>): Declaration[] {
  const found = new Map<string, Declaration[]>();
  const visit = (name: string, file: string): void => {
    if (name === INTERNAL || found.has(`${file} ${name}`)) return;
    found.set(`${file} ${name}`, []);
    const own = declarationsOf(file, name).map((each) => withBase(file, each, visitAllIn));
    found.set(`${file} ${name}`, own);
    const home = linksOf(file).get(name);
    if (home) visit(name, home);
    visitAllIn(own.flatMap(({ head, members }) => [head, ...members]).join(' '), file);
  };
  const visitAllIn = (text: string, file: string): void => {
    for (const [mention] of text.replace(/'.*?'/g, '').matchAll(/\b[A-Z]\w*/g)) visit(mention, file);
  };
  for (const [name, file] of roots) visit(name, file);
  return [...found.values()].flat();
}
