import type { Enhancing } from '../../core/batch/graphs.js';
import { documentName } from '../../core/batch/source.js';
import type { Document } from '../../core/document/document.js';
import { badRecordOf, errorOf } from '../../core/errors.js';
import { withField } from '../../core/formats/json-text.js';
import { isDrawing, type OutputFormat } from '../../core/formats/names.js';
import type { Fields } from '../../core/readers/records.js';
import type { Input } from '../files/input.js';
import { type Trees, treesIn } from './trees.js';
import { assemble, drawings, tables } from './writers.js';

interface Showing extends Fields {
  readonly output?: string;
  /** Whether JSON says which file each sentence of CoNLL-U is from. */
  readonly namesFiles?: boolean;
  readonly enhancing?: Enhancing;
}

/** The trees in some CoNLL-U or JSON Lines inputs, as one file of any format. */
export function show(inputs: Iterable<Input>, to: OutputFormat, showing: Showing = {}): AsyncGenerator<Buffer> {
  return assemble(to, parts(inputs, to, showing), showing.output);
}

async function* parts(inputs: Iterable<Input>, to: OutputFormat, showing: Showing): AsyncGenerator<Buffer> {
  const numbering = new Numbering();
  const write = ({ documents, line }: Trees): (string | Uint8Array)[] => {
    if (isDrawing(to)) return documents.flatMap(({ sentences }) => sentences.map(drawings().FIGURES[to]));
    if (to === 'csv' || to === 'tsv') return [tables().tableRows(documents, to, !line)];
    if (to === 'conllu') return documents.map((each) => (line ? numbering.conlluOf(each) : each.toConllu()));
    if (line && showing.enhancing) {
      return [`${withField(line.text.trim(), showing.outputField ?? 'sentences', documents[0].sentences)}\n`];
    }
    if (line) return [`${line.text.trim()}\n`];
    return documents.map(
      (each) => `${JSON.stringify({ source: showing.namesFiles ? each.source : undefined, ...each.toJSON() })}\n`,
    );
  };
  for (const input of inputs) {
    for await (const trees of treesIn(input, showing, showing.enhancing)) {
      try {
        yield Buffer.concat(write(trees).map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
      } catch (error) {
        const fault = badRecordOf(error);
        throw errorOf({ ...fault, file: input.file, line: trees.line?.number ?? fault.line });
      }
    }
  }
}

/** Each document of raw text counts its sentences from 1. In one file, they are counted through all. */
class Numbering {
  private sentences = 0;
  private name: string | undefined;

  conlluOf({ source, sentences }: Document): string {
    const lines = sentences.map((sentence) => {
      const id = String(++this.sentences);
      return sentence.comments ? sentence.toConllu() : sentence.toConllu().replace(/(?<=^# sent_id = )\d+$/m, id);
    });
    const name = source && documentName(source);
    if (lines.length === 0 || sentences[0].comments || name === this.name) return lines.join('');
    this.name = name;
    return `# newdoc id = ${name}\n${lines.join('')}`;
  }
}
