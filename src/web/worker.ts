// The program of a Web Worker.
import { FeatherparseError, faultOf } from '../core/errors.js';
import { Engine } from '../core/parser/engine.js';
import { performTextTask } from '../core/parser/texts.js';
import { setUpHost } from './host.js';
import { builtin, isNode, type NodePort } from './in-node.js';
import type { Reply, Request, Setup } from './messages.js';

const port: Pick<NodePort, 'postMessage'> = isNode ? builtin('worker_threads').parentPort : (self as never);
let engine: Engine | undefined;

function join({ module, engine: { stages, options, file } }: Setup): Engine {
  setUpHost(() => module);
  return new Engine(stages, options, file);
}

function answer(request: Request): void {
  // An engine that cannot be joined is the worker's own error, which the pool reports.
  engine ??= join(request.setup as Setup);
  const send = (reply: Reply, moved: ArrayBuffer[] = []): void => port.postMessage(reply, moved);
  try {
    const result = performTextTask(engine, request);
    // Short arrays may be constants, which must stay.
    const large = Object.values('batch' in result ? result.batch : result).filter((each) => each?.byteLength > 1024);
    send({ result }, [...new Set(large.map(({ buffer }) => buffer as ArrayBuffer))]);
  } catch (error) {
    send(error instanceof FeatherparseError ? { fault: faultOf(error) } : { error });
  }
}

if (isNode) builtin('worker_threads').parentPort.on('message', answer);
else {
  addEventListener('message', ({ data }) => answer(data));
  addEventListener('messageerror', () => {
    throw new Error('a request could not be read');
  });
}
