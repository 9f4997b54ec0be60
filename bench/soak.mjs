// Whether memory stays flat: through long streams on two threads, and through many cycles of load, parse and close.
// usage: node bench/soak.mjs [streams|cycles] [--scale 1]
import { spawnSync } from 'node:child_process';
import { cpus } from 'node:os';
import { pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { load } from '../dist/index.js';
import { target } from './support.mjs';

const { values, positionals } = parseArgs({
  options: { scale: { type: 'string', default: '1' } },
  allowPositionals: true,
});
const WORDS = 200e6 * Number(values.scale);
const CYCLES = Math.round(2000 * Number(values.scale));

const SENTENCE = [
  ['The', 'DET', 'Definite=Def'],
  [undefined, 'ADJ', 'Degree=Pos'],
  ['heron', 'NOUN', 'Number=Sing'],
  ['saw', 'VERB', 'Tense=Past'],
  ['a', 'DET', 'Definite=Ind'],
  [undefined, 'NOUN', 'Number=Sing'],
  ['near', 'ADP', '_'],
  ['the', 'DET', 'Definite=Def'],
  ['river', 'NOUN', 'Number=Sing'],
  ['.', 'PUNCT', '_'],
];
const SENTENCES_PER_CHUNK = 500;
const CHUNK_WORDS = SENTENCES_PER_CHUNK * SENTENCE.length;

let forms = 26 ** 5;
/** No two are the same, so every cache fills and then keeps evicting. They are of one length, and so of one cost. */
function newForm() {
  let form = 'q';
  for (let rest = ++forms; rest > 0; rest = Math.floor(rest / 26)) form += String.fromCharCode(97 + (rest % 26));
  return form;
}

const text = () => SENTENCE.map(([form]) => form ?? newForm()).join(' ');
const WRITERS = {
  conllu: () =>
    `${SENTENCE.map(([form, upos, feats], i) => `${i + 1}\t${form ?? newForm()}\t_\t${upos}\t_\t${feats}\t_\t_\t_\t_\n`).join('')}\n`,
  text: (i) => text() + (i % 5 === 4 ? '\n\n' : ' '),
  jsonl: (i) => `{"id":${i},"text":"${text()}"}\n`,
};
const chunkOf = (format) => Array.from({ length: SENTENCES_PER_CHUNK }, (_, i) => WRITERS[format](i)).join('');

/** Resident memory in each tenth of a run. */
class Gauge {
  tenths = Array.from({ length: 10 }, () => []);

  sample(done) {
    this.tenths[Math.min(9, Math.floor(10 * done))].push(process.memoryUsage.rss() / 2 ** 20);
  }

  /** The first three tenths are for caches and heaps to fill. */
  report(name) {
    const medians = this.tenths.map((some) => some.toSorted((a, b) => a - b)[some.length >> 1]);
    const row = (figures) => figures.map((figure) => String(Math.round(figure)).padStart(6)).join('');
    const { user, system } = process.cpuUsage();
    console.log(`\n${name}: ${Math.round(process.uptime())} s, ${Math.round((user + system) / 1e6)} s of CPU`);
    console.log(`Median MB in each tenth${row(medians)}`);
    console.log(`Peak MB in each tenth  ${row(this.tenths.map((some) => some.reduce((a, b) => Math.max(a, b), 0)))}`);
    const level = (from) => (medians[from] + medians[from + 1] + medians[from + 2]) / 3;
    target('Memory, the last three tenths against 4 to 6', level(7) / level(3), { atMost: 1.1 });
  }
}

/** One stream for each kind of input, all open from start to end. */
async function streams() {
  const parser = await load('en', { threads: 2 });
  const gauge = new Gauge();
  let words = 0;
  let bytes = 0;
  function* source(format) {
    for (; words < WORDS; words += CHUNK_WORDS) {
      gauge.sample(words / WORDS);
      yield chunkOf(format);
    }
  }
  const drain = async (output) => {
    for await (const chunk of output) bytes += chunk.length;
  };
  const ways = Object.entries({ conllu: 'conllu', text: 'conllu', jsonl: 'jsonl' });
  await Promise.all(ways.map(([from, to]) => pipeline(source(from), parser.stream({ from, to }), drain)));
  gauge.report(`${Math.round(words / 1e6)} M words into ${(bytes / 2 ** 30).toFixed(1)} GB`);
  await compareWithNew(parser);
}

/** A machine's speed drifts over minutes, so a used parser and a new one take turns. The first turn warms up. */
async function compareWithNew(used) {
  const cost = async (parser) => {
    const chunks = Array.from({ length: 40 }, () => chunkOf('text'));
    const before = process.cpuUsage();
    await pipeline(chunks, parser.stream({ from: 'text' }).resume());
    const { user, system } = process.cpuUsage(before);
    return user + system;
  };
  const fresh = await load('en', { threads: 2 });
  const ratios = [];
  for (let turn = 0; turn < 8; turn++) ratios.push((await cost(used)) / (await cost(fresh)));
  target("Its processor time, against a new parser's", ratios.slice(1).sort((a, b) => a - b)[3], { atMost: 1.05 });
}

/** Of every ten parsers, three use threads and three are left to the garbage collector, which is never forced. */
async function cycles() {
  const gauge = new Gauge();
  for (let cycle = 0; cycle < CYCLES; cycle++) {
    const turn = cycle % 10;
    const model = turn === 9 ? 'en-accurate' : turn % 2 ? 'pt' : 'en';
    const parser = await load(model, { threads: 2, precompute: turn < 2 ? undefined : turn % 3 ? 100 : 'none' });
    parser.parse(text());
    if (turn === 0) await pipeline([chunkOf('jsonl')], parser.stream({ to: 'jsonl' }).resume());
    if (turn === 3) await Promise.all([parser.parseAsync(text()), parser.parseAsync(text())]);
    if (turn === 5) await parser.parseAll([text(), text()]).next();
    if (![1, 6, 9].includes(turn)) parser.close();
    await setImmediate();
    gauge.sample(cycle / CYCLES);
  }
  gauge.report(`${CYCLES} cycles of load, parse and close`);
}

const PARTS = { streams, cycles };
if (positionals.length > 0) {
  await PARTS[positionals[0]]();
} else {
  console.log(`${cpus()[0].model}, Node ${process.version}`);
  // A process each, so that neither inherits the other's heap.
  for (const part of Object.keys(PARTS)) {
    const { status } = spawnSync(process.execPath, [process.argv[1], part, '--scale', values.scale], {
      stdio: 'inherit',
    });
    if (status !== 0) process.exitCode = 1;
  }
}
