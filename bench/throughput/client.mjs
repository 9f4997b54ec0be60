// A program that uses the library, in a process of its own so that nothing else is measured.
// usage: client.mjs USE FILE THREADS
import { createReadStream, readFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { load } from 'featherparse';

const SLOW_BYTES_PER_MILLISECOND = 15_000;

const [use, file, threads] = process.argv.slice(2);
const parser = await load('en', { threads: Number(threads) });
const text = use.startsWith('parse') ? readFileSync(file, 'utf8') : '';
const lines = use === 'parseAsync' ? [] : text.split('\n');
const streamTo = (write) => pipeline(createReadStream(file), parser.stream(), new Writable({ write }));
let sentences = 0;

const USES = {
  stream: () => streamTo((_bytes, _encoding, done) => done()),
  slowStream: () => streamTo((bytes, _encoding, done) => setTimeout(done, bytes.length / SLOW_BYTES_PER_MILLISECOND)),
  parseAsync: () => parser.parseAsync(text),
  async parseAll() {
    for await (const { document } of parser.parseAll(lines)) sentences += document.sentences.length;
  },
  async parseAllAndRead() {
    for await (const { document } of parser.parseAll(lines)) {
      for (const { words } of document.sentences) {
        for (const { lemma, head } of words) if (head === 0 && lemma !== '') sentences++;
      }
    }
  },
  parse() {
    for (const line of lines) sentences += parser.parse(line).sentences.length;
  },
};

const delay = monitorEventLoopDelay({ resolution: 1 });
delay.enable();
// The monitor sees a stall only between two of its ticks.
await sleep(20);
const started = performance.now();
await USES[use]();
const seconds = (performance.now() - started) / 1000;
await sleep(20);
console.log(JSON.stringify({ seconds, sentences, stallMilliseconds: delay.max / 1e6 }));
