// Opens a page in Chromium that can import featherparse/web, for its tests and its benchmark.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { launchChromium } from '../chromium.mjs';
import { root } from '../run.mjs';

const TYPES = { '.js': 'text/javascript', '.html': 'text/html', '.wasm': 'application/wasm' };

/** Serves a folder on loopback, to any origin and without cross-origin isolation. `files` replaces some of its paths. */
export async function serve(folder = root, files = {}) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://localhost');
    if (pathname === '/') return response.writeHead(200, { 'content-type': 'text/html' }).end('<!doctype html>');
    const body = await readFile(files[pathname] ?? join(folder, pathname)).catch(() => undefined);
    const type = TYPES[extname(pathname)] ?? 'application/octet-stream';
    response.writeHead(body ? 200 : 404, { 'content-type': type, 'access-control-allow-origin': '*' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { origin: `http://127.0.0.1:${server.address().port}`, close: () => server.close().closeAllConnections() };
}

export async function openPage(url) {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(url, { timeout: 0 });
  return { browser, page };
}
