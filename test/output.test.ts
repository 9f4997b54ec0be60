import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { checkWritable, writeWhole } from '../src/node/files/output.js';
import { temporaryBeside } from '../src/node/files/temporary-files.js';
import { scratchFolder } from './support/cli.js';
import { asUser } from './support/user.js';

const NEW = [Buffer.from('new')];
const read = (file: string) => fs.readFileSync(file, 'utf8');
let folder: string;
let path: string;

beforeEach(() => {
  folder = scratchFolder();
  path = join(folder, 'out');
});

test('a file that cannot be flushed replaces nothing, unless its file system never flushes', async () => {
  const failFlush = (code: string) =>
    vi
      .spyOn(fs, 'fsync')
      .mockImplementationOnce((_, done) => done(Object.assign(new Error(`${code}: no`), { code, syscall: 'fsync' })));
  failFlush('EIO');
  await expect(writeWhole(path, NEW, { durable: true })).rejects.toMatchObject({ code: 'IO_FAILED', file: path });
  expect(fs.readdirSync(folder)).toEqual([]);

  fs.writeFileSync(path, 'earlier');
  failFlush('ENOSPC');
  await expect(writeWhole(path, NEW)).rejects.toMatchObject({ code: 'IO_FAILED' });
  expect(read(path)).toBe('earlier');
  failFlush('EINVAL');
  await writeWhole(path, NEW);
  expect(read(path)).toBe('new');
});

test('of two writes to one path, the one that ends last stays, whole', async () => {
  async function* slow() {
    yield Buffer.from('sl');
    await writeWhole(path, NEW);
    yield Buffer.from('ow');
  }
  await writeWhole(path, slow());
  expect([fs.readdirSync(folder), read(path)]).toEqual([['out'], 'slow']);
});

test('temporary files go when their process has ended, or if it is elsewhere after a week', async () => {
  const { pid: ended } = spawnSync(process.execPath, ['--version']);
  const left = (owner: string, days: number): string => {
    const file = temporaryBeside(path).replace(/\.featherparse-(\w+)-\d+/, `.featherparse-${owner}`);
    const time = Date.now() / 1000 - days * 24 * 3600;
    fs.writeFileSync(file, '');
    fs.utimesSync(file, time, time);
    return file;
  };
  const files = [
    left(`$1-${process.pid}`, 8),
    left(`00000000-${ended}`, 6),
    left('00000000-1', 8),
    left(`$1-${ended}`, 0),
  ];
  await writeWhole(path, NEW);
  expect(files.map(fs.existsSync)).toEqual([true, true, false, false]);
});

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  test('a replaced file keeps its owner, and the mode that the umask would cut', async () => {
    fs.writeFileSync(path, 'earlier');
    fs.chmodSync(path, 0o666);
    if (process.geteuid?.() === 0) fs.chownSync(path, 65_534, 65_534);
    const { mode, uid, gid } = fs.statSync(path);
    await writeWhole(path, NEW);
    expect(fs.statSync(path)).toMatchObject({ mode, uid, gid, size: 3 });
  });

  test('links are followed as the system follows them, even to a file that is yet to be made', async () => {
    fs.mkdirSync(join(folder, 'a/b'), { recursive: true });
    fs.symlinkSync('a/b', join(folder, 'short'));
    fs.symlinkSync('short/../made', path);
    await writeWhole(path, NEW);
    expect([fs.lstatSync(path).isSymbolicLink(), read(join(folder, 'a/made'))]).toEqual([true, 'new']);
  });

  test('a named pipe is checked without its reader, and then written', async () => {
    execFileSync('mkfifo', [path]);
    checkWritable(path);
    const [text] = await Promise.all([fs.promises.readFile(path, 'utf8'), writeWhole(path, NEW)]);
    expect([text, fs.statSync(path).isFIFO()]).toEqual(['new', true]);
  });

  test('a file that is named by its descriptor is added to', async () => {
    fs.writeFileSync(path, 'earlier ');
    const descriptor = fs.openSync(path, 'a');
    await writeWhole(`/dev/fd/${descriptor}`, NEW);
    fs.closeSync(descriptor);
    expect(read(path)).toBe('earlier new');
  });

  test.each([
    ['locked/out', 'permission denied'],
    ['absent/out', 'no such file or directory'],
    ['out/out', 'not a directory'],
    ['locked', 'it is a folder'],
    ['absent/', 'it is a folder'],
    ['loop', 'too many symbolic links'],
  ])('%s is refused beforehand: %s', (name, reason) => {
    fs.chmodSync(folder, 0o777);
    fs.mkdirSync(join(folder, 'locked'), 0o555);
    fs.writeFileSync(path, '');
    fs.symlinkSync('loop', join(folder, 'loop'));
    const file = join(folder, name);
    expect(() => asUser(() => checkWritable(file))).toThrow(`${file}: cannot write: ${reason}`);
  });
});
