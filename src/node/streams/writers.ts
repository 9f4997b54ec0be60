// The writers of drawings, tables and sources. Each is loaded only when it is needed, because start-up time counts.
import { isDrawing, type OutputFormat, type TableFormat } from '../../core/formats/names.js';
import { asBuffer } from '../files/decode.js';

export function drawings(): typeof import('../../core/render/formats.js') {
  return require('../../core/render/formats.js');
}

export function jsonLines(): typeof import('./json-lines.js') {
  return require('./json-lines.js');
}

export function tables(): typeof import('../../core/formats/table.js') {
  return require('../../core/formats/table.js');
}

/** One file from what was written for each piece. `output` is the file's name, if it has one. */
export function assemble(to: OutputFormat, parts: AsyncGenerator<Buffer>, output = ''): AsyncGenerator<Buffer> {
  if (isDrawing(to)) return drawings().assembleDrawing(to, parts, Buffer.from);
  return to === 'csv' || to === 'tsv' ? assembleTable(to, parts, byteOrderMarkFor(output)) : parts;
}

/** Without one, Excel takes a file for its system's old encoding. */
export function byteOrderMarkFor(output: string): string {
  return /\.[ct]sv$/i.test(output) ? '\ufeff' : '';
}

async function* assembleTable(to: TableFormat, parts: AsyncIterable<Buffer>, mark: string): AsyncGenerator<Buffer> {
  const table = new (tables().TableAssembler)(to, mark);
  for await (const part of parts) yield asBuffer(table.add(part));
  const header = table.headerOnce();
  if (header) yield Buffer.from(header);
}
