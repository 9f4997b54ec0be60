import { type Batch, Column } from './batch.js';
import { hasBytesAt, type Line, type MultiwordLine, type OtherLines } from './lines.js';
import { spacingAfter } from './spacing.js';

const SPACE = 0x20;
const EQUALS = 0x3d;
const TEXT_KEY = Buffer.from('text');

/**
 * Finds the text of a CoNLL-U sentence, from its first token to its last, and each word's place in it. The text is
 * that of the first `# text` if this holds the tokens and white space only; otherwise it is built from forms and spacing.
 * One instance serves any number of sentences, and its fields hold until the next `read`.
 */
export class SentenceText {
  /** The text is the UTF-8 from `start` to `end` in `bytes`. */
  bytes: Buffer;
  start = 0;
  end = 0;
  /** Each word's start and end, as UTF-16 offsets into the text. Whatever follows those is stale. */
  readonly spans: number[] = [];

  private built: Buffer | undefined;
  private firstWord = 0;
  private endWord = 0;
  private multiwordTokens: readonly MultiwordLine[] = [];

  constructor(private readonly batch: Batch) {
    this.bytes = batch.bytes;
  }

  read(sentence: number, { comments, multiwordTokens }: OtherLines): void {
    this.firstWord = this.batch.sentenceStarts[sentence];
    this.endWord = this.batch.sentenceStarts[sentence + 1];
    this.multiwordTokens = multiwordTokens;
    for (let i = 0; i < comments.length; i += 2) {
      const start = textValueStart(this.batch.bytes, comments[i]);
      if (start < 0) continue;
      if (this.align(start, comments[i + 1])) return;
      // Trying every such comment would take time by the square of the sentence's size.
      break;
    }
    this.build();
  }

  private align(start: number, end: number): boolean {
    const { bytes, bounds, words } = this.batch;
    let at = start;
    let offset = 0;
    for (let word = this.firstWord, next = 0; word < this.endWord; ) {
      const multiword = this.multiwordAt(word, next);
      const line = multiword ? multiword.line : words[word];
      const formStart = bounds[line + Column.form] + 1;
      const formEnd = bounds[line + Column.form + 1];
      const gap = at;
      at = skipSpaces(bytes, at);
      // No form holds a line feed, so no match runs past the comment.
      if (!hasBytesAt(bytes, at, bytes, formStart, formEnd)) {
        at = skipWhiteSpace(bytes, at, end);
        if (!hasBytesAt(bytes, at, bytes, formStart, formEnd)) return false;
      }
      if (word === this.firstWord) this.start = at;
      else offset += utf16Length(bytes, gap, at);
      offset = this.placeToken(word, multiword, offset);
      at += formEnd - formStart;
      word = multiword ? this.multiwordTokens[next++].endWord : word + 1;
    }
    this.bytes = bytes;
    this.end = at;
    return skipWhiteSpace(bytes, at, end) === end;
  }

  private build(): void {
    const { bytes, bounds, words } = this.batch;
    // A token with its spacing is always shorter than its line.
    const room = bounds[words[this.endWord - 1] + Column.misc] - bounds[this.firstLine()];
    if (!this.built || this.built.length < room) this.built = Buffer.allocUnsafe(2 * room);
    const { built } = this;
    let size = 0;
    let offset = 0;
    for (let word = this.firstWord, next = 0; word < this.endWord; ) {
      const multiword = this.multiwordAt(word, next);
      const line = multiword ? multiword.line : words[word];
      const formEnd = bounds[line + Column.form + 1];
      for (let at = bounds[line + Column.form] + 1; at < formEnd; at++) built[size++] = bytes[at];
      offset = this.placeToken(word, multiword, offset);
      word = multiword ? this.multiwordTokens[next++].endWord : word + 1;
      const spacing = word < this.endWord ? spacingAfter(this.batch, line) : '';
      if (spacing === ' ') built[size++] = SPACE;
      else if (spacing !== '') size += built.write(spacing, size);
      offset += spacing.length;
    }
    this.bytes = built;
    this.start = 0;
    this.end = size;
  }

  private firstLine(): Line {
    return this.multiwordAt(this.firstWord, 0)?.line ?? this.batch.words[this.firstWord];
  }

  private multiwordAt(word: number, next: number): MultiwordLine | undefined {
    const { multiwordTokens } = this;
    return next < multiwordTokens.length && multiwordTokens[next].firstWord === word
      ? multiwordTokens[next]
      : undefined;
  }

  /** Sets the spans of a token's words, and returns the token's end. */
  private placeToken(word: number, multiword: MultiwordLine | undefined, start: number): number {
    if (!multiword) return this.placeWord(word, start, this.formLength(this.batch.words[word]));
    const length = this.formLength(multiword.line);
    const isSpelled = wordsSpellToken(this.batch, multiword);
    for (let each = word, at = start; each < multiword.endWord; each++) {
      if (isSpelled) at = this.placeWord(each, at, this.formLength(this.batch.words[each]));
      else this.placeWord(each, start, length);
    }
    return start + length;
  }

  private placeWord(word: number, start: number, length: number): number {
    const at = 2 * (word - this.firstWord);
    this.spans[at] = start;
    this.spans[at + 1] = start + length;
    return start + length;
  }

  private formLength(line: Line): number {
    const { bytes, bounds } = this.batch;
    return utf16Length(bytes, bounds[line + Column.form] + 1, bounds[line + Column.form + 1]);
  }
}

/** The offset after `# text =`, or -1 for any other comment. */
function textValueStart(bytes: Buffer, comment: number): number {
  const key = skipSpaces(bytes, comment + 1);
  if (!hasBytesAt(bytes, key, TEXT_KEY)) return -1;
  const sign = skipSpaces(bytes, key + TEXT_KEY.length);
  return bytes[sign] === EQUALS ? sign + 1 : -1;
}

function wordsSpellToken({ bytes, bounds, words }: Batch, { line, firstWord, endWord }: MultiwordLine): boolean {
  let at = bounds[line + Column.form] + 1;
  for (let word = firstWord; word < endWord; word++) {
    const start = bounds[words[word] + Column.form] + 1;
    const end = bounds[words[word] + Column.form + 1];
    if (!hasBytesAt(bytes, at, bytes, start, end)) return false;
    at += end - start;
  }
  return at === bounds[line + Column.form + 1];
}

function skipSpaces(bytes: Buffer, start: number): number {
  let at = start;
  while (bytes[at] === SPACE) at++;
  return at;
}

function skipWhiteSpace(bytes: Buffer, start: number, end: number): number {
  let at = start;
  while (at < end) {
    const width = bytes[at] < 0x80 ? 1 : bytes[at] < 0xe0 ? 2 : 3;
    if (!/^\p{White_Space}$/u.test(bytes.toString('utf8', at, at + width))) break;
    at += width;
  }
  return at;
}

function utf16Length(bytes: Buffer, start: number, end: number): number {
  let length = end - start;
  for (let at = start; at < end; at++) {
    // A continuation byte adds no unit, and a character of four bytes takes two.
    if (bytes[at] >= 0xf0) length++;
    else if ((bytes[at] & 0xc0) === 0x80) length--;
  }
  return length;
}
