// featherparse/web in Chromium: size, the first sentence, speed beside the addon's, and memory.
// usage: node bench/web.mjs [MODEL] [CHARACTERS]
// Times are also given as CPU time, which holds on a busy machine. Memory needs Linux.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { load } from '../dist/index.js';
import { openPage, serve } from '../scripts/wasm/page.mjs';
import { speeches } from './corpus.mjs';
import { machine, target } from './support.mjs';

const [model = 'en', characters = 2e6] = process.argv.slice(2);
const RUNS = 3;
const paragraphs = speeches().slice(-Number(characters)).split('\n\n');
const texts = Array.from({ length: Math.ceil(paragraphs.length / 50) }, (_, i) =>
  paragraphs.slice(50 * i, 50 * i + 50).join('\n\n'),
);
const report = (name, value, goal) => (model === 'en' && goal ? target(name, value, goal) : print(name, value));
const print = (name, value) => console.log(`${name.padEnd(46)}${value.toFixed(2).padStart(8)}`);

const site = await serve();
const { browser, page } = await openPage(site.origin);
const [ofPage, ofBrowser] = [await page.context().newCDPSession(page), await browser.newBrowserCDPSession()];
await ofPage.send('Performance.enable');

/** Of the page's own thread. */
async function cpuSeconds(inPage, argument) {
  const read = async () =>
    (await ofPage.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  const before = await read();
  await page.evaluate(inPage, argument);
  return (await read()) - before;
}

/** The peak of the page's process, in MB, with its workers. */
async function peakMegabytes() {
  const { processInfo } = await ofBrowser.send('SystemInfo.getProcessInfo');
  const statuses = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => `/proc/${id}/status`);
  return Math.max(...statuses.map((file) => /VmHWM:\s+(\d+)/.exec(readFileSync(file, 'utf8'))[1] / 1024));
}

console.log(`${model}; Chromium ${browser.version()}; ${machine.replace(/, [^,]*$/, '')}`);
const gzipped = (file) => gzipSync(readFileSync(new URL(`../dist/web/${file}`, import.meta.url))).length / 1000;
report('Code, gzipped, KB', gzipped('index.js') + gzipped('worker.js') + gzipped('featherparse.wasm'), { atMost: 400 });

const empty = await peakMegabytes();
await page.evaluate(async (name) => {
  globalThis.bytes = await (await fetch(`/models/${name}.safetensors`)).arrayBuffer();
}, model);
const started = performance.now();
const first = await cpuSeconds(async () => {
  globalThis.parser = await (await import('/dist/web/index.js')).load(bytes);
  parser.parse('The cat sat on the mat.').toConllu();
});
report('From the model to a first sentence, CPU s', first, { atMost: 1 });
report('  on the clock, s', (performance.now() - started) / 1000);

report('Memory over an empty page by then, MB', (await peakMegabytes()) - empty);

await page.evaluate((all) => Object.assign(globalThis, { texts: all }) && undefined, texts);
const addon = await load(model);
const words = texts.reduce(
  (sum, text) =>
    sum +
    addon
      .parse(text)
      .toConllu()
      .match(/^\d+\t/gm).length,
  0,
);
const best = { addon: Infinity, web: Infinity };
for (let run = 0; run < RUNS; run++) {
  const before = process.cpuUsage();
  for (const text of texts) addon.parse(text);
  const { user, system } = process.cpuUsage(before);
  best.addon = Math.min(best.addon, (user + system) / 1e6);
  best.web = Math.min(
    best.web,
    await cpuSeconds(() => {
      for (const text of texts) parser.parse(text);
    }),
  );
}
report('Addon, thousand words a CPU second', words / best.addon / 1000);
report('Chromium, thousand words a CPU second', words / best.web / 1000);
report("Share of the addon's speed, %", (100 * best.addon) / best.web, { atLeast: 30 });
report('Peak memory over an empty page, MB', (await peakMegabytes()) - empty, { atMost: 150 });

await page.evaluate(async () => {
  for (const text of texts) await parser.parseAsync(text);
});
report('  with a worker too, MB', (await peakMegabytes()) - empty, { atMost: 150 });
await browser.close();
site.close();
