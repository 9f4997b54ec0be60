import fc from 'fast-check';
import { conllu } from './conllu.js';

/** CoNLL-U of one sentence from words such as "cat/NOUN/2/nsubj", perhaps with FEATS last. Lemmas are lower case. */
export function tree(words: string): string {
  return conllu(
    ...words.split(' ').map((word, i) => {
      const [form, upos, head, deprel, feats = '_'] = word.split('/');
      return `${i + 1} ${form} ${form.toLowerCase()} ${upos} _ ${feats} ${head} ${deprel}`;
    }),
  );
}

/** CoNLL-U of one sentence with these heads. */
export function withHeads(heads: readonly number[], formOf = (i: number): string => `w${i + 1}`): string {
  return `${heads.map((head, i) => `${i + 1}\t${formOf(i)}\t_\tX\t_\t_\t${head}\t${head ? 'dep' : 'root'}\t_\t_\n`).join('')}\n`;
}

/** The heads of any tree, with crossing arcs as likely as not. */
export function randomHeads(maxLength: number): fc.Arbitrary<number[]> {
  return fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength, size: 'max' }).map((draws) => {
    const order = draws.map((_, i) => i).sort((a, b) => draws[a][0] - draws[b][0]);
    const heads = draws.map(() => 0);
    for (let k = 1; k < order.length; k++) heads[order[k]] = order[draws[k][1] % k] + 1;
    return heads;
  });
}
