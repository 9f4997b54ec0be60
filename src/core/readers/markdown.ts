import type { SyntaxNode } from '@lezer/common';
import { parser as commonMark, Strikethrough, Table, TaskList } from '@lezer/markdown';
import type { Paragraph } from '../batch/passage.js';
import { htmlTokenizer } from './html.js';
import { Excess, Limits } from './markdown-limits.js';
import { Sites } from './markdown-sites.js';
import { ProseBuilder } from './prose.js';
import { checkItemLength, endOfLines, type Reader, refusalAt } from './reader.js';

/** The parser takes some hundred bytes of memory for each character of a block. */
const MAX_BLOCK_LENGTH = 4 << 20;

const parser = commonMark.configure([Table, TaskList, Strikethrough, Sites, Limits]);

const PROSE_BLOCK = /^(Paragraph|Task|TableCell|(ATX|Setext)Heading\d)$/;
const CONTAINER = /^(Blockquote|Note|(Bullet|Ordered)List|ListItem|Table(Header|Row)?)$/;
const INLINE = /^(Emphasis|StrongEmphasis|Strikethrough|Autolink|URL|Brackets)$/;
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?![ \t]*\n(?!\s*[a-z_]+ ?[:=] ))/;
const FRONT_MATTER_END = /\n(---|\.\.\.|\+\+\+)[ \t]*\n/;
/** The parser misses a table whose rule has spaces after it. They are moved before its last bar. */
const SPACED_RULE = /^([ \t>|:-]+)\|([ \t]+)$/gm;
/** A footnote's mark, or the label of an alert that has a title. */
const NOTE_MARK = /^\[(\^[^\]\s]+|![A-Za-z]+)\]$/;
const HEADING_ID = /\{:? ?#[\w-]+ ?\}$/;

/** CommonMark with GitHub's tables, task lists and strikethrough. */
export class MarkdownReader implements Reader<Paragraph> {
  private readonly prose = new ProseBuilder();
  /** What has not been read, and where that starts in the file. */
  private pending = '';
  private offset = 0;
  /** After a try in vain the text must double before the next, which keeps a huge block linear. */
  private retryAt = 0;
  /** The text that the parser was given, and for each LF in it that stands for a CRLF, its offset. */
  private text = '';
  private shortened: number[] = [];
  private passed = 0;

  push(slice: string, isEnd: boolean): Paragraph[] {
    this.prose.feed(slice);
    this.pending += slice;
    if (isEnd || this.pending.length >= this.retryAt) {
      const read = this.inFile(this.tryBlocks(isEnd)) - this.offset;
      this.pending = this.pending.slice(read);
      this.offset += read;
      this.prose.skipTo(this.offset);
      this.retryAt = read > 0 ? 0 : 2 * this.pending.length;
    }
    checkItemLength(this.pending.length, 'a block', this.prose.line, MAX_BLOCK_LENGTH);
    return this.prose.take();
  }

  /** Reads the blocks that no later text can change, and returns where they end. */
  private readBlocks(isEnd: boolean): number {
    const { pending } = this;
    const wholeLines = isEnd ? `${pending}\n` : pending.slice(0, endOfLines(pending));
    [this.shortened, this.passed] = [[], 0];
    // The parser knows only LF.
    this.text = wholeLines
      .replace(/\r\n?/g, (end, at: number) => {
        if (end.length > 1) this.shortened.push(at - this.shortened.length);
        return '\n';
      })
      .replace(SPACED_RULE, '$1$2|');
    if (this.offset === 0 && FRONT_MATTER.test(this.text)) {
      const end = FRONT_MATTER_END.exec(this.text);
      if (!end && !isEnd) return 0;
      if (end) this.text = '\n'.repeat(end.index + end[0].length) + this.text.slice(end.index + end[0].length);
    }
    const blocks = childrenOf(parser.parse(this.text).topNode).flatMap((block) =>
      block.name.endsWith('List') ? childrenOf(block) : block,
    );
    const open = isEnd ? undefined : blocks.pop();
    for (const block of blocks) this.readBlock(block);
    if (isEnd) return this.text.length;
    return open && blocks.length > 0 ? this.text.lastIndexOf('\n', open.from) + 1 : 0;
  }

  private tryBlocks(isEnd: boolean): number {
    try {
      return this.readBlocks(isEnd);
    } catch (error) {
      if (error instanceof RangeError)
        throw refusalAt(this.prose.line, 'from here on, emphasis or images are nested too deeply');
      if (!(error instanceof Excess)) throw error;
      this.prose.skipTo(this.inFile(error.at));
      throw refusalAt(this.prose.line, error.message);
    }
  }

  private readBlock(block: SyntaxNode): void {
    // Blocks may be nested more deeply than calls can be.
    for (let waiting = [block], node = waiting.pop(); node; node = waiting.pop()) {
      if (CONTAINER.test(node.name)) for (const child of childrenOf(node).reverse()) waiting.push(child);
      else if (node.name === 'HTMLBlock') this.readHtml(node);
      else if (PROSE_BLOCK.test(node.name) && !this.isFormula(node)) this.readProse(node);
      this.prose.endBlock();
    }
  }

  private readProse(node: SyntaxNode): void {
    const { name, from, to } = node;
    const id = name.startsWith('ATX') ? HEADING_ID.exec(this.text.slice(from, to)) : null;
    this.readInline(node, from, id ? from + id.index : to);
  }

  private isFormula({ from, to }: SyntaxNode): boolean {
    return this.text.startsWith('$$', from) && this.text.indexOf('$$', from + 2) === to - 2;
  }

  /** The text between two offsets of a node, with what its children there show. */
  private readInline(node: SyntaxNode, from: number, to: number): void {
    let at = from;
    for (let child = node.firstChild; child && child.to <= to; child = child.nextSibling) {
      if (child.from < at) continue;
      this.addText(at, child.from);
      this.readSpan(child);
      at = child.to;
    }
    this.addText(at, to);
  }

  /** Marks, images and comments show nothing. */
  private readSpan(node: SyntaxNode): void {
    const { name, from, to } = node;
    if (name === 'Brackets' && NOTE_MARK.test(this.text.slice(from, to))) return;
    if (INLINE.test(name)) this.readInline(node, from, to);
    else if (name === 'HTMLTag' || name === 'Entity') this.readHtml(node);
    else if (name === 'Escape') this.prose.addDecoded(this.text[to - 1], this.inFile(from), this.inFile(to));
    else if (name === 'HardBreak') this.prose.open('br');
    else if (name === 'InlineCode') this.readCode(node);
    else if (name === 'Link') this.readLink(node);
  }

  /** In a table, a bar is escaped even in code. */
  private readCode(node: SyntaxNode): void {
    let at = node.from;
    this.prose.open('code');
    const code = this.text.slice(node.from, node.to);
    for (const { index } of code.includes('|') && isInCell(node) ? code.matchAll(/\\\|/g) : []) {
      const escaped = node.from + index;
      this.readInline(node, at, escaped);
      at = escaped + 2;
      this.prose.addDecoded('|', this.inFile(escaped), this.inFile(at));
    }
    this.readInline(node, at, node.to);
    this.prose.close('code');
  }

  /** Brackets whose target is not one, as in [a](b c), are text. */
  private readLink(node: SyntaxNode): void {
    const close = node.getChildren('LinkMark')[1];
    const isBare = close.to === node.to;
    if (isBare) this.addText(node.from, node.from + 1);
    this.readInline(node, node.from, close.from);
    if (isBare) this.addText(close.from, close.to);
  }

  private readHtml(node: SyntaxNode): void {
    const start = this.inFile(node.from);
    // The marks of a block quote around it must not be read as text.
    const marks = node.getChildren('QuoteMark').map(({ from }) => this.inFile(from));
    const ends = [...marks, this.inFile(node.to)];
    let from = start;
    for (const end of ends) {
      const tokenizer = htmlTokenizer(this.prose, from);
      tokenizer.write(this.prose.slice(from, end));
      if (end === ends.at(-1)) tokenizer.end();
      from = end + 1;
    }
  }

  private addText(from: number, to: number): void {
    this.prose.addText(this.inFile(from), this.inFile(to));
  }

  /** Offsets are asked for in order. */
  private inFile(at: number): number {
    while (this.shortened[this.passed] < at) this.passed++;
    return this.offset + at + this.passed;
  }
}

function isInCell(span: SyntaxNode): boolean {
  let node: SyntaxNode | null = span;
  while (node && !PROSE_BLOCK.test(node.name)) node = node.parent;
  return node?.name === 'TableCell';
}

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
