// Questions, commands and headlines are rare in running text, and turn on words that are both nouns and verbs. This
// builds such sentences, with their trees, from the noun and verb phrases of labelled English.
import { readDocuments } from '../dist/index.js';
import { randomFrom } from '../dist/training/data/augment.js';

const COUNT = 30_000;
const PRESENT = 'Mood=Ind|Number=Sing|Person=3|Tense=Pres|VerbForm=Fin';
const PLURAL = PRESENT.replace('Sing', 'Plur');
const OF_NOUN = new Set(['det', 'nmod:poss', 'amod', 'compound', 'nummod']);
const OF_VERB = new Set(['obj', 'obl', 'advmod', 'compound:prt', 'obl:unmarked']);

const node = (form, upos, xpos, feats, deprel) => ({ form, upos, xpos, feats, deprel, before: [], after: [] });
const mark = (form) => node(form, 'PUNCT', '.', '_', 'punct');
const inOrder = (top) => [...top.before.flatMap(inOrder), top, ...top.after.flatMap(inOrder)];
const capitalised = (form) => form[0].toUpperCase() + form.slice(1);

function copyOf(word, children = word.children) {
  const feats = Object.entries(word.feats).map((pair) => pair.join('='));
  const form = word.id === 1 && word.upos !== 'PROPN' ? word.form.toLowerCase() : word.form;
  const copies = (isBefore) => children.filter(({ id }) => id < word.id === isBefore).map((child) => copyOf(child));
  const own = node(form, word.upos, word.xpos, feats.join('|') || '_', word.deprel);
  return { ...own, before: copies(true), after: copies(false) };
}

async function* documentsIn(files) {
  for (const file of files) yield* readDocuments(file);
}

/** By XPOS and then by the head's form, short noun phrases and verbs with all that follows them. */
async function phrasesIn(files) {
  const phrases = { NN: new Map(), NNS: new Map(), VB: new Map(), VBZ: new Map() };
  for await (const { sentences } of documentsIn(files)) {
    for (const word of sentences.flatMap(({ words }) => words)) {
      if (!phrases[word.xpos] || word.upos === 'AUX' || !/^[a-z]{2,}$/.test(word.form)) continue;
      const isVerb = word.upos === 'VERB';
      const children = word.children.filter(({ id, deprel }) => id > word.id === isVerb && !/punct|case/.test(deprel));
      if (!children.every(({ deprel }) => (isVerb ? OF_VERB : OF_NOUN).has(deprel))) continue;
      const words = children.flatMap(({ subtree }) => subtree);
      if (words.length > (isVerb ? 5 : 2) || words.some(({ xpos }) => /^(W|\W)/.test(xpos))) continue;
      const own = phrases[word.xpos];
      if (!own.has(word.form)) own.set(word.form, []);
      own.get(word.form).push(copyOf(word, children));
    }
  }
  return phrases;
}

function withoutArticles(top) {
  const kept = (nodes) => nodes.filter(({ form }) => !/^(an?|the)$/.test(form)).map(withoutArticles);
  return { ...top, before: kept(top.before), after: kept(top.after) };
}

function conlluOf(root, isTitle) {
  const nodes = inOrder(root);
  const lines = nodes.map((each, i) => {
    const head = nodes.findIndex(({ before, after }) => before.includes(each) || after.includes(each)) + 1;
    const form = i === 0 || (isTitle && each.upos !== 'ADP') ? capitalised(each.form) : each.form;
    return [i + 1, form, '_', each.upos, each.xpos, each.feats, head, head ? each.deprel : 'root', '_', '_'].join('\t');
  });
  return `${lines.join('\n')}\n\n`;
}

/** Gives CoNLL-U. */
export async function shortSentences(files) {
  const random = randomFrom(1);
  const pick = (items) => items[Math.floor(random() * items.length)];
  // A head seen n times is listed √n times, so that rare ones get more than their share.
  const listed = (byForm) => [...byForm.values()].flatMap((uses) => Array(Math.floor(uses.length ** 0.5)).fill(uses));
  const pools = Object.fromEntries(Object.entries(await phrasesIn(files)).map(([tag, own]) => [tag, listed(own)]));
  const phrase = (tag, fits = () => true) => {
    for (;;) {
      const found = pick(pick(pools[tag]));
      if (fits(found)) return structuredClone(found);
    }
  };
  const subject = (tag) => {
    const noun = phrase(tag, ({ before }) => tag === 'NNS' || /^(DT|PRP\$)$/.test(before[0]?.xpos));
    return { ...noun, deprel: 'nsubj' };
  };
  const clause = (before, verb, end) => ({ ...verb, before, after: end ? [...verb.after, mark(end)] : verb.after });
  const bare = ({ after }) => after.length === 0;
  const baseVerb = (changes, fits) => ({ ...phrase('VB', fits), ...changes });

  const question = () => {
    const [tag, present] = random() < 0.7 ? ['NN', ['does', 'VBZ', PRESENT]] : ['NNS', ['do', 'VBP', PLURAL]];
    const past = ['did', 'VBD', present[2].replace('Pres', 'Past')];
    const modal = [pick(['can', 'will', 'could', 'should', 'would']), 'MD', 'VerbForm=Fin'];
    const [form, xpos, feats] = pick([present, past, modal]);
    const verb = baseVerb({ feats: 'VerbForm=Inf' }, random() < 0.5 ? bare : undefined);
    return clause([node(form, 'AUX', xpos, feats, 'aux'), subject(tag)], verb, '?');
  };
  const command = () => {
    const verb = baseVerb({ feats: 'Mood=Imp|VerbForm=Fin' }, ({ after }) => after[0]?.deprel === 'obj');
    return clause([], verb, '.');
  };
  const statement = () => {
    const verb = baseVerb({ xpos: 'VBP', feats: PLURAL }, random() < 0.5 ? bare : undefined);
    return clause([subject('NNS')], verb, '.');
  };
  const headline = () => {
    const verb = { ...phrase('VBZ', ({ after }) => after.length > 0), feats: PRESENT };
    return withoutArticles(clause([{ ...phrase('NN'), deprel: 'nsubj' }], verb));
  };
  return Array.from({ length: COUNT }, () => {
    const make = pick([question, question, question, command, command, statement, headline, headline]);
    return conlluOf(make(), make === headline && random() < 0.3);
  }).join('');
}
