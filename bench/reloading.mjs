// Peak memory of a program that loads a parser again and again, and never closes one.
// usage: node bench/reloading.mjs
import { fileURLToPath } from 'node:url';
import { run, target } from './support.mjs';

const library = JSON.stringify(fileURLToPath(new URL('..', import.meta.url)));
for (const model of ['en', 'en-accurate']) {
  for (const method of ['parse', 'parseAsync']) {
    const script = `(async () => {
      for (let i = 0; i < 60; i++) await (await require(${library}).load('${model}')).${method}('The cat sat.');
      console.log(process.resourceUsage().maxRSS / 1024);
    })()`;
    const megabytes = Number(run([process.execPath, '-e', script], { pinned: false }).stdout);
    target(`${model} with ${method}, peak MB`, megabytes, { atMost: 500 });
  }
}
