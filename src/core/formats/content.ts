// Telling a format by how its text opens.
import type { InputFormat } from './names.js';

/** The first that is neither blank nor a comment, and its line end if it has one. */
export const FIRST_LINE = /(?<![^\r\n])(?!#)[^\S\r\n]*\S[^\r\n]*([\r\n])?/;

/** Damaged CoNLL-U and JSON count as those formats, so that they get an error and are not parsed as prose. */
export function formatOfContent(opening: string): InputFormat {
  const found = FIRST_LINE.exec(opening);
  if (!found) return 'text';
  const [line, before, rest] = [found[0], opening.slice(0, found.index), opening.slice(found.index)];
  if (/^#[ \t]*global\.columns[ \t]*=/m.test(before)) return 'conllu';
  if (/^\s*\{\s*["}]/.test(rest)) return /[,{[]$/.test(line.trimEnd()) && /[\r\n]$/.test(line) ? 'json' : 'jsonl';
  if (/^\s*\[\s*(\{\s*["}]|\]\s*$|"[^"\\]*(\\.[^"\\]*)*"\s*(,\s*("|$)|\]\s*$|$))/.test(rest)) return 'json';
  if (/^\s*(<\?xml[^>]*>\s*)?<(!doctype\s+html|html|head|body)[\s>]/i.test(rest)) return 'html';
  if (!/^\d+([-.]\d+)?[\t ]/.test(line)) return 'text';
  const fields = line.trim().split(/\s+/);
  const hasColumns = line.split('\t').length === 10 || (fields.length >= 8 && fields.includes('_'));
  return hasColumns || /^#[ \t]*(sent_id|text)[ \t]*=/m.test(before) ? 'conllu' : 'text';
}

/** Whether the first sentence of some CoNLL-U has a `# newdoc`. */
export function opensDocument(conllu: string): boolean {
  return /^(?:#[^\n]*\n)*# *newdoc\b/.test(conllu);
}
