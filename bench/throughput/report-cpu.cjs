// Preloaded into a process under measurement: the processor time of its main thread, and of all threads.
const { readFileSync, writeSync } = require('node:fs');

// Elsewhere than on Linux, the time that the event loop was busy stands in, which is never less.
const mainSeconds = () =>
  process.platform === 'linux'
    ? Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'), 10) / 1e9
    : performance.eventLoopUtilization().active / 1000;

if (require('node:worker_threads').isMainThread) {
  process.on('exit', () => {
    const { user, system } = process.cpuUsage();
    writeSync(2, `cpu-seconds ${mainSeconds()} ${(user + system) / 1e6}\n`);
  });
}
