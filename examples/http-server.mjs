// POST text, get its trees as JSON.
// usage: node examples/http-server.mjs [PORT]
//        curl --data 'The cat sat on the mat.' http://127.0.0.1:8080/
import { createServer } from 'node:http';
import { load } from 'featherparse';

const MAX_BYTES = 1 << 20;

// One parser serves every request. Its threads do the work, so the server stays responsive.
const parser = await load('en', { threads: 'auto' });

function send(response, status, body) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

async function handle(request, response) {
  if (request.method !== 'POST') return send(response, 405, { error: 'POST the text to parse' });
  const chunks = [];
  let size = 0;
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) return send(response, 413, { error: `the limit is ${MAX_BYTES} bytes` });

  // A client that hangs up gives up its place in the queue.
  const hangUp = new AbortController();
  response.on('close', () => hangUp.abort());
  send(response, 200, await parser.parseAsync(Buffer.concat(chunks).toString(), { signal: hangUp.signal }));
}

const server = createServer((request, response) => {
  handle(request, response).catch((error) => {
    if (response.destroyed) return;
    console.error(error);
    send(response, 500, { error: 'the text could not be parsed' });
  });
});
server.listen(Number(process.argv[2] ?? 8080), '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${server.address().port}/`);
});
