import { isRightToLeft } from '../../src/core/render/direction.js';
import { byId, say } from './dom.js';
import { counted } from './words.js';

/** A browser lays out all of a text box, so a longer text is parsed whole but shown only in part. In UTF-16 units. */
const MAX_EDITED_LENGTH = 1_000_000;
const OPENING_LENGTH = 5000;

/** The text box. */
export class Editor {
  readonly #box = byId('text', HTMLTextAreaElement);
  readonly #note = byId('text-note', HTMLElement);
  #text = '';

  /** `onEdit` gets the place where the edit began. */
  constructor(onEdit: (offset: number) => void) {
    let offset = 0;
    this.#box.addEventListener('beforeinput', () => {
      offset = this.#box.selectionStart;
    });
    this.#box.addEventListener('input', () => {
      this.#text = this.#box.value;
      this.#style();
      onEdit(offset);
    });
    this.#box.addEventListener('paste', (event) => {
      const { value, selectionStart, selectionEnd, readOnly } = this.#box;
      const text =
        value.slice(0, selectionStart) + (event.clipboardData?.getData('text') ?? '') + value.slice(selectionEnd);
      if (readOnly || text.length <= MAX_EDITED_LENGTH) return;
      event.preventDefault();
      this.text = text;
      onEdit(selectionStart);
    });
    byId('clear', HTMLButtonElement).addEventListener('click', () => {
      this.text = '';
      this.#box.focus();
      onEdit(0);
    });
  }

  get text(): string {
    return this.#text;
  }

  set text(text: string) {
    const isLong = text.length > MAX_EDITED_LENGTH;
    this.#text = text;
    this.#box.value = isLong ? `${text.slice(0, OPENING_LENGTH)}…` : text;
    this.#box.readOnly = isLong;
    this.#box.scrollTop = 0;
    say(
      this.#note,
      isLong ? `All ${counted(text.length, 'character')} are parsed, but that is too many to edit here.` : '',
    );
    this.#style();
  }

  /** It chooses the shapes of Han characters, and a screen reader's voice. */
  set language(tag: string) {
    this.#box.lang = tag;
  }

  #style(): void {
    const opening = this.#text.slice(0, OPENING_LENGTH);
    const hasColumns = /^1\t.*\t.*\t/m.test(opening);
    const direction = !hasColumns && isRightToLeft(opening) ? 'rtl' : 'ltr';
    if (this.#box.dir !== direction) this.#box.dir = direction;
    this.#box.classList.toggle('columns', hasColumns);
  }
}
