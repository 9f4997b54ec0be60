// Installs Vite and webpack in a temporary project, and runs in Chromium what each makes of a page that parses.
// usage: node scripts/wasm/test-bundlers.mjs [VITE_VERSION]
import assert from 'node:assert/strict';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../chromium.mjs';
import { scratch } from '../package/scratch.mjs';
import { root, run } from '../run.mjs';
import { serve } from './page.mjs';

const [viteVersion = 'latest'] = process.argv.slice(2);
const at = (path) => join(scratch, path);
const npm = (...args) => run('npm', args, { cwd: scratch });
const program = (findModel) => `import { load } from 'featherparse/web';
${findModel}
globalThis.result = load(model).then(async (parser) =>
  [parser.parse('The cat sat.'), await parser.parseAsync('Dogs bark.')].map(({ sentences }) => sentences[0].root.form));
`;

writeFileSync(at('package.json'), '{ "private": true, "type": "module" }');
npm('install', '--prefer-offline', '--no-audit', '--no-fund', `vite@${viteVersion}`, 'webpack@5');
for (const path of ['package.json', 'dist/web', 'models/en.safetensors'])
  cpSync(join(root, path), at(`node_modules/featherparse/${path}`), { recursive: true });
writeFileSync(at('index.html'), '<script type="module" src="./for-vite.js"></script>');
writeFileSync(at('for-vite.js'), program("import model from 'featherparse/models/en.safetensors?url';"));
writeFileSync(
  at('for-webpack.js'),
  program("const model = new URL('featherparse/models/en.safetensors', import.meta.url);"),
);
writeFileSync(at('tools.js'), "export * as vite from 'vite'; export { default as webpack } from 'webpack';");
const { vite, webpack } = await import(pathToFileURL(at('tools.js')));
const browser = await launchChromium();

async function check(name, url) {
  const page = await browser.newPage();
  await page.goto(url, { timeout: 0 });
  assert.deepEqual(await page.evaluate(() => globalThis.result), ['sat', 'bark'], name);
  await page.close();
  console.log(`ok  ${name}`);
}

async function checkFolder(name, folder) {
  const site = await serve(at(folder));
  await check(name, `${site.origin}/index.html`);
  site.close();
}

try {
  await vite.build({ root: scratch, logLevel: 'warn', build: { outDir: 'by-vite' } });
  await checkFolder(`Vite ${vite.version}, built`, 'by-vite');

  const settings = { mode: 'production', context: scratch, entry: './for-webpack.js', performance: false };
  const stats = await new Promise((resolve, reject) =>
    webpack({ ...settings, output: { path: at('by-webpack') } }, (error, done) =>
      error ? reject(error) : resolve(done),
    ),
  );
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'));
  writeFileSync(at('by-webpack/index.html'), '<script src="main.js"></script>');
  await checkFolder(`webpack ${webpack.version}`, 'by-webpack');

  const optimizeDeps = {
    entries: 'index.html',
    exclude: Number.parseInt(vite.version, 10) < 8 ? ['featherparse'] : [],
  };
  const server = await vite.createServer({
    root: scratch,
    logLevel: 'warn',
    optimizeDeps,
    server: { host: '127.0.0.1' },
  });
  await check('the development server of Vite', (await server.listen()).resolvedUrls.local[0]).finally(() =>
    server.close(),
  );
} finally {
  await browser.close();
}
