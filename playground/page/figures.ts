import type { Shown } from '../protocol.js';
import { byId, create } from './dom.js';
import { Pointing } from './pointing.js';
import { addWordBoxes, caption, idsOf, VIEWS, type View } from './views.js';
import { digits } from './words.js';

/** The sentences of one page. */
export class Figures {
  readonly #list = byId('figures', HTMLElement);
  readonly #sentences = new WeakMap<Element, Shown>();
  readonly #pointing = new Pointing(this.#list, this.#sentences);
  /** What each figure shows. One that has not changed is left alone, and keeps its focus and scrolling. */
  readonly #keys = new WeakMap<Element, string>();

  show(sentences: readonly Shown[], view: View, language: string): void {
    const old = [...this.#list.children];
    const fresh = sentences.flatMap((sentence, i) => {
      const { number, conllu, names, json } = sentence;
      const key = JSON.stringify([view, language, number, conllu, names, view === 'json' && json.start]);
      if (old[i] && this.#keys.get(old[i]) === key) return [];
      const figure = figureOf(sentence, view, language);
      this.#keys.set(figure, key);
      this.#sentences.set(figure, sentence);
      if (old[i]) old[i].replaceWith(figure);
      else this.#list.append(figure);
      return [{ figure, names }];
    });
    for (const figure of old.slice(sentences.length)) figure.remove();
    addWordBoxes(fresh.map(({ figure }) => figure));
    for (const { figure, names } of fresh) {
      for (const part of figure.querySelectorAll('.body [data-word]')) {
        if (idsOf(part)[0] in names) part.classList.add('match');
      }
    }
    this.#pointing.forgetIfGone();
  }
}

function figureOf(sentence: Shown, view: View, lang: string): HTMLElement {
  const dir = sentence.isRightToLeft ? 'rtl' : 'ltr';
  const label = `Sentence ${sentence.number}. The arrow keys go through its words.`;
  const body = {
    class: `body ${view}`,
    dir: view === 'arcs' ? dir : 'ltr',
    tabindex: 0,
    role: 'group',
    'aria-label': label,
  };
  return create('figure', { lang }, [
    create('figcaption', { dir }, [
      create('span', { class: 'number' }, digits(sentence.number)),
      create('span', {}, caption(sentence)),
    ]),
    create('div', body, VIEWS[view](sentence)),
  ]);
}
