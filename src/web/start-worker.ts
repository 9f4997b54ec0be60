import { builtin, isNode } from './in-node.js';
import type { Reply, Request } from './messages.js';
import { wasmUrl } from './module.js';

/** A Web Worker, or in Node a worker thread. */
export interface Thread {
  send(request: Request, moved?: ArrayBuffer[]): void;
  /** Whether it keeps a Node process alive. */
  hold(isHeld: boolean): void;
  end(): void;
}

type Starter = (onReply: (reply: Reply) => void, onFailure: (cause: unknown) => void) => Thread;

const scriptUrl = (): URL => new URL('worker.js', wasmUrl());

function newWebWorker(): Worker {
  try {
    // Bundlers know this form, and bundle the script.
    return new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
  } catch (error) {
    if ((error as Error).name !== 'SecurityError') throw error;
    // A script on another origin, such as a CDN, cannot be a worker, but a worker can import it.
    const program = new Blob([`import ${JSON.stringify(scriptUrl())}`], { type: 'text/javascript' });
    return new Worker(URL.createObjectURL(program), { type: 'module' });
  }
}

const startInBrowser: Starter = (onReply, onFailure) => {
  const worker = newWebWorker();
  worker.onmessage = ({ data }) => onReply(data);
  worker.onmessageerror = () => onFailure('a reply could not be read');
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(event.message || 'its script, worker.js, could not be loaded');
  };
  return {
    send: (request, moved = []) => worker.postMessage(request, moved),
    hold: () => {},
    end: () => worker.terminate(),
  };
};

const startInNode: Starter = (onReply, onFailure) => {
  // The host's own flags, such as --input-type, are not meant for this program.
  const worker = new (builtin('worker_threads').Worker)(scriptUrl(), { execArgv: [] });
  worker.on('message', onReply);
  for (const event of ['messageerror', 'error']) worker.on(event, onFailure);
  worker.on('exit', (status) => onFailure(`it ended with status ${status}`));
  return {
    send: (request, moved = []) => worker.postMessage(request, moved),
    hold: (isHeld) => (isHeld ? worker.ref() : worker.unref()),
    end: () => worker.terminate(),
  };
};

export const startWorker: Starter = isNode ? startInNode : startInBrowser;
