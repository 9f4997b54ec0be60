// The playground in Chromium with 100,000 words pasted: how long the page's own thread is busy for each action.
// usage: node bench/playground.mjs
// The figures are CPU time, which holds on a busy machine.
import { serve } from '../dist/node/playground/server.js';
import { chooseModels, siteWith } from '../dist/node/playground/site.js';
import { launchChromium } from '../scripts/chromium.mjs';
import { speeches } from './corpus.mjs';
import { machine, target } from './support.mjs';

const WORDS = 100_000;
const TYPED = ' and more';
const paragraphs = speeches().slice(-1e6).split(' ').slice(-WORDS).join(' ');
const TEXTS = { 'In paragraphs': paragraphs, 'On one line': paragraphs.replaceAll('\n\n', ' ') };

const { server, address } = await serve(siteWith(chooseModels(['en'])), [0]);
const browser = await launchChromium();
const page = await browser.newPage({ permissions: ['clipboard-read', 'clipboard-write'] });
page.setDefaultTimeout(300_000);
const session = await page.context().newCDPSession(page);
await session.send('Performance.enable');
const settled = () => page.waitForSelector('#panel[aria-busy=false]');

async function busyMilliseconds(action, until = settled) {
  const read = async () => {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    return (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  const before = await read();
  await action();
  await until();
  return 1000 * ((await read()) - before);
}

console.log(`Chromium ${browser.version()}; ${machine}`);
await page.goto(address);
await settled();
for (const [name, text] of Object.entries(TEXTS)) {
  await page.fill('#pattern', '');
  await page.click('#clear');
  await page.evaluate((all) => navigator.clipboard.writeText(all), text);
  const pasting = await busyMilliseconds(
    () => page.keyboard.press('ControlOrMeta+v'),
    () => {},
  );
  await settled();
  console.log(`${name}: ${await page.textContent('#summary')}`);
  target('  Paste, until the next frame, ms', pasting, { atMost: 1000 });
  let typing = 0;
  for (const key of TYPED) typing += await busyMilliseconds(() => page.keyboard.type(key));
  target('  A key, with its new trees, ms', typing / TYPED.length, { atMost: 100 });
  target('  A search, ms', await busyMilliseconds(() => page.click('#examples button')), { atMost: 200 });
  target('  The next page, ms', await busyMilliseconds(() => page.click('#next')), { atMost: 200 });
}
await browser.close();
server.close();
