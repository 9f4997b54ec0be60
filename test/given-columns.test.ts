// What parsing does with the tags and DEPS of given CoNLL-U. The trees here are invented and model-labelled.
import { describe, expect, test } from 'vitest';
import { documentFromConllu, type FeatherparseError, load } from '../src/index.js';
import { conllu, refusal } from './support/conllu.js';
import { collect } from './support/prose.js';

const parser = await load('en', { precompute: 'none' });
const from = 'conllu';
const wordsOf = (text: string, retag = false) =>
  parser.parse(text, { from, retag }).sentences.flatMap(({ words }) => words);
const arcsOf = (text: string, retag = false) => wordsOf(text, retag).map(({ head, deprel }) => `${head} ${deprel}`);

describe('tags', () => {
  const FORMS = 'The old man the boats in winter .'.split(' ');
  const UPOS = 'DET NOUN VERB DET NOUN ADP NOUN PUNCT';
  const tagged = (tags: string) => conllu(...tags.split(' ').map((tag, i) => `${i + 1} ${FORMS[i]} x ${tag}`));
  const PENN = tagged('DT NNS VBP DT NNS IN NN .');

  test('mean the same in any letter case, and are written as given', () => {
    expect(arcsOf(tagged(UPOS))[2]).toBe('0 root');
    for (const tags of [UPOS.toLowerCase(), 'Det Noun Verb Det Noun Adp Noun Punct']) {
      expect(arcsOf(tagged(tags))).toEqual(arcsOf(tagged(UPOS)));
      expect(wordsOf(tagged(tags)).map(({ upos }) => upos)).toEqual(tags.split(' '));
    }
  });

  test('of another tag set are refused with the line, the tag and the way out', async () => {
    const expected = { code: 'INVALID_DATA', line: 10, reason: expect.stringMatching(/"DT" .* --retag/) };
    const text = tagged(UPOS) + PENN;
    expect(await refusal(() => parser.parse(text, { from }))).toMatchObject(expected);
    expect(await refusal(() => collect(parser.stream({ from }).end(text)))).toMatchObject(expected);
    const skipped: FeatherparseError[] = [];
    await collect(parser.stream({ from, onBadRecord: (error) => skipped.push(error) }).end(text));
    expect(skipped).toMatchObject([expected]);
    expect((await refusal(() => parser.parseTokens([[{ form: 'Go', upos: 'VB' }]]))).reason).toMatch(/"VB"/);
    expect(arcsOf(PENN, true)).toEqual(arcsOf(tagged(UPOS), true));
  });

  test('may have an odd one among them', () => {
    expect(arcsOf(tagged(UPOS.replace('PUNCT', 'STOP')))[2]).toBe('0 root');
  });
});

describe('DEPS', () => {
  const sentence = (arc: string, deps: string) =>
    conllu(
      `1 Herons heron NOUN NNS Number=Plur ${arc} ${deps}`,
      '2 wait wait VERB VBP Mood=Ind|Number=Plur|Person=3|Tense=Pres|VerbForm=Fin 0 root 0:root',
      '2.1 wait wait VERB _ _ _ _ 2:conj',
    );
  const FITTING = sentence('2 nsubj', '2:nsubj|2.1:nsubj');
  const CLEARED = FITTING.replace(/\t[\d.]+:[^\t]+/g, '\t_');

  test.each([
    ['another relation', sentence('2 obj', '2:obj')],
    ['another head', sentence('0 root', '0:root')],
    ['no basic tree and other edges', sentence('_ _', '2:obj')],
  ])('go from the whole of a sentence that had %s, and stay where the tree is the same', async (_, stale) => {
    const text = stale + FITTING;
    const written = async (to: 'conllu' | 'jsonl') => (await collect(parser.stream({ from, to }).end(text))).join('');
    expect(await written('conllu')).toBe(CLEARED + FITTING);
    expect(parser.parse(text, { from }).toConllu()).toBe(CLEARED + FITTING);
    const json = [CLEARED, FITTING].map((each) => `${JSON.stringify(documentFromConllu(each))}\n`);
    expect(await written('jsonl')).toBe(json.join(''));
  });
});
