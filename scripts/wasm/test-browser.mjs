// Runs featherparse/web in Chromium, and compares its trees with the addon's.
// usage: node scripts/wasm/test-browser.mjs [WASM]   (by default, the one in dist/web)
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { draw, load } from '../../dist/index.js';
import { root } from '../run.mjs';
import { openPage, serve } from './page.mjs';

const text = `${readFileSync(join(root, 'examples/sample.txt'), 'utf8')}\nA Sra. Conceição vendeu-lhe pêssegos no Porto. 👩‍👩‍👧`;
const files = { '/dist/web/featherparse.wasm': process.argv[2] };
const [site, cdn] = [await serve(root, files), await serve(root, files)];
const { browser, page } = await openPage(site.origin);

async function check(name, expected, inPage, argument) {
  assert.deepEqual(await page.evaluate(inPage, argument), expected, name);
  console.log(`ok  ${name}`);
}

try {
  await check('the page is not isolated', false, () => crossOriginIsolated);
  await check('documents need init or load', ['ADDON_UNAVAILABLE', 'Hi'], async () => {
    const { documentFromConllu, init } = await import('/dist/web/index.js');
    const read = async () => documentFromConllu('1\tHi\t_\t_\t_\t_\t0\troot\t_\t_\n\n').text;
    return [await read().catch(({ code }) => code), await init().then(read)];
  });

  for (const [model, origin] of Object.entries({ en: site.origin, 'en-accurate': site.origin, pt: cdn.origin })) {
    const document = (await load(model)).parse(text);
    const expected = [document.toConllu(), JSON.stringify(document), draw(document, { to: 'svg' })];
    const inPage = async ({ model, origin, text }) => {
      const { draw, load } = await import(`${origin}/dist/web/index.js`);
      const parser = await load(`/models/${model}.safetensors`);
      const [here, there] = [parser.parse(text), await parser.parseAsync(text)];
      parser.close();
      return [here.toConllu(), JSON.stringify(there), draw(there, { to: 'svg' })];
    };
    const name = `${model} gives the addon's trees${origin === cdn.origin ? ', with the script on another origin' : ''}`;
    await check(name, expected, inPage, { model, origin, text });
  }

  const refusals = [/no such model file/, /not a featherparse model/, /damaged: it is cut short/];
  const errors = await page.evaluate(async () => {
    const { load } = await import('/dist/web/index.js');
    const cut = (await (await fetch('/models/pt.safetensors')).blob()).slice(0, -2);
    return Promise.all(['en', '/', cut].map((source) => load(source).catch(({ code, reason }) => ({ code, reason }))));
  });
  for (const [i, { code, reason }] of errors.entries()) {
    assert.equal(code, 'INVALID_MODEL');
    assert.match(reason, refusals[i]);
  }
  console.log('ok  what is no model is refused');
} finally {
  await browser.close();
  for (const server of [site, cdn]) server.close();
}
