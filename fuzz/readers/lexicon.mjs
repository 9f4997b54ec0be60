// A lexicon file is refused at a line, or a model finds each of its entries. Damage to the stored one spoils no column.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { isPlain, linesOf, mutated, place, storage, stored } from './mutation.mjs';
import { LEXICON, SENTENCES, tinyModel } from './samples.mjs';
import { attempt, built } from './support.mjs';

const { conlluBatch } = built('core/formats/conllu-reader');
const { Column, columnText } = built('core/batch/columns');
const { decodeModel } = built('core/model/model-file');
const { UNIVERSAL_TAGS } = built('core/parser/checks');
const { Engine } = built('core/parser/engine');
const { readEntries, readOverrides } = built('node/files/lexicon-file');
const { lexiconFor } = built('training/lexicon/lexicon');

// Among them, what look-ups fold or drop, and what Unicode's normal form changes.
const TOKENS = [
  ...'#"_|=-]~\x7fİΣßǅ’“\u00ad\u200d\u200f\u2003\u0301\u0958\u1f71𐐀',
  ...['NOUN', 'verb', 'form', 'lemma', 'A=b', '\u0628\u0651\u064e', 'z'.repeat(100)],
];
const DIGITS = [...'#$[\\]^_`~\x7f|0a語', '[[[[[[[[[[[[~', ''];
const TRAIN = conlluBatch(SENTENCES.join(''));

/** Only its digits and Latin consonants, which no folding changes. */
const outline = (text) => text.toLowerCase().replace(/[^\dbcdfgj-np-rtv-z]/g, '');

export async function lexiconProperty(folder) {
  const file = join(folder, 'fuzzed.tsv');
  const { tag } = decodeModel(await tinyModel(folder)).stages;

  function lemmasBy(lexicon, entries, lemmas) {
    const engine = new Engine(
      { tag: { ...tag, vocabularies: { ...tag.vocabularies, lexicon } } },
      { lemmas, precompute: 'none' },
    );
    try {
      const rows = entries.map(({ form, upos = 'NOUN' }) => `1\t${form}\t_\t${upos}${'\t_'.repeat(6)}\n\n`);
      const batch = engine.run(conlluBatch(rows.join('')));
      const columns = entries.map((_, word) => columnText(batch, word, Column.lemma));
      for (const lemma of columns) assert.match(lemma, /^[^\t\r\n]+$/);
      return columns;
    } finally {
      engine.close();
    }
  }

  const damage = fc.array(fc.tuple(place, fc.constantFrom(...DIGITS)), { minLength: 1, maxLength: 4 });
  const text = mutated([LEXICON, `lemma\tform\tUPOS\r\n"go"\twent\tVERB\r\n`], TOKENS, '\t\r\n').filter(isPlain);
  return fc.asyncProperty(text, storage, damage, async (latin1, how, edits) => {
    writeFileSync(file, stored(how, Buffer.from(latin1, 'latin1')));
    const { value: overrides } = await attempt('INVALID_DATA', () => readOverrides(file));
    if (overrides?.length > 0) lemmasBy([], overrides, overrides);

    const { value: lexicon, error } = await attempt('INVALID_DATA', () =>
      lexiconFor({ lexicon: file }, TRAIN, { tag }),
    );
    if (error) {
      assert.equal(error.file, file);
      return assert.ok(error.line <= linesOf(latin1).length || /no entries/.test(error.reason));
    }
    const entries = [];
    await readEntries(
      file,
      { required: 3, tags: UNIVERSAL_TAGS },
      (entry) => entry.lemma !== '_' && entries.push(entry),
    );
    const sure = entries.filter(({ form, upos }) => upos === 'VERB' && outline(form) !== '');
    for (const [i, found] of lemmasBy(lexicon, sure).entries()) {
      const rivals = sure.filter(({ form }) => outline(form) === outline(sure[i].form));
      assert.ok(
        rivals.some(({ lemma }) => outline(lemma) === outline(found)),
        `${sure[i].form} gave ${found}`,
      );
    }

    const points = [...lexicon[0]];
    for (const [at, digit] of edits) points[at % points.length] = digit;
    lemmasBy([points.join('')], entries);
  });
}
