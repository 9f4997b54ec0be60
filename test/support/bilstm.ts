import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from './cli.js';
import { inventTreebank } from './treebank.js';

/** A scratch folder with a small treebank, and options for a BiLSTM that learns it in a moment. */
export function bilstmFixture() {
  const folder = scratchFolder();
  const file = (name: string, content: string | Uint8Array): string => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const tiny = {
    train: file('train.conllu', inventTreebank(320)),
    dev: file('dev.conllu', inventTreebank(40, 2)),
    layers: 1,
    nodes: 64,
  };
  return { folder, file, tiny };
}
