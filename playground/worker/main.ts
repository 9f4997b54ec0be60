// The worker holds the model and the trees, so that no text or pattern can hold up the page.
import { messageOf } from '../../src/core/errors.js';
import { load } from '../../src/web/index.js';
import type { Reply, Request } from '../protocol.js';
import { Workbench } from './workbench.js';

const workbench = new Workbench(load);

async function replyTo({ name, args }: Request): Promise<Reply> {
  try {
    return { value: await Reflect.apply(workbench[name], workbench, args) };
  } catch (error) {
    return { error: messageOf(error) };
  }
}

addEventListener('message', async ({ data }: MessageEvent<Request>) => postMessage(await replyTo(data)));
