import type { Enhancing } from '../../core/batch/graphs.js';
import { documentName } from '../../core/batch/source.js';
import type { Document } from '../../core/document/document.js';
import type { Sentence } from '../../core/document/sentence.js';
import { badRecordOf, errorOf } from '../../core/errors.js';
import { opensDocument } from '../../core/formats/content.js';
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
    if (to === 'conllu') return documents.map((each) => numbering.conlluOf(each, line !== undefined));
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

  conlluOf(document: Document, isJson: boolean): string {
    const { source, sentences } = document;
    const isRaw = isJson && !sentences[0]?.comments;
    const conllu = isJson ? sentences.map((each) => this.numbered(each)).join('') : document.toConllu();
    // CoNLL-U keeps its bytes, unless its sentences would then belong to another file's document.
    if (!source || conllu === '' || (!isRaw && this.name === undefined)) return conllu;
    const name = documentName(isRaw ? source : { ...source, start: 0 });
    const isOpen = name === this.name || (!isRaw && opensDocument(conllu));
    this.name = name;
    return isOpen ? conllu : `# newdoc id = ${name}\n${conllu}`;
  }

  private numbered(sentence: Sentence): string {
    const conllu = sentence.toConllu();
    if (sentence.comments) return conllu;
    const id = `# sent_id = ${++this.sentences}`;
    // A sentence whose forms spell its text looks like one from CoNLL-U, and comes without comments.
    if (conllu.startsWith('#')) return conllu.replace(/^# sent_id = \d+$/m, id);
    return `${id}\n# text = ${sentence.text.replace(/\s+/g, ' ')}\n${conllu}`;
  }
}
