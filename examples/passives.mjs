// A prose linter: prints file:line:column for each passive in some Markdown or HTML files.
//   node examples/passives.mjs README.md docs/*.md
import { createReadStream } from 'node:fs';
import { compilePattern, load, readDocuments } from 'featherparse';

const passive = compilePattern({ verb: {}, auxiliary: { childOf: 'verb', deprel: 'aux:pass' } });

const parser = await load('en');
for (const file of process.argv.slice(2)) {
  const trees = createReadStream(file).compose(parser.stream({ file, to: 'jsonl' }));
  for await (const document of readDocuments(trees)) {
    for (const { verb, auxiliary } of passive.findAll(document)) {
      const { line, column } = auxiliary.source;
      console.log(`${file}:${line}:${column}: passive: ${auxiliary.form} ${verb.form}`);
    }
  }
}
