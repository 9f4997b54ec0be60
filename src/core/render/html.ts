import type { Sentence } from '../document/sentence.js';
import { isRightToLeft } from './direction.js';
import { escapeMarkup, visibleLine } from './escape.js';
import { svgFigure } from './svg.js';

export const HTML_HEADER = `<!doctype html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Dependency trees</title>
<style>
body { margin: 0 1.5rem; background: #fff; color: #1f2328; font: 1rem/1.5 Helvetica, Arial, sans-serif; }
figure { margin: 0; padding: 1rem 0; border-bottom: 1px solid #d1d9e0; break-inside: avoid; }
figcaption { overflow-wrap: anywhere; }
figure > div { overflow-x: auto; }
svg { display: block; }
@media print { svg { max-width: 100%; height: auto; } }
</style>
</head>
<body>
`;
export const HTML_FOOTER = '</body>\n</html>\n';

/** `markup` is the caption's. */
export function htmlFigure(sentence: Sentence, markup = escapeMarkup(visibleLine(sentence.text))): string {
  const { text } = sentence;
  const caption = `<figcaption>${markup}</figcaption>`;
  return `<figure dir="${isRightToLeft(text) ? 'rtl' : 'ltr'}">${caption}<div>\n${svgFigure(sentence)}</div></figure>\n`;
}
