// Peak memory at 10 M words against 1 M, and the longest stall of the event loop. It needs two idle cores.
// usage: node bench/streaming.mjs [--scale 1]
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { featherparse, scratch, target } from './support.mjs';
import { corpusFile } from './throughput/inputs.mjs';
import { use } from './throughput/use.mjs';

const output = join(scratch, 'output');
const command = (threads) => (path) =>
  featherparse(['parse', path, '--threads', threads, '-o', output], { pinned: false });
const WAYS = {
  command: command('1'),
  'command, two threads': command('2'),
  stream: (path) => use('stream', path),
  'stream, slow reader': (path) => use('slowStream', path, { threads: 2 }),
};

console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const format of ['text', 'conllu']) {
  const [small, large] = [corpusFile(format, 1), corpusFile(format, 10)];
  for (const [name, way] of Object.entries(WAYS)) {
    const [short, long] = [way(small.path), way(large.path)];
    console.log(`\n${format}, ${name}: ${Math.round(short.megabytes)} MB, then ${Math.round(long.megabytes)} MB`);
    target('Peak memory, 10 M words against 1 M', long.megabytes / short.megabytes, { atMost: 1.25 });
    if (long.stallMilliseconds) target('Longest stall, ms', long.stallMilliseconds, { atMost: 20 });
  }
  rmSync(large.path);
}

const { path, words } = corpusFile('text', 1);
console.log(`\n${words} words in memory`);
target('Longest stall of parseAll, ms', use('parseAll', path).stallMilliseconds, { atMost: 20 });
target('Longest stall of parseAsync on one string, ms', use('parseAsync', path).stallMilliseconds, { atMost: 20 });
