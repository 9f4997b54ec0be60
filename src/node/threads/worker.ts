// The program of a worker thread.
import { type MessagePort, parentPort } from 'node:worker_threads';
import { FeatherparseError, faultOf } from '../../core/errors.js';
import { Engine } from '../../core/parser/engine.js';
import { parseTexts } from '../../core/parser/texts.js';
import { movableIn } from '../memory.js';
import { convertPiece } from '../streams/piece.js';
import { findSentenceIds } from '../streams/sentence-ids.js';
import { type Reply, type Request, type Task, withBuffer } from './messages.js';

const port = parentPort as MessagePort;
let engine: Engine | undefined;

function send(reply: Reply, moved: ArrayBuffer[] = []): void {
  port.postMessage(reply, moved);
}

function perform(task: Task, own: Engine): void {
  const usage = Object.assign(own.usage, { segment: 0, tag: 0, parse: 0, words: 0 });
  if ('piece' in task) {
    const result = convertPiece(own, task.piece.from === 'text' ? task.piece : withBuffer(task.piece), task.settings);
    const idEnds = task.settings.to === 'conllu' && result.numbered > 0 ? findSentenceIds(result.bytes) : undefined;
    send({ result: { ...result, idEnds }, usage }, movableIn(result));
    return;
  }
  const { batch, places } = parseTexts(own, task.texts, task.options);
  // The pool still has the texts.
  const source = batch.source && { ...batch.source, texts: [] };
  send({ result: { batch: { ...batch, source }, places }, usage }, movableIn(batch, batch.arcs, source));
}

port.on('messageerror', (error) => {
  throw error;
});

port.on('message', (request: Request) => {
  // An engine that cannot be joined ends the thread, which the pool reports.
  engine ??= Engine.join(request.engine as NonNullable<Request['engine']>);
  try {
    perform(request, engine);
  } catch (error) {
    send(error instanceof FeatherparseError ? { fault: faultOf(error) } : { error });
  }
});
