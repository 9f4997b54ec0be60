import { type Command, InvalidArgumentError, Option } from 'commander';
import { FeatherparseError, messageOf, quote } from '../core/errors.js';
import { outputFormat } from '../node/files/detect.js';
import { isTerminal } from '../node/files/output.js';
import { refuseOverwriting } from '../node/files/overwrite.js';
import { COUNTED_FIELDS, type Query, SEARCH_FORMATS, type SearchFormat } from '../node/search/matches.js';
import { planFor } from '../node/search/piece.js';
import { Results } from '../node/search/results.js';
import { convertPieces } from '../node/streams/convert.js';
import { type ParsingFlags, toList, withParsingOptions } from './arguments.js';
import { inputsOf, runParser, type Work } from './parse.js';

type Flags = Omit<ParsingFlags, 'to'> & Partial<Pick<Query, 'to' | 'countBy' | 'max'>>;

const HELP = `
The pattern is Semgrex; put it in single quotes.
  {lemma:go;upos:VERB}=name   a word: word, lemma, upos, xpos, deprel, idx, morphofeatures:{Tense:Past}
  {word:/[A-Z].*/}  {$}       a regular expression, for the whole value; the root
  A >obj B    A <obj B        B is A's object; A is B's. >> and << go over any number of arcs
  A . B    A .. B             B is the next word; any later word. - and -- look back
  A >obj B >obl C             both belong to A; brackets nest: A >obj (B >amod C)
  !>obj B    ?>obj B    [>obj B | >obl C]    not, optionally, either
It reads all that parse reads, and parses only what has no trees.

Examples:
  featherparse search '{lemma:acquire}=verb >nsubj {}=buyer >obj {}=target' news/
  featherparse search '{upos:NOUN}=noun >amod {}=quality' reviews.csv --count-by quality.lemma
  featherparse search '{}=verb >nsubj:pass {} !>obl:agent {}' trees.conllu --max 20 -o passives.html`;

function toMax(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('Expected a whole number from 1 up.');
  return Number(text);
}

function toCountBy(text: string, earlier: Query['countBy'] = []): Query['countBy'] {
  const items = toList(text).map((item) => {
    const [, name, field = ''] = /^(.+)\.(\w+)$/.exec(item) ?? [];
    if (Object.hasOwn(COUNTED_FIELDS, field)) return { name, field: field as keyof typeof COUNTED_FIELDS };
    throw new InvalidArgumentError(
      `Expected a node's name, a dot and one of ${Object.keys(COUNTED_FIELDS).join(', ')}.`,
    );
  });
  return [...earlier, ...items];
}

export function addSearchCommand(program: Command): void {
  const format = new Option('--to <format>', 'the output format (default: by the extension of -o, else text)');
  withParsingOptions(program.command('search'), format.choices(SEARCH_FORMATS))
    .description('find sentences by their syntax, in text or in trees')
    .argument('<pattern>', 'a Semgrex pattern')
    .argument('[files...]', 'files or folders; - or none for standard input')
    .option('--count-by <name.field>', 'count the matches by this, such as verb.lemma, or by a list', toCountBy)
    .option('--max <N>', 'stop after this many matches', toMax)
    .addHelpText('after', HELP)
    .action(search);
}

async function search(pattern: string, paths: readonly string[], flags: Flags, command: Command): Promise<void> {
  const { enhanced, countBy, max, idField, output = '-' } = flags;
  const hasColour = isTerminal(output) && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
  const query = { pattern, enhanced, to: formatOf(flags), countBy, max, hasColour, hasIds: !!idField };
  const names = namesIn(query, command);
  const listing = inputsOf(paths, flags);
  refuseOverwriting([output], listing.files);
  const results = new Results(query, names, output);
  const parsing = { ...flags, to: query.to === 'jsonl' ? query.to : ('conllu' as const) };
  const work: Work = (runner, inputs, run) =>
    results.bytesOf(convertPieces(runner, inputs, { ...run, to: undefined, query }));
  await runParser(listing, parsing, work, query.to === 'text');
  if (results.count === 0) console.error('featherparse: no match');
}

function usageError(reason: string): Error {
  return new FeatherparseError('INVALID_ARGUMENT', reason);
}

function formatOf({ to, output, countBy }: Flags): SearchFormat {
  const named = outputFormat({ output }, 'text');
  const format = to ?? SEARCH_FORMATS.find((each) => each === named);
  if (!format) throw usageError(`search does not write ${named}; it writes ${SEARCH_FORMATS.join(', ')}`);
  if (countBy && (format === 'conllu' || format === 'html'))
    throw usageError(`--count-by gives a table, which ${format} cannot hold`);
  return format;
}

/** Checks the pattern before anything is read. */
function namesIn(query: Query, command: Command): readonly string[] {
  let names: readonly string[];
  try {
    ({ names } = planFor(query));
  } catch (error) {
    // Unlike other errors it has several lines, which Commander keeps.
    return command.error(`featherparse: ${messageOf(error)}`);
  }
  const unknown = query.countBy?.find(({ name }) => !names.includes(name));
  if (!unknown) return names;
  throw usageError(`--count-by names ${quote(unknown.name)}, but the pattern's names are: ${names.join(', ')}`);
}
