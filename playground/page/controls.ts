// The tabs, the pager and the search box.
import type { Finding, Page } from '../protocol.js';
import { byId, say } from './dom.js';
import { isView, type View } from './views.js';
import { capitalised, counted, digits } from './words.js';

export class Tabs {
  readonly #tabs = [...document.querySelectorAll<HTMLElement>('[role=tab]')];
  #view: View = 'arcs';

  constructor(onChange: () => void) {
    const choose = (tab: HTMLElement): void => {
      if (isView(tab.dataset.view)) this.view = tab.dataset.view;
      tab.focus();
      onChange();
    };
    for (const [i, tab] of this.#tabs.entries()) {
      tab.addEventListener('click', () => choose(tab));
      tab.addEventListener('keydown', (event) => {
        const next = { ArrowLeft: i - 1, ArrowRight: i + 1, Home: 0, End: -1 }[event.key];
        if (next === undefined || event.altKey) return;
        event.preventDefault();
        choose(this.#tabs.at(next) ?? this.#tabs[0]);
      });
    }
  }

  get view(): View {
    return this.#view;
  }

  set view(view: View) {
    this.#view = view;
    for (const tab of this.#tabs) {
      const isChosen = tab.dataset.view === view;
      tab.ariaSelected = String(isChosen);
      tab.tabIndex = isChosen ? 0 : -1;
    }
    byId('panel', HTMLElement).setAttribute('aria-labelledby', `tab-${view}`);
  }
}

export class Pager {
  readonly #number = byId('page', HTMLInputElement);
  readonly #previous = byId('previous', HTMLButtonElement);
  readonly #next = byId('next', HTMLButtonElement);
  #page = 0;

  constructor(onTurn: (page: number) => void) {
    const turnTo = (page: number): void => {
      onTurn(page);
      const results = byId('results', HTMLElement);
      if (results.getBoundingClientRect().top < 0) results.scrollIntoView();
    };
    this.#previous.addEventListener('click', () => turnTo(this.#page - 1));
    this.#next.addEventListener('click', () => turnTo(this.#page + 1));
    this.#number.addEventListener('change', () => {
      const page = Math.round(this.#number.valueAsNumber || 1) - 1;
      this.#page = Number.NaN;
      turnTo(page);
    });
  }

  show({ page, pages }: Pick<Page, 'page' | 'pages'>): void {
    byId('pager', HTMLElement).hidden = pages < 2;
    byId('pages', HTMLElement).textContent = `of ${digits(pages)}`;
    // A number that is being typed stays.
    if (page !== this.#page) this.#number.valueAsNumber = page + 1;
    this.#page = page;
    this.#number.max = String(pages);
    // A button that is truly disabled would lose the focus.
    this.#previous.ariaDisabled = String(page === 0);
    this.#next.ariaDisabled = String(page >= pages - 1);
  }
}

export class SearchBox {
  readonly #box = byId('pattern', HTMLInputElement);
  readonly #filter = byId('only-matches', HTMLInputElement);

  constructor(onChange: () => void) {
    this.#box.addEventListener('input', onChange);
    this.#filter.addEventListener('change', onChange);
    for (const example of document.querySelectorAll<HTMLButtonElement>('#examples button')) {
      example.addEventListener('click', () => {
        this.pattern = example.value;
        onChange();
      });
    }
  }

  get pattern(): string {
    return this.#box.value;
  }

  set pattern(pattern: string) {
    this.#box.value = pattern;
  }

  get onlyMatches(): boolean {
    return this.#filter.checked;
  }

  show(outcome: Finding | Error | undefined): void {
    const isError = outcome instanceof Error;
    this.#box.ariaInvalid = String(isError);
    say(
      byId('pattern-error', HTMLElement),
      isError ? capitalised(outcome.message.replace('in the pattern, ', '')) : '',
    );
    byId('found', HTMLElement).hidden = !outcome || isError;
    if (!outcome || isError) return;
    const found = `${counted(outcome.matches, 'match', 'matches')} in ${counted(outcome.sentences, 'sentence')}`;
    say(byId('match-count', HTMLElement), outcome.matches > 0 ? found : 'No matches');
  }
}
