// What sites and editors add to CommonMark, so that their marks are not read as prose.
import {
  type BlockParser,
  InlineContext,
  type InlineParser,
  type LeafBlockParser,
  type Line,
  type MarkdownConfig,
} from '@lezer/markdown';

/** Its prose goes on in lines that are indented: a footnote's text, or an admonition of MkDocs. */
const NOTE = /^(?:\[\^[^\]\s]+\]:[ \t]*|(?:!!!|\?\?\?\+?) +[a-z][\w -]*(?:".*")?$)/;
const NOTE_INDENT = 4;
/** A line of no prose: the fence of a container such as `:::tip`, an alert's label, or a tag or comment of a template or MDX. */
const MARKUP_LINE =
  /^(?::{3}.*|\[![\w-]+\][+-]?|\{%.*%\}|\{\{[<%][^}]*\}\}|\{:.*\}|\{\/\*.*\*\/\}|<[A-Z](?=[^<]*=\{)[^<]*>)$/;
/** The starts of MDX's statements, which no sentence has. */
const IMPORT = /^import (?:(?:(?:type )?[\w$]+,? )?(?:(?:\{[^{}]*\}|\* as [\w$]+) ?)?from ?)?(["'])[^"']+\1;?$/;
const OPEN_IMPORT = /^import (?:type |[\w$]+, )?\{[\w$, ]*$/;
const EXPORT =
  /^export (?:(?:const|let|var) [\w$]+ ?=|(?:default )?(?:async )?function[\w$ ]{0,80}\(|default (?:[({]|[\w$]+;?$)|\{|\* (?:from|as) )/;
const CLOSING_BRACKET = 0x5d;

const restOf = ({ text, pos }: Line): string => text.slice(pos).trimEnd();

/** A block that starts with such a line, even straight after a paragraph. */
function blockAt(name: string, start: RegExp, parse: NonNullable<BlockParser['parse']>): BlockParser {
  return {
    name,
    before: 'HTMLBlock',
    parse: (blocks, line) => start.test(restOf(line)) && parse(blocks, line),
    endLeaf: (_, line) => start.test(restOf(line)),
  };
}

const note = blockAt('Note', NOTE, (blocks, line) => {
  blocks.startComposite('Note', line.pos);
  line.moveBase(line.pos + (NOTE.exec(restOf(line))?.[0].length ?? 0));
  return null;
});

const markupLine = blockAt('MarkupLine', MARKUP_LINE, (blocks, line) => {
  blocks.addElement(blocks.elt('NoProse', blocks.lineStart + line.pos, blocks.lineStart + line.text.length));
  blocks.nextLine();
  return true;
});

/** A statement goes on over its indented lines, to a bracket that closes it. */
const statement: BlockParser = {
  name: 'Statement',
  before: 'HTMLBlock',
  parse(blocks, line) {
    const first = line.text.trimEnd();
    if (blocks.depth > 1 || ![IMPORT, OPEN_IMPORT, EXPORT].some((start) => start.test(first))) return false;
    const start = blocks.lineStart;
    let end = start + line.text.length;
    let isOpen = /[{([,=>]$/.test(first);
    while (blocks.nextLine() && isOpen && /^([\s})\]]|$)/.test(line.text)) {
      end = blocks.lineStart + line.text.length;
      isOpen = !/^[})\]]/.test(line.text) || /[{([]\s*$/.test(line.text.slice(-80));
    }
    blocks.addElement(blocks.elt('NoProse', start, end));
    return true;
  },
};

const formulaEnd: LeafBlockParser = {
  nextLine(blocks, line, leaf) {
    if (!restOf(line).endsWith('$$')) return false;
    blocks.addLeafElement(leaf, blocks.elt('NoProse', leaf.start, blocks.lineStart + line.text.length));
    blocks.nextLine();
    return true;
  },
  finish: () => false,
};

/** Of several lines, which prose may touch. One that is not closed before a blank line is text. */
const formula: BlockParser = {
  name: 'Formula',
  leaf: (_, { content }) => (content.lastIndexOf('$$') === 0 ? formulaEnd : null),
  endLeaf: (_, line, { parsers }) => restOf(line) === '$$' && !parsers.includes(formulaEnd),
};

/**
 * The parser takes any pair of brackets for a link, which undoes a link around it. A definition may come much later, so
 * what tells `a[i][j]` and `[1][2]` from `[text][label]` is their looks.
 */
const brackets: InlineParser = {
  name: 'Brackets',
  before: 'LinkEnd',
  parse(paragraph, next, at) {
    if (next !== CLOSING_BRACKET) return -1;
    const index = paragraph.findOpeningDelimiter(InlineContext.linkStart);
    const after = paragraph.slice(at + 1, at + 2);
    if (index === null || after === '(') return -1;
    if (index < (paragraph.findOpeningDelimiter(InlineContext.imageStart) ?? -1)) return -1;
    const from = paragraph.getDelimiterAt(index)?.from ?? at;
    const isIndex = from > paragraph.offset && /\w/.test(paragraph.slice(from - 1, from));
    if (after === '[' && !isIndex && !/^(\^|\d+$)/.test(paragraph.slice(from + 1, at))) return -1;
    return paragraph.addElement(paragraph.elt('Brackets', from, at + 1, paragraph.takeContent(index)));
  },
};

export const Sites: MarkdownConfig = {
  defineNodes: [
    'Brackets',
    { name: 'NoProse', block: true },
    {
      name: 'Note',
      block: true,
      composite(_, line) {
        if (line.next < 0) return true;
        if (line.indent < line.baseIndent + NOTE_INDENT) return false;
        line.moveBaseColumn(line.baseIndent + NOTE_INDENT);
        return true;
      },
    },
  ],
  parseBlock: [note, markupLine, statement, formula],
  parseInline: [brackets],
};
