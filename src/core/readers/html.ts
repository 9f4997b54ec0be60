import { Tokenizer } from 'htmlparser2';
import type { Paragraph } from '../batch/passage.js';
import { hides } from './hiding.js';
import { ProseBuilder } from './prose.js';
import { checkItemLength, type Reader } from './reader.js';

const TELLING_ATTRIBUTES = ['hidden', 'style', 'id'];
const MAX_VALUE_LENGTH = 1 << 20;

/** Tells the builder of the HTML that starts at an offset of its file. No tree is made, so nesting costs nothing. */
export function htmlTokenizer(prose: ProseBuilder, offset: number): Tokenizer {
  let [element, attribute, textEnd] = ['', '', offset];
  const attributes = new Map<string, string>();
  const nameAt = (start: number, end: number): string => prose.slice(offset + start, offset + end).toLowerCase();
  const pass = (end: number): void => {
    textEnd = offset + end;
    prose.skipTo(textEnd);
  };
  const passSection = (_: number, end: number): void => pass(end);
  const ignore = (): void => {};
  return new Tokenizer(
    {},
    {
      ontext(start, end) {
        prose.addText(offset + start, offset + end);
        pass(end);
      },
      ontextentity(point, end) {
        // One entity may stand for two characters, and the second then finds no ampersand.
        const start = textEnd + Math.max(0, prose.slice(textEnd, offset + end).indexOf('&'));
        prose.addDecoded(String.fromCodePoint(point), start, offset + end);
        pass(end);
      },
      onopentagname(start, end) {
        element = nameAt(start, end);
        attributes.clear();
      },
      onattribname(start, end) {
        attribute = nameAt(start, end);
        if (TELLING_ATTRIBUTES.includes(attribute)) attributes.set(attribute, '');
      },
      onattribdata(start, end) {
        const value = attributes.get(attribute);
        if (value !== undefined && value.length < MAX_VALUE_LENGTH)
          attributes.set(attribute, value + prose.slice(offset + start, offset + end));
        pass(end);
      },
      onopentagend(end) {
        prose.open(element, attributes.size > 0 && hides(attributes));
        pass(end);
      },
      onselfclosingtag(end) {
        prose.open(element);
        prose.close(element);
        pass(end);
      },
      onclosetag(start, end) {
        const name = nameAt(start, end);
        // Browsers take this slip for a line break.
        if (name === 'br') prose.open(name);
        prose.close(name);
        pass(end);
      },
      oncdata: passSection,
      oncomment: passSection,
      ondeclaration: passSection,
      onprocessinginstruction: passSection,
      onattribentity: ignore,
      onattribend: ignore,
      onend: ignore,
    },
  );
}

export class HtmlReader implements Reader<Paragraph> {
  private readonly prose = new ProseBuilder();
  private readonly tokenizer = htmlTokenizer(this.prose, 0);

  push(slice: string, isEnd: boolean): Paragraph[] {
    const { prose, tokenizer } = this;
    checkItemLength(prose.held, 'a tag or comment', prose.line);
    prose.feed(slice);
    tokenizer.write(slice);
    if (isEnd) {
      tokenizer.end();
      prose.endBlock();
    }
    return prose.take();
  }
}
