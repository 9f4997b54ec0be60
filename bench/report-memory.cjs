// Preloaded into a process under measurement.
const { readFileSync, writeSync } = require('node:fs');

// On Linux, maxRSS starts from the size of the parent that forked the process.
const peak = () =>
  process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

if (require('node:worker_threads').isMainThread) process.on('exit', () => writeSync(2, `peak-kilobytes ${peak()}\n`));
