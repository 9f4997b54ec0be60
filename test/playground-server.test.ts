import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import type { ListedModel } from '../src/core/model/catalogue.js';
import { installedModels } from '../src/node/installed.js';
import { serve } from '../src/node/playground/server.js';
import { chooseModels, siteWith } from '../src/node/playground/site.js';
import { CLI, run, scratchFolder } from './support/cli.js';

const site = siteWith(chooseModels(['pt']));
const { server, address } = await serve(site, [0]);
const port = Number(new URL(address).port);
afterAll(() => void server.close());

/** Unlike `fetch`, it sends the path and the headers as they are. */
async function statusOf(options: RequestOptions): Promise<number | undefined> {
  const [response] = (await once(request(address, options).end(), 'response')) as [IncomingMessage];
  return response.resume().statusCode;
}

describe('the server', () => {
  test('gives the page, all that it names, and the models with their licences', async () => {
    const page = await (await fetch(`${address}?from=a-link`)).text();
    const named = [...page.matchAll(/(?:src|href)="([^":]+)"/g)].map(([, name]) => name);
    expect(named).toContain('playground.js');
    const [model, ...others] = (await (await fetch(`${address}models.json`)).json()) as ListedModel[];
    expect([model.name, model.language, others]).toEqual(['pt', 'Portuguese', []]);
    for (const name of [...named, model.card, 'models/LICENSE.txt']) {
      expect(await statusOf({ path: `/${name}` }), name).toBe(200);
    }
    const bytes = Buffer.from(await (await fetch(address + model.url)).arrayBuffer());
    expect(bytes.length).toBe(model.bytes);
    expect(bytes.equals(readFileSync('models/pt.safetensors'))).toBe(true);
    const { headers } = await fetch(`${address}featherparse.wasm`, { method: 'HEAD' });
    expect(headers.get('content-type')).toBe('application/wasm');
  });

  test.each([
    '/package.json',
    '/../package.json',
    '/models/%2e%2e/package.json',
    '/models/',
    '/models/en.safetensors',
    '/%',
  ])('does not give %s', async (path) => expect(await statusOf({ path })).toBe(404));

  test('is for this machine alone, and only gives', async () => {
    expect(server.address()).toMatchObject({ address: '127.0.0.1' });
    expect(await statusOf({ headers: { host: `localhost:${port}` } })).toBe(200);
    expect(await statusOf({ headers: { host: `localhost.example:${port}` } })).toBe(403);
    expect(await statusOf({ method: 'POST' })).toBe(405);
  });

  test('outlives a download that is given up', async () => {
    const { body } = await fetch(`${address}models/pt.safetensors`);
    await body?.cancel();
    expect(await statusOf({})).toBe(200);
  });

  test('goes on to the next port if one is in use', async () => {
    const second = await serve(site, [port, 0]);
    second.server.close();
    expect(second.address).not.toBe(address);
  });
});

describe('the command', () => {
  test('prints its address, and offers every installed model', async () => {
    const child = spawn(process.execPath, [CLI, 'playground', '--port', '0']);
    onTestFinished(() => void child.kill());
    const printed = String((await once(child.stdout, 'data'))[0]);
    expect(printed).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/\n$/);
    const listed = (await (await fetch(`${printed.trim()}models.json`)).json()) as ListedModel[];
    expect(listed.map(({ name }) => name)).toEqual(installedModels().map(({ name }) => name));
    expect(listed[0].name).toBe('en');
  });

  test.each([
    [['--port', String(port)], 1, /port \d+: it is in use/],
    [['--port', '65536'], 2, /from 0 to 65535/],
    [['--models', 'xx'], 2, /no model "xx" is installed; there are en,/],
  ])('refuses %j', (args, status, message) => {
    expect(run(['playground', ...args])).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('writes the same files to a folder, and again over them', async () => {
    const folder = join(scratchFolder(), 'site');
    for (let i = 0; i < 2; i++) expect(run(['playground', '--models', 'pt', '-o', folder]).status).toBe(0);
    expect(readdirSync(folder, { recursive: true }).sort()).toEqual(
      [...site.keys(), 'models'].map((name) => join(name)).sort(),
    );
    for (const name of site.keys()) {
      const served = Buffer.from(await (await fetch(address + name)).arrayBuffer());
      expect(served.equals(readFileSync(join(folder, name))), name).toBe(true);
    }
  });

  test("leaves a folder of someone's own files alone", () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, 'index.html'), 'mine');
    expect(run(['playground', '-o', folder])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('other files'),
    });
    expect(readdirSync(folder)).toEqual(['index.html']);
    expect(readFileSync(join(folder, 'index.html'), 'utf8')).toBe('mine');
  });
});
