import { fileURLToPath } from 'node:url';
import { run } from '../support.mjs';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** Runs client.mjs, and gives its figures and its peak resident memory. */
export function use(name, file, { threads = 1, pinned = false } = {}) {
  const program = ['--require', beside('../report-memory.cjs'), beside('client.mjs')];
  const { stdout, stderr } = run([process.execPath, ...program, name, file, String(threads)], { pinned });
  return { ...JSON.parse(stdout), megabytes: Number(/peak-kilobytes (\d+)/.exec(stderr)[1]) / 1024 };
}
