import { FeatherparseError, printable } from '../../errors.js';

/** The characters that an error shows on each side of its place. */
const CONTEXT = 60;
const SPACE = /\s*/y;
const WIDE = /[\p{sc=Han}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;

/** Reads a pattern from left to right. White space may stand between any two tokens. */
export class Scanner {
  /** Where the next token starts. */
  at = 0;

  constructor(private readonly source: string) {
    this.#moveTo(0);
  }

  get isAtEnd(): boolean {
    return this.at === this.source.length;
  }

  /** The next token, if it is of this kind. An expression must be sticky. */
  peek(kind: string | RegExp): string | undefined {
    if (typeof kind === 'string') return this.source.startsWith(kind, this.at) ? kind : undefined;
    kind.lastIndex = this.at;
    return kind.exec(this.source)?.[0];
  }

  take(kind: string | RegExp): string | undefined {
    const token = this.peek(kind);
    if (token) this.#moveTo(this.at + token.length);
    return token;
  }

  expect(kind: string | RegExp, expected = `"${kind}"`): string {
    return this.take(kind) ?? this.fail(`expected ${expected}${this.isAtEnd ? ', but the pattern ends' : ''}`);
  }

  /** The message has three lines: the reason, the pattern, and a caret under the place. */
  fail(reason: string, at = this.at): never {
    const shown = (from: number, to: number): string =>
      printable(this.source.slice(Math.max(from, 0), to).replace(/\s/g, ' ').toWellFormed());
    const before = (at > CONTEXT ? '…' : '') + shown(at - CONTEXT, at);
    const after = shown(at, at + CONTEXT) + (at + CONTEXT < this.source.length ? '…' : '');
    const indent = before
      .replace(/\p{Mn}/gu, '')
      .replace(WIDE, '  ')
      .replace(/./gsu, ' ');
    throw new FeatherparseError(
      'INVALID_ARGUMENT',
      `in the pattern, at character ${at + 1}: ${reason}\n  ${before}${after}\n  ${indent}^`,
    );
  }

  #moveTo(at: number): void {
    this.at = at;
    this.at += this.peek(SPACE)?.length ?? 0;
  }
}
