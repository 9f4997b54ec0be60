import type { Line } from '../batch/passage.js';
import { Cursor } from '../batch/source.js';
import { quote } from '../errors.js';
import { wrappedRecords } from './json-wrapper.js';
import { checkItemLength, type Reader, refusalAt } from './reader.js';

/** The text of one value, the line that it starts on, and which item of the file it is. */
export interface JsonItem extends Pick<Line, 'text' | 'number'> {
  readonly item: number;
}

const OBJECT = 'the object, whose records can be taken out first as `jq .data` does,';

/**
 * Cuts out each item of an array, also of one that an object wraps, and each record that stands alone. It follows only
 * strings and brackets: an item's own text is what is written back, so that no long number is rounded.
 */
export class JsonCutter implements Reader<JsonItem> {
  private readonly cursor = new Cursor();
  private items = 0;
  /** The open item's text before this slice. */
  private head: string | undefined;
  private line = 1;
  private isInArray = false;
  /** Of brackets within the item. */
  private depth = 0;
  private isInString = false;
  private isEscaped = false;

  constructor(private readonly textField?: string) {}

  *push(slice: string, isEnd: boolean): Generator<JsonItem> {
    for (let at = 0, counted = 0; ; ) {
      if (this.head === undefined) at = this.nextStart(slice, at);
      this.cursor.advance(slice.slice(counted, at));
      counted = at;
      if (at === slice.length) break;
      if (this.head === undefined) {
        this.line = this.cursor.line;
        if (!this.isInArray && slice[at] !== '{')
          throw refusalAt(this.line, `expected a JSON array or record, found ${quote(slice.slice(at, at + 20))}`);
      }
      const end = this.itemEnd(slice, at);
      const text = (this.head ?? '') + slice.slice(at, end);
      checkItemLength(text.length, this.isInArray ? 'the record' : OBJECT, this.line);
      this.head = end === undefined ? text : undefined;
      at = end ?? slice.length;
      if (end !== undefined) yield* this.itemsOf(text);
    }
    if (isEnd && this.head !== undefined)
      throw refusalAt(this.line, 'the JSON ends inside the record that starts here');
    if (isEnd && this.isInArray) throw refusalAt(this.cursor.line, 'the JSON ends before its array is closed');
  }

  private *itemsOf(text: string): Generator<JsonItem> {
    const array = this.isInArray ? undefined : wrappedRecords(text, this.textField);
    if (!array) return yield { text, number: this.line, item: ++this.items };
    const inner = new JsonCutter();
    inner.cursor.line = this.line;
    inner.cursor.advance(text.slice(0, array[0]));
    for (const item of inner.push(text.slice(...array), true)) yield { ...item, item: ++this.items };
  }

  private nextStart(slice: string, from: number): number {
    for (let at = from; at < slice.length; at++) {
      if (slice[at] === (this.isInArray ? ']' : '[')) this.isInArray = !this.isInArray;
      else if (!/[\s,]/.test(slice[at])) return at;
    }
    return slice.length;
  }

  private itemEnd(slice: string, from: number): number | undefined {
    for (let at = from; at < slice.length; at++) {
      const character = slice[at];
      if (this.isEscaped) this.isEscaped = false;
      else if (character === '"') this.isInString = !this.isInString;
      else if (this.isInString) this.isEscaped = character === '\\';
      else if (this.depth === 0 && (character === ',' || character === ']')) return at;
      else if (character === '{' || character === '[') this.depth++;
      else if ((character === '}' || character === ']') && this.depth > 0 && --this.depth === 0) return at + 1;
    }
    return undefined;
  }
}
