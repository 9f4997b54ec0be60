// Runs the manual's examples, and checks its links and flags.
//
// A page's `sh`, `console` and `js` blocks run in a folder of sample files, the last as one module. A `console` block
// must print what it shows, and `EXPRESSION; // => VALUE` must hold. Commands of npm are left to `test:package`. A block
// is not run if it names a treebank (`UD_…`), or follows `<!-- not run: REASON -->`.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { CLI, scratchFolder } from './support/cli.js';
import { inventTreebank } from './support/treebank.js';

const read = (file: string) => readFileSync(file, 'utf8');
const pagesIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.md'))
    .map((name) => join(folder, name));

const MANUAL = ['README.md', ...pagesIn('docs')];
const PAGES = [...pagesIn('.'), ...['docs', 'bench', 'bench/reports', 'models', 'prebuilds'].flatMap(pagesIn)];
const FENCED = /^(<!-- not run: .+ -->\n)?```(\w*)\n([\s\S]*?)^```$/gm;

const TEXT = 'The bank acquired a rival in New York.';
const TREES = inventTreebank(3);
const SAMPLES = {
  'news.txt': TEXT,
  'notes/today.md': `# Today\n\n${TEXT}`,
  'reviews.csv': `id,review\n7,${TEXT}\n`,
  'posts.jsonl.gz': gzipSync(JSON.stringify({ text: TEXT })),
  ...Object.fromEntries(['trees', 'test', 'old', 'new'].map((name) => [`${name}.conllu`, TREES])),
  'bin/featherparse': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"`,
  'bin/npx': '#!/bin/sh\nexec "$@"',
};

/** Gives a function that runs a program among the samples, with featherparse installed, and gives its output. */
function userFolder(): (program: string, ...args: string[]) => string {
  const cwd = scratchFolder();
  for (const folder of ['notes', 'bin', 'node_modules']) mkdirSync(join(cwd, folder));
  for (const [name, content] of Object.entries(SAMPLES)) writeFileSync(join(cwd, name), content, { mode: 0o755 });
  symlinkSync(resolve('.'), join(cwd, 'node_modules/featherparse'));
  const env = { ...process.env, PATH: join(cwd, 'bin') + delimiter + process.env.PATH };
  return (program, ...args) => {
    const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8', timeout: 60_000 });
    expect(status, `${args.at(-1)}\n${stderr}`).toBe(0);
    return stdout;
  };
}

function examplesOf(page: string): { language: string; code: string }[] {
  return [...read(page).matchAll(FENCED)]
    .filter(([, excuse, language, code]) => /^(sh|console|js)$/.test(language) && !excuse && !code.includes('UD_'))
    .map(([, , language, code]) => ({ language, code: code.replace(/^(\$ )?npm .*\n/gm, '') }))
    .filter(({ code }) => code !== '');
}

describe.skipIf(process.platform === 'win32')('the examples', () => {
  test.each(MANUAL.filter((page) => examplesOf(page).length > 0))('of %s work', (page) => {
    const run = userFolder();
    const shell = (script: string) => run('bash', '-eo', 'pipefail', '-c', script);
    let program = '';
    for (const { language, code } of examplesOf(page)) {
      if (language === 'js') program += code.replace(/^(.+); +\/\/ => (.+)$/gm, 'deepStrictEqual($1, $2);');
      else if (language === 'sh') shell(code);
      else {
        const commands = [...code.matchAll(/^\$ (.*)/gm)].map(([, command]) => command);
        expect(shell(commands.join('\n')).trimEnd()).toBe(code.replace(/^\$ .*\n/gm, '').trimEnd());
      }
    }
    if (program)
      run(process.execPath, '--input-type=module', '-e', `import { deepStrictEqual } from 'node:assert';\n${program}`);
  });
});

test('every command that the manual shows, run or not, has the flags that it is given', () => {
  const facts = execFileSync(process.execPath, ['-r', resolve('test/compatibility/print-commands.cjs'), CLI]);
  const shown = MANUAL.flatMap((page) => [...read(page).matchAll(/(featherparse (?:study )?[a-z]+) ([^|`#\n]*)/g)]);
  const flags = shown.flatMap(([, command, rest]) =>
    (rest.match(/(?<!\S)--(?!help)[a-z-]+/g) ?? []).map((flag) => `${command} ${flag}`),
  );
  expect(flags).toContain('featherparse train --preset');
  expect(flags.filter((flag) => !facts.includes(`${flag}:`))).toEqual([]);
});

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  const headings =
    read(page)
      .replace(FENCED, '')
      .match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test('every link leads to a file, and to a heading in it', () => {
  const links = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
      page,
      file: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  expect(
    links.filter(({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor))),
  ).toEqual([]);
  const listed = links.filter(({ page }) => page === 'README.md').map(({ file }) => file);
  expect(pagesIn('docs').filter((page) => !listed.includes(page))).toEqual([]);
});

test("the README's plot is drawn from the present figures", () => {
  const plot = join(scratchFolder(), 'peers.svg');
  execFileSync(process.execPath, ['bench/plot-peers.mjs', plot]);
  expect(read('docs/images/peers.svg')).toBe(read(plot));
});
