// Subject-verb-object triples from a JSON Lines corpus whose records have an `id` and a `text`.
//   node examples/triples.mjs examples/triples.jsonl
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { compilePattern, load } from 'featherparse';

const verb = { upos: 'VERB' };
const notNegated = { childOf: 'verb', lemma: ['not', 'never'], absent: true };
const object = { childOf: 'verb', deprel: 'obj' };

const matchers = [
  // Ada wrote the program.
  compilePattern({ verb, notNegated, object, subject: { childOf: 'verb', deprel: 'nsubj' } }),
  // The program was written by Ada.
  compilePattern({
    verb,
    notNegated,
    object: { childOf: 'verb', deprel: 'nsubj:pass' },
    subject: { childOf: 'verb', deprel: ['obl:agent', 'obl'] },
    by: { childOf: 'subject', deprel: 'case', lemma: 'by' },
  }),
  // Ada wrote the program and tested the engine: the second verb borrows the subject of the first.
  compilePattern({
    verb: { ...verb, deprel: 'conj' },
    notNegated,
    object,
    noOwnSubject: { childOf: 'verb', deprel: /^[nc]subj/, absent: true },
    firstVerb: { parentOf: 'verb' },
    subject: { childOf: 'firstVerb', deprel: /^nsubj/ },
  }),
];

/** The noun phrases of a word and of the words that are coordinated with it. */
function phrasesOf(word) {
  const { nounPhrases } = word.sentence;
  const conjuncts = [word, ...word.children.filter(({ deprel }) => deprel === 'conj')];
  return conjuncts.map((each) => nounPhrases.find(({ root }) => root === each)?.text ?? each.form);
}

function* triplesOf(document) {
  for (const match of matchers.flatMap((matcher) => matcher.findAll(document))) {
    for (const subject of phrasesOf(match.subject)) {
      for (const object of phrasesOf(match.object)) yield { subject, verb: match.verb.lemma, object };
    }
  }
}

async function* records(file) {
  for await (const line of createInterface({ input: file ? createReadStream(file) : process.stdin })) {
    if (line.trim() !== '') yield JSON.parse(line);
  }
}

const parser = await load('en');
for await (const { input, document } of parser.parseAll(records(process.argv[2]))) {
  for (const triple of triplesOf(document)) console.log(JSON.stringify({ id: input.id, ...triple }));
}
