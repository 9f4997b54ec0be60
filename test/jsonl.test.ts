import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Batch } from '../src/core/batch/batch.js';
import { documentsOf } from '../src/core/document/document.js';
import { readConllu } from '../src/core/formats/conllu-reader.js';
import { fragment, JsonBytes, viewOf } from '../src/core/formats/json-bytes.js';
import { writeJsonl, writeSentencesJson } from '../src/core/formats/jsonl-writer.js';
import { conlluBatch } from '../src/node/streams/conllu-stream.js';
import { conllu, RICH, randomConllu, randomSentence, refusal, withChainArcs } from './support/conllu.js';

const LABELS = ['root', '_', 'é"\\'];

function expectSameAsViews(batch: Batch): void {
  const documents = documentsOf(batch);
  const bytesOf = (text: string | Buffer): string => Buffer.from(text).toString('latin1');
  expect(bytesOf(writeJsonl(batch))).toBe(bytesOf(documents.map((each) => `${JSON.stringify(each)}\n`).join('')));
  expect(writeSentencesJson(batch).map(bytesOf)).toEqual(
    documents.map(({ sentences }) => bytesOf(JSON.stringify(sentences))),
  );
}

test('a line has the documented fields in order', () => {
  expect(writeJsonl(conlluBatch(conllu('1 Hush hush VERB _ Mood=Imp 0 root'))).toString()).toBe(
    '{"text":"Hush","sentences":[{"text":"Hush","start":0,"end":4,"words":[{"id":1,"form":"Hush","lemma":"hush",' +
      '"upos":"VERB","xpos":null,"feats":{"Mood":"Imp"},"head":0,"deprel":"root","start":0,"end":4}]}]}\n',
  );
  expect(writeJsonl(conlluBatch(''))).toHaveLength(0);
});

test('CoNLL-U gives the same bytes as its views', () => {
  expectSameAsViews(conlluBatch(RICH));
  fc.assert(
    fc.property(randomConllu, (text) => {
      const { batch } = readConllu(Buffer.from(text), { firstLine: 1 });
      expectSameAsViews(batch);
      expectSameAsViews(withChainArcs(batch, LABELS));
    }),
    { numRuns: 300 },
  );
});

test('raw text gives the same bytes as its views', () => {
  const randomDocuments = fc.array(fc.array(randomSentence, { maxLength: 3 }), { maxLength: 4 });
  fc.assert(
    fc.property(randomDocuments, (documents) => {
      const spans: number[] = [];
      const sentenceStarts = [0];
      const texts = documents.map((sentences, i) => {
        let text = '\n';
        for (const sentence of sentences) {
          spans.push(...sentence.spans.flat().map((offset) => text.length + offset));
          text += `${sentence.text.replaceAll('\ufffd', '\ud800')}\t`;
        }
        sentenceStarts.push(sentenceStarts[i] + sentences.length);
        return text;
      });
      const batch = conlluBatch(documents.flatMap((sentences) => sentences.map((each) => each.conllu)).join(''));
      const source = { texts, sentenceStarts: Int32Array.from(sentenceStarts), spans: Int32Array.from(spans) };
      expectSameAsViews({ ...withChainArcs(batch, LABELS), source });
    }),
    { numRuns: 200 },
  );
});

test('byte order marks and loose blank lines leave no trace', () => {
  const loose = `\n \n${RICH.replace(/^(?=[#\d])/gm, '\ufeff').replace('herons\n', 'herons\n\t\n')}`;
  expect(writeJsonl(conlluBatch(loose)).toString()).toBe(writeJsonl(conlluBatch(RICH)).toString());
});

test('a huge sentence with more tags than the cache holds gives the same bytes as its views', () => {
  const lines = Array.from({ length: 20_000 }, (_, i) => `${i + 1} word _ X _ N=${i} ${i}`);
  const batch = conlluBatch(conllu(...lines, '', `1 ${'\u0001'.repeat(9000)} _ X _ Long=${'x'.repeat(600)}`));
  expectSameAsViews(batch);
});

test('a HEAD outside the sentence is refused at its line', async () => {
  const batch = conlluBatch(conllu('# a comment', '1 a _ _ _ _ 2'));
  expect(await refusal(() => writeJsonl(batch))).toMatchObject({ code: 'INVALID_DATA', line: 2 });
});

test('strings, fragments and numbers are spelled as JSON.stringify spells them, in a buffer that must grow', () => {
  const text = fc.oneof(fc.string({ unit: 'binary', minLength: 1 }), fc.string({ unit: 'binary-ascii', minLength: 1 }));
  fc.assert(
    fc.property(text, fc.oneof(fc.nat(), fc.nat(20_000)), (string, number) => {
      const out = new JsonBytes(0);
      out.string(viewOf(Buffer.from(`${string}"\n\\`)), 0, Buffer.byteLength(string));
      out.fragment(fragment(string));
      out.number(number);
      expect(out.result().toString()).toBe(JSON.stringify(string) + string + number);
    }),
    { numRuns: 2000 },
  );
});
