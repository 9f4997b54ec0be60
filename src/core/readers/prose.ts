import { Heading, type Paragraph } from '../batch/passage.js';
import { Cursor, type Run } from '../batch/source.js';
import { BLOCKS, Hiding, names } from './hiding.js';
import { checkItemLength } from './reader.js';

/** The reading that is printed above a word. Their end tags may be left out. */
const RUBY_NOTES = names('rp rt');
const CODE = names('code kbd samp tt var');
/** White space other than a single space between two words. A no-break space is text, except in code. */
const GAP = /[ \t\r\n\f]{2,}|[\t\r\n\f]|^ | $/g;
const GAP_IN_CODE = /\s{2,}|[^\S ]|^ | $/g;

/** Gathers the paragraphs that a browser would show, each with the way back to the markup. Offsets are the file's. */
export class ProseBuilder {
  /** The file from the cursor on. */
  private rest = '';
  private readonly cursor = new Cursor();
  private readonly finished: Paragraph[] = [];
  private text = '';
  private runs: Run[] = [];
  private wholes: number[] = [];
  /** What goes before the next word. */
  private gap = '';
  /** Where the open code starts in the text; -1 until it has a word. */
  private codeStart: number | undefined;
  private isInRubyNote = false;
  private hidden: Hiding | undefined;

  get line(): number {
    return this.cursor.line;
  }

  /** How much of the file it holds. */
  get held(): number {
    return this.rest.length;
  }

  feed(slice: string): void {
    this.rest += slice;
  }

  slice(start: number, end: number): string {
    return this.rest.slice(start - this.cursor.start, end - this.cursor.start);
  }

  /** Forgets the file before an offset. */
  skipTo(offset: number): void {
    const length = Math.max(0, offset - this.cursor.start);
    this.cursor.advance(this.rest.slice(0, length));
    this.rest = this.rest.slice(length);
  }

  /** A part of the file that is shown as it is, but for its white space. */
  addText(start: number, end: number): void {
    if (this.hidden || this.isInRubyNote || start >= end) return;
    const text = this.slice(start, end);
    let from = 0;
    for (const { index, 0: gap } of text.matchAll(this.codeStart === undefined ? GAP : GAP_IN_CODE)) {
      this.addRun(text.slice(from, index), start + from, start + index);
      this.gap ||= ' ';
      from = index + gap.length;
    }
    this.addRun(text.slice(from), start + from, end);
  }

  /** What an entity or an escape stands for. */
  addDecoded(text: string, start: number, end: number): void {
    if (this.hidden || this.isInRubyNote) return;
    if ((this.codeStart === undefined ? /[ \t\r\n\f]/ : /\s/).test(text)) this.gap ||= ' ';
    else this.addRun(text, start, end);
  }

  open(element: string, hasHidingAttribute = false): void {
    if (this.hidden && !this.hidden.endsBefore(element)) return;
    if (BLOCKS.has(element) || (element === 'br' && this.gap === '\n')) this.endParagraph();
    else if (element === 'br') this.gap = this.codeStart === undefined ? '\n' : ' ';
    else if (CODE.has(element)) this.codeStart ??= -1;
    else if (RUBY_NOTES.has(element)) this.isInRubyNote = true;
    this.hidden = Hiding.of(element, hasHidingAttribute);
  }

  close(element: string): void {
    if (this.hidden && !this.hidden.endsAt(element)) return;
    this.hidden = undefined;
    if (BLOCKS.has(element)) this.endParagraph();
    else if (CODE.has(element)) this.endCode();
    else if (element === 'ruby' || RUBY_NOTES.has(element)) this.isInRubyNote = false;
  }

  endBlock(): void {
    if (!this.hidden?.spansBlocks) this.hidden = undefined;
    this.endParagraph();
  }

  take(): Paragraph[] {
    return this.finished.splice(0);
  }

  private addRun(text: string, start: number, end: number): void {
    if (text === '' || (this.text === '' && text.trim() === '')) return;
    this.skipTo(start);
    const { line, column } = this.cursor;
    if (this.text !== '') this.text += this.gap;
    this.gap = '';
    if (this.codeStart === -1) this.codeStart = this.text.length;
    this.runs.push({ at: this.text.length, length: text.length, line, column, start, end });
    this.text += text;
    checkItemLength(this.text.length, 'a paragraph', this.runs[0].line);
  }

  private endCode(): void {
    if (this.codeStart !== undefined && this.codeStart >= 0) this.wholes.push(this.codeStart, this.text.length);
    this.codeStart = undefined;
  }

  private endParagraph(): void {
    this.endCode();
    this.isInRubyNote = false;
    const { text, runs, wholes } = this;
    if (text === '') return;
    const [{ line, column, start }] = runs;
    this.finished.push({ text, heading: Heading.paragraph, line, column, start, runs, wholes });
    [this.text, this.runs, this.wholes] = ['', [], []];
  }
}
