// Pointing at a word, by mouse, touch or keys, lights its subtree and shows its fields.
import type { WordJson } from '../../src/core/document/json.js';
import type { Shown } from '../protocol.js';
import { byId, create } from './dom.js';
import { idsOf } from './views.js';
import { featuresOf } from './words.js';

interface Target {
  readonly figure: Element;
  readonly sentence: Shown;
  readonly id: number;
}

export class Pointing {
  readonly #card = byId('word', HTMLElement);
  #target: Target | undefined;

  constructor(
    list: HTMLElement,
    private readonly sentences: WeakMap<Element, Shown>,
  ) {
    // A move and not `pointerover`, which also comes when the keys scroll a word under a resting mouse.
    list.addEventListener('pointermove', (event) => {
      if (event.pointerType !== 'touch') this.#pointAt(event.target, true);
    });
    list.addEventListener('pointerleave', (event) => {
      if (event.pointerType !== 'touch') this.#point(undefined);
    });
    document.addEventListener('click', (event) => this.#pointAt(event.target, false));
    list.addEventListener('focusin', ({ target }) => {
      if (target instanceof Element && target.matches('.body:focus-visible')) this.#point(this.#targetIn(target, 1));
    });
    list.addEventListener('focusout', () => this.#point(undefined));
    list.addEventListener('keydown', (event) => this.#onKey(event));
  }

  forgetIfGone(): void {
    if (!this.#target?.figure.isConnected) this.#point(undefined);
  }

  #targetIn(element: Element, id: number): Target | undefined {
    const figure = element.closest('figure');
    const sentence = figure && this.sentences.get(figure);
    return figure && sentence ? { figure, sentence, id } : undefined;
  }

  /** With `holds`, the gaps within a figure keep its word, so that nothing flickers on the way to the next. */
  #pointAt(element: EventTarget | null, holds: boolean): void {
    if (!(element instanceof Element)) return;
    const part = element.closest('[data-word]');
    if (part) this.#point(this.#targetIn(part, idsOf(part)[0]));
    else if (!holds || !this.#target?.figure.contains(element)) this.#point(undefined);
  }

  #onKey(event: KeyboardEvent): void {
    const { target: body, key } = event;
    if (!(body instanceof HTMLElement) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === 'Escape') this.#point(undefined);
    const now = this.#targetIn(body, this.#target?.figure.contains(body) ? this.#target.id : 0);
    if (!now) return;
    const last = now.sentence.json.words.length;
    const isDrawing = body.classList.contains('arcs');
    const way = body.dir === 'rtl' ? -1 : 1;
    const [back, forth] = isDrawing ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const step: number | undefined = { [back]: -way, [forth]: way, Home: -last, End: last }[key];
    if (step === undefined) return;
    event.preventDefault();
    const id = Math.max(1, Math.min(now.id + step, last));
    body.querySelector(`[data-word="${id}"]`)?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
    this.#point({ ...now, id });
  }

  #point(target: Target | undefined): void {
    if (target?.figure === this.#target?.figure && target?.id === this.#target?.id) return;
    if (this.#target) light(this.#target.figure, 0, new Set());
    this.#target = target;
    this.#card.replaceChildren();
    if (!target) return;
    const { figure, sentence, id } = target;
    light(figure, id, subtreeOf(sentence.json.words, id));
    this.#card.append(...fieldsOf(sentence, id));
    this.#keepCardOff(figure.querySelector('.body .pointed'));
  }

  #keepCardOff(part: Element | null): void {
    this.#card.classList.remove('above');
    const { top = 0, bottom = 0 } = part?.getBoundingClientRect() ?? {};
    this.#card.classList.toggle('above', top < innerHeight && bottom > this.#card.getBoundingClientRect().top);
  }
}

function subtreeOf(words: readonly WordJson[], id: number): Set<number> {
  const children = Map.groupBy(words, ({ head }) => head);
  const ids = new Set([id]);
  for (const head of ids) for (const child of children.get(head) ?? []) ids.add(child.id);
  return ids;
}

function light(figure: Element, id: number, subtree: ReadonlySet<number>): void {
  figure.classList.toggle('pointing', id > 0);
  for (const part of figure.querySelectorAll('[data-word]')) {
    const ids = idsOf(part);
    const isLit = ids.some((each) => subtree.has(each));
    part.classList.toggle('lit', isLit);
    part.classList.toggle('pointed', ids.includes(id));
  }
}

function fieldsOf({ json: { words }, names }: Shown, id: number): Node[] {
  const word = words[id - 1];
  const fields = {
    Lemma: word.lemma,
    UPOS: word.upos,
    XPOS: word.xpos,
    Relation: word.deprel,
    Head: word.head ? words[word.head - 1].form : null,
    Features: featuresOf(word).join(' '),
    DEPS: word.deps,
    MISC: word.misc,
    Matches: names[id]?.join(', '),
  };
  const rows = Object.entries(fields).flatMap(([name, value]) =>
    value ? [create('div', {}, [create('dt', {}, name), create('dd', {}, create('bdi', {}, value))])] : [],
  );
  return [create('strong', {}, create('bdi', {}, word.form)), create('dl', {}, rows)];
}
