// One visit to the playground in Chromium. Each test goes on from where the one before it ended.
import { readFileSync } from 'node:fs';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { chromiumPath } from '../scripts/chromium.mjs';
import { openPage } from '../scripts/wasm/page.mjs';
import { serve } from '../src/node/playground/server.js';
import { chooseModels, siteWith } from '../src/node/playground/site.js';

const TEXT = 'The cat chased a small mouse.';
const MARKUP = '<img/src=x>&amp;</svg>';

describe.skipIf(!chromiumPath)('the playground', () => {
  const problems: string[] = [];
  const requests: string[] = [];
  let served: Awaited<ReturnType<typeof serve>>;
  let browser: Browser;
  let page: Page;

  const settled = () => page.waitForSelector('#panel[aria-busy=false]');
  const textsOf = async (selector: string) => {
    await settled();
    return page.locator(selector).allTextContents();
  };
  const open = (name: string, content: string) =>
    page.setInputFiles('#file', { name, mimeType: '', buffer: Buffer.from(content) });

  beforeAll(async () => {
    served = await serve(siteWith(chooseModels(['en', 'pt'])), [0]);
    ({ browser, page } = await openPage('about:blank'));
    await page.setViewportSize({ width: 360, height: 900 });
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    page.setDefaultTimeout(100_000);
    page.on('pageerror', (error) => problems.push(error.message));
    page.on('console', (message) => problems.push(message.text()));
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(`${served.address}#text=Owls+sleep.`);
  });
  afterEach(() => expect(problems).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    served?.server.close();
  });

  test("draws a link's text, then what is typed, and fits a phone", async () => {
    expect(await textsOf('.forms text')).toEqual(['Owls', 'sleep', '.']);
    await page.fill('#text', TEXT);
    expect(await textsOf('.forms text')).toEqual(TEXT.match(/\w+|\./g));
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  });

  test('lights the subtree of a word, by mouse or by keys', async () => {
    await page.hover('.forms [data-word="2"]');
    expect(await textsOf('.forms .lit')).toEqual(['The', 'cat']);
    await page.focus('.body');
    for (const key of ['End', 'ArrowLeft']) await page.keyboard.press(key);
    expect(await textsOf('.forms .lit')).toEqual(['a', 'small', 'mouse']);
    expect(await textsOf('#word dd')).toEqual(['mouse', 'NOUN', 'NN', 'obj', 'chased', 'Number=Sing']);
  });

  test("shows a pattern's error, or its matches", async () => {
    await page.fill('#pattern', '{} >obj');
    expect((await textsOf('#pattern-error'))[0]).toMatch(/^At character 8: .*\n.*\n +\^$/);
    await page.fill('#pattern', '{}=verb >obj {}=object');
    expect(await textsOf('.forms .match')).toEqual(['chased', 'mouse']);
    expect(await page.isHidden('#pattern-error')).toBe(true);
  });

  test('downloads the trees, and copies a link', async () => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#downloads [value=conllu]')]);
    expect(readFileSync(await download.path(), 'utf8')).toContain(`# text = ${TEXT}\n1\tThe\tthe\tDET\t`);
    await page.click('#copy-link');
    await page.waitForSelector('#toast');
    const { hash } = new URL(await page.evaluate<string>('navigator.clipboard.readText()'));
    expect(new URLSearchParams(hash.slice(1)).get('text')).toBe(TEXT);
  });

  test('keeps the markup in a file as text, in every view', async () => {
    await open('trees.conllu', `1\t${MARKUP}\t${MARKUP}\t${MARKUP}\t_\t_\t0\t${MARKUP}\t_\t_\n`);
    await page.waitForSelector('#summary:has-text("as given")');
    await page.focus('#tab-arcs');
    for (const view of ['table', 'conllu', 'json', 'arcs']) {
      await page.keyboard.press('ArrowRight');
      expect((await textsOf(`.body.${view}`))[0].split(MARKUP).length, view).toBeGreaterThan(3);
    }
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('refuses a damaged model, and gives the next its own sample', async () => {
    await open('bad.safetensors', 'not a model');
    expect(await page.locator('#warning:visible').textContent()).toMatch(/^Cannot load bad.safetensors: /);
    await page.click('#clear');
    await page.selectOption('#model', 'pt');
    await page.waitForSelector('figure[lang^=pt]');
    expect((await textsOf('.forms text')).join(' ')).toContain('pena azul em o telhado');
  });

  test('has asked only for its own files', () => {
    expect(requests.filter((url) => !/^[\w./-]*$/.test(url.replace(served.address, '')))).toEqual([]);
    expect(requests).toContain(`${served.address}models/pt.safetensors`);
  });
});
