// Subject-verb-object triples from a JSON Lines corpus whose records have an `id` and a `text`.
//   node examples/triples.mjs examples/triples.jsonl
import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { compilePattern, load } from 'featherparse';

// Enhanced edges reach through coordination, control verbs and relative clauses.
const clauseWith = (subject, object) =>
  compilePattern({
    verb: { upos: 'VERB' },
    notNegated: { childOf: 'verb', lemma: ['not', 'never'], absent: true },
    subject: { enhancedChildOf: 'verb', edge: subject },
    object: { enhancedChildOf: 'verb', edge: object },
  });
const matchers = [clauseWith(['nsubj', 'nsubj:xsubj'], 'obj'), clauseWith(['obl:agent', 'obl:by'], 'nsubj:pass')];

const phraseOf = (word) => word.sentence.nounPhrases.find(({ root }) => root === word)?.text ?? word.form;

async function* records(file) {
  for await (const line of createInterface({ input: file ? createReadStream(file) : process.stdin })) {
    if (line.trim() !== '') yield JSON.parse(line.trim());
  }
}

const parser = await load('en', { enhanced: true });
for await (const { input, document } of parser.parseAll(records(process.argv[2]))) {
  for (const { subject, verb, object } of matchers.flatMap((matcher) => matcher.findAll(document))) {
    console.log(
      JSON.stringify({ id: input.id, subject: phraseOf(subject), verb: verb.lemma, object: phraseOf(object) }),
    );
  }
}
