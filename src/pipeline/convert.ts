import { type Batch, sentenceCount } from '../document/batch.js';
import { Heading, type Passage, type Segmenting } from '../document/passage.js';
import { conlluBatches } from '../formats/conllu-stream.js';
import { writeConllu } from '../formats/conllu-writer.js';
import { detectFormat } from '../formats/detect.js';
import type { Input } from '../formats/input.js';
import { writeJsonl, writeSentencesJson } from '../formats/jsonl-writer.js';
import { LineCutter } from '../formats/lines.js';
import type { InputFormat, OutputFormat } from '../formats/names.js';
import { ParagraphCutter } from '../formats/paragraphs.js';
import { type Fields, readRecords, writeRecords } from '../formats/records.js';
import { hasUntaggedWords } from '../formats/tag-columns.js';
import { cutText } from '../formats/text-stream.js';
import type { Engine } from './engine.js';

export interface Conversion extends Fields {
  /** The default goes by each file's extension, or else by its content. */
  readonly from?: InputFormat;
  readonly to?: OutputFormat;
  readonly retag?: boolean;
  readonly onWarning?: (warning: string) => void;
}

const WRITERS: Record<OutputFormat, (batch: Batch) => Buffer> = { conllu: writeConllu, jsonl: writeJsonl };

/** Reads, parses and writes each input in turn, a batch at a time. Sentences are numbered through all of them. */
export async function* convert(
  engine: Engine,
  inputs: Iterable<Input>,
  conversion: Conversion,
): AsyncGenerator<Buffer> {
  const { from, to = 'conllu', retag } = conversion;
  const write = WRITERS[to];
  let nextId = 1;
  const analyse = (passages: readonly Passage[], how: Segmenting): Batch => {
    const batch = engine.segment(passages, how, nextId);
    nextId += sentenceCount(batch);
    return engine.annotate(batch, retag);
  };

  for (const given of inputs) {
    const { format, input } = from ? { format: from, input: given } : await detectFormat(given);
    const { file } = input;
    if (format === 'conllu') {
      let mayWarn = !engine.has('tag') && engine.parserReadsTags;
      for await (const batch of conlluBatches(input)) {
        yield write(engine.annotate(batch, retag));
        if (!mayWarn || !hasUntaggedWords(batch)) continue;
        conversion.onWarning?.(
          `${file}: some words have no UPOS and the model has no tagger, so their trees may be poor`,
        );
        mayWarn = false;
      }
    } else if (format === 'text') {
      for await (const passages of cutText(input, new ParagraphCutter())) yield write(analyse(passages, 'text'));
    } else if (format === 'jsonl') {
      for await (const lines of cutText(input, new LineCutter(file))) {
        const records = readRecords(lines, conversion, { file, willExtend: to === 'jsonl' });
        const batch = analyse(
          records.map(({ text }) => ({ text, heading: Heading.document })),
          'text',
        );
        yield to === 'jsonl' ? writeRecords(records, writeSentencesJson(batch), conversion) : write(batch);
      }
    } else {
      for await (const lines of cutText(input, new LineCutter(file))) {
        yield write(
          analyse(
            lines.map(({ text, after }) => ({ text, after, heading: Heading.none })),
            format,
          ),
        );
      }
    }
  }
}
