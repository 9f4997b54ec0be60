// POST text, get its trees as JSON.
// usage: node examples/http-server.mjs [PORT]
//        curl --data 'The cat sat on the mat.' http://127.0.0.1:8080/
import { isUtf8 } from 'node:buffer';
import { createServer } from 'node:http';
import { load } from 'featherparse';

const MAX_BYTES = 1 << 20;

// One parser serves every request. Its threads parse and write the JSON too, so the server stays responsive.
const parser = await load('en', { threads: 'auto' });

function send(response, status, json) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(json);
}

function refuse(response, status, error) {
  send(response, status, JSON.stringify({ error }));
}

async function handle(request, response) {
  if (request.method !== 'POST') return refuse(response, 405, 'POST the text to parse');
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) return refuse(response, 413, `the limit is ${MAX_BYTES} bytes`);
  const body = Buffer.concat(chunks);
  if (!isUtf8(body)) return refuse(response, 400, 'the text must be UTF-8');

  // A client that hangs up gives up its place in the queue.
  const hangUp = new AbortController();
  response.on('close', () => hangUp.abort());
  send(response, 200, await parser.parseToJson(body.toString(), { signal: hangUp.signal }));
}

const server = createServer((request, response) => {
  handle(request, response).catch((error) => {
    if (response.destroyed) return;
    console.error(error);
    refuse(response, 500, 'the text could not be parsed');
  });
});
server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${server.address().port}/`);
});
