import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { FeatherparseError, messageOf } from '../../core/errors.js';
import { contentOf, type Site } from './site.js';

const LOOPBACK = '127.0.0.1';
/** Any other name means that a stranger's page has pointed its own domain at this machine. A tunnel may change the port. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const PLAIN_TEXT = 'text/plain; charset=utf-8';
const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
  '.safetensors': 'application/octet-stream',
};
const HEADERS = {
  'Cache-Control': 'no-cache',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
};

/** Serves the site on the loopback interface, at the first of the ports that is free. Port 0 is any. */
export async function serve(site: Site, ports: readonly number[]): Promise<{ server: Server; address: string }> {
  const [port, ...others] = ports;
  const server = createServer((request, response) => {
    answer(site, request, response).catch(() => response.destroy());
  });
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (cause) {
    if (others.length > 0) return serve(site, others);
    const why = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE' ? 'it is in use' : messageOf(cause);
    throw new FeatherparseError(
      'IO_FAILED',
      `cannot listen on port ${port}: ${why}; give another --port`,
      {},
      { cause },
    );
  }
  return { server, address: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/` };
}

/** An address is only ever a key of the site, and never becomes a path. */
async function answer(
  site: Site,
  { method, headers, url = '' }: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (!LOCAL_HOST.test(headers.host ?? '')) return refuse(response, 403);
  if (method !== 'GET' && method !== 'HEAD') return refuse(response.setHeader('Allow', 'GET, HEAD'), 405);
  const name = url.split('?')[0].slice(1) || 'index.html';
  const file = site.get(name);
  const size = typeof file === 'string' ? (await stat(file).catch(() => undefined))?.size : file?.length;
  if (file === undefined || size === undefined) return refuse(response, 404);
  response.writeHead(200, { ...HEADERS, 'Content-Type': TYPES[extname(name)] ?? PLAIN_TEXT, 'Content-Length': size });
  await pipeline(method === 'HEAD' ? [] : contentOf(file), response);
}

function refuse(response: ServerResponse, status: number): void {
  response.writeHead(status, { ...HEADERS, 'Content-Type': PLAIN_TEXT }).end(`${STATUS_CODES[status]}\n`);
}
