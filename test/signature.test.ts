import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { load } from '../src/index.js';

// A stored model depends on how code folds, cuts and quantises, so that is part of its format. If this fails without a
// new model, old models have changed their meaning.
const TEXT = `Mr. O’Neil didn't e-mail ana@example.pt (see https://example.org/a?b=1) until 10:30 — “far too late”… DON'T ask!

Na sexta-feira, às 18h, a Sra. Conceição vendeu-lhe 1.500 pêssegos pelas ruas do Porto. Cafe\u0301 Ελλάδα 한국어 日本語です 👩‍👩‍👧 ٣`;

test.each([
  ['en', '8aacdb003e6e6f2f'],
  ['en-accurate', 'b081f425f90c6a21'],
  ['pt', '56fc7590374ffc13'],
])('%s gives the same bytes on every machine', async (name, signature) => {
  const conllu = (await load(name)).parse(TEXT).toConllu();
  expect(createHash('sha256').update(conllu).digest('hex').slice(0, 16)).toBe(signature);
});
