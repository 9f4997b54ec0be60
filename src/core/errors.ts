/** What went wrong, for programs to test. Codes never change their meaning. */
export type ErrorCode =
  /** An argument or option is unknown, or has a value that makes no sense. */
  | 'INVALID_ARGUMENT'
  /** Input or training data is malformed. */
  | 'INVALID_DATA'
  /** A model is missing, damaged or too new, or lacks a stage that the input needs. */
  | 'INVALID_MODEL'
  /** A file could not be read or written. */
  | 'IO_FAILED'
  /** Training lacks the native addon, or the WebAssembly core could not be loaded either. */
  | 'ADDON_UNAVAILABLE'
  /** A parser was used after `close`, or closed while it had work. */
  | 'PARSER_CLOSED'
  /** A worker thread could not start, or ended while it had work. */
  | 'THREAD_FAILED';

export interface Place {
  readonly file?: string;
  /** Counted from 1. */
  readonly line?: number;
  /** Which item of an iterable, counted from 0. */
  readonly index?: number;
}

/** An error as plain data, which crosses threads whole, as an instance of a class does not. */
export interface Fault extends Place {
  readonly code: ErrorCode;
  readonly reason: string;
}

/** Every error that featherparse raises on purpose. The message starts with the place, where known. */
export class FeatherparseError extends Error {
  override readonly name = 'FeatherparseError';
  readonly code: ErrorCode;
  readonly file: string | undefined;
  readonly line: number | undefined;
  readonly index: number | undefined;
  /** The message without the place. */
  readonly reason: string;

  constructor(code: ErrorCode, reason: string, { file, line, index }: Place = {}, options?: ErrorOptions) {
    const place = [file, index !== undefined && `item ${index}`, line !== undefined && `line ${line}`]
      .filter(Boolean)
      .join(', ');
    super(place ? `${place}: ${reason}` : reason, options);
    this.code = code;
    this.file = file;
    this.line = line;
    this.index = index;
    this.reason = reason;
  }
}

export function faultOf({ code, reason, file, line, index }: FeatherparseError): Fault {
  return { code, reason, file, line, index };
}

export function errorOf(fault: Fault): FeatherparseError {
  return new FeatherparseError(fault.code, fault.reason, fault);
}

export function closedError(): FeatherparseError {
  return new FeatherparseError('PARSER_CLOSED', 'the parser is closed');
}

/** The fault of a bad record. Any other error is thrown on. */
export function badRecordOf(error: unknown): Fault {
  if (error instanceof FeatherparseError && error.code === 'INVALID_DATA') return faultOf(error);
  throw error;
}

/** Shows control and direction characters as escapes, so that users' text cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}\u2028\u2029\ufeff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A short, safe excerpt of users' text for a message. */
export function excerpt(text: string): string {
  return printable(text.length > 40 ? `${text.slice(0, 40).toWellFormed()}…` : text);
}

export function quote(text: string): string {
  return `"${excerpt(text)}"`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Words a failure of the file system, such as "no such file or directory", with the file's name. */
export function ioError(action: 'read' | 'write', file: string, cause: unknown): FeatherparseError {
  if (cause instanceof FeatherparseError) return cause;
  const reason = /^E[A-Z]+: ([^,]+)/.exec(messageOf(cause))?.[1] ?? messageOf(cause);
  return new FeatherparseError('IO_FAILED', `cannot ${action}: ${reason}`, { file }, { cause });
}
