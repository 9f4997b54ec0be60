// An invented language, labelled by the grammar that generates it.

interface Node {
  form: string;
  lemma: string;
  upos: string;
  feats: string;
  deprel: string;
  head?: Node;
}

const STEMS = ['bal', 'dor', 'fen', 'gim', 'hul', 'jor', 'kel', 'lum', 'mir', 'nov', 'pel', 'rus', 'sov', 'tér', 'vik'];

/**
 * Nouns end in -o (plural -oj), adjectives in -a and verbs in -as. `su` attaches its noun to the verb and `de` to the
 * noun before, so a parser must read forms. `del` is a multiword token for `de la`. With `crossing`, some subjects
 * have an adjective at the end of the sentence.
 */
export function inventTreebank(sentences: number, seed = 1, { crossing = false } = {}): string {
  let state = seed;
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const stem = () => STEMS[below(STEMS.length)] + (below(3) === 0 ? STEMS[below(STEMS.length)] : '');
  const node = (form: string, upos: string, deprel: string, head?: Node): Node => {
    return { form, lemma: form, upos, feats: '_', deprel, head };
  };
  const phrase = (deprel: string, head: Node, preposition?: string): Node[] => {
    const noun = node(`${stem()}o`, 'NOUN', deprel, head);
    noun.feats = 'Number=Sing';
    if (below(3) === 0) Object.assign(noun, { form: `${noun.form}j`, feats: 'Number=Plur' });
    const words = preposition ? [node(preposition, 'ADP', 'case', noun)] : [];
    if (below(2) === 0) words.push(node('la', 'DET', 'det', noun));
    while (below(3) === 0) words.push(node(`${stem()}a`, 'ADJ', 'amod', noun));
    return [...words, noun, ...(below(4) === 0 ? phrase('nmod:poss', noun, 'de') : [])];
  };

  return Array.from({ length: sentences }, () => {
    const root = stem();
    const verb = { ...node(`${root}as`, 'VERB', 'root'), lemma: `${root}i`, feats: 'Tense=Pres' };
    const words = [...phrase('nsubj', verb), verb];
    if (below(3) > 0) words.push(...phrase('obj', verb));
    if (below(3) === 0) words.push(...phrase('obl', verb, 'su'));
    const subject = words.find((word) => word.deprel === 'nsubj');
    if (crossing && below(2) === 0) words.push(node(`${stem()}e`, 'ADV', 'acl', subject));
    words.push(node('.', 'PUNCT', 'punct', verb));
    return write(words);
  }).join('');
}

function write(words: Node[]): string {
  const capital = (form: string) => form[0].toUpperCase() + form.slice(1);
  const lines: string[] = [];
  let text = '';
  for (const [i, { form, lemma, upos, feats, head, deprel }] of words.entries()) {
    const shown = i === 0 ? capital(form) : form;
    const joined = upos === 'PUNCT' || words[i + 1].upos === 'PUNCT';
    if (form === 'de' && words[i + 1].form === 'la') {
      lines.push(`${i + 1}-${i + 2}\tdel${'\t_'.repeat(8)}`);
      text += 'del ';
    } else if (form !== 'la' || words[i - 1]?.form !== 'de') {
      text += joined ? shown : `${shown} `;
    }
    const misc = joined && upos !== 'PUNCT' ? 'SpaceAfter=No' : '_';
    lines.push(
      [i + 1, shown, lemma, upos, '_', feats, head ? words.indexOf(head) + 1 : 0, deprel, '_', misc].join('\t'),
    );
  }
  return `# text = ${text}\n${lines.join('\n')}\n\n`;
}
