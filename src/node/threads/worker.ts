// The program of a worker thread.
import '../addon.js';
import { type MessagePort, parentPort } from 'node:worker_threads';
import { FeatherparseError, faultOf } from '../../core/errors.js';
import { Engine, type SharedEngine } from '../../core/parser/engine.js';
import { performTextTask } from '../../core/parser/texts.js';
import { asBuffer } from '../files/decode.js';
import { convertPiece } from '../streams/piece.js';
import { findSentenceIds } from '../streams/sentence-ids.js';
import { movableIn, type Reply, type Request, type Result, type Task } from './messages.js';

const port = parentPort as MessagePort;
let engine: Engine | undefined;

function perform(task: Task, own: Engine): Result {
  if ('piece' in task) {
    const { piece, settings } = task;
    const result = convertPiece(own, 'items' in piece ? piece : { ...piece, bytes: asBuffer(piece.bytes) }, settings);
    return settings.to === 'conllu' && result.numbered > 0
      ? { ...result, idEnds: findSentenceIds(result.bytes) }
      : result;
  }
  return performTextTask(own, task);
}

function join({ stages, options, file }: SharedEngine): Engine {
  return new Engine(stages, options, file);
}

port.on('messageerror', (error) => {
  throw error;
});

port.on('message', (request: Request) => {
  // An engine that cannot be joined ends the thread, which the pool reports.
  engine ??= join(request.engine as SharedEngine);
  const send = (reply: Reply, moved: ArrayBuffer[] = []): void => port.postMessage(reply, moved);
  try {
    const usage = Object.assign(engine.usage, { segment: 0, tag: 0, parse: 0, words: 0 });
    const result = perform(request, engine);
    send({ result, usage }, movableIn('batch' in result ? result.batch : result));
  } catch (error) {
    send(error instanceof FeatherparseError ? { fault: faultOf(error) } : { error });
  }
});
