import { messageOf } from '../../src/core/errors.js';
import type { ModelInfo } from '../../src/core/model/info.js';
import type { DownloadFormat, Finding, Page, Place, Reading } from '../protocol.js';
import { Backend, TimeoutError } from './backend.js';
import { Pager, SearchBox, Tabs } from './controls.js';
import { byId, say } from './dom.js';
import { Editor } from './editor.js';
import { Figures } from './figures.js';
import { isModelFile, textOf } from './files.js';
import { linkTo, stateIn } from './link.js';
import { ModelMenu } from './models.js';
import { isSample, sampleFor } from './samples.js';
import { save } from './transfers.js';
import { isView } from './views.js';
import { capitalised, counted, duration } from './words.js';

const SEARCH_SECONDS = 5;
const NO_PAGE: Page = { page: 0, pages: 0, sentences: [] };

export function warn(message = ''): void {
  say(byId('warning', HTMLElement), capitalised(message));
}

/** Keeps the results in step with the controls. */
export class Playground {
  readonly #backend = new Backend();
  readonly #figures = new Figures();
  readonly #tabs = new Tabs(() => this.#refresh());
  readonly #pager = new Pager((page) => this.#refresh({ page }));
  readonly #search = new SearchBox(() => this.#refresh({ page: 0 }));
  readonly #models = new ModelMenu(this.#backend, { onLoad: (info) => this.#onModel(info), onError: warn });
  readonly #editor = new Editor((offset) => {
    warn();
    this.#refresh({ offset });
  });
  #language = '';
  #place: Place = { page: 0 };
  #slowPattern: string | undefined;
  #isStale = false;
  #isUpdating = false;

  async start(): Promise<void> {
    await this.#models.list();
    await this.follow(location.hash);
  }

  async follow(fragment: string): Promise<void> {
    const { model, view, pattern = '', text } = stateIn(fragment);
    if (text !== undefined) this.#editor.text = text;
    this.#search.pattern = pattern;
    this.#tabs.view = isView(view) ? view : 'arcs';
    await this.#models.choose(model);
    this.#refresh({ page: 0 });
  }

  async open(file: File): Promise<void> {
    warn();
    try {
      if (await isModelFile(file)) return await this.#models.open(file);
      this.#editor.text = await textOf(file);
      this.#refresh({ page: 0 });
    } catch (error) {
      warn(`cannot open ${file.name}: ${messageOf(error)}`);
    }
  }

  async download(format: DownloadFormat): Promise<void> {
    save(await this.#backend.call('download', [format]), `trees.${format}`);
  }

  get link(): string {
    const { view } = this.#tabs;
    const state = {
      model: this.#models.name,
      view: view === 'arcs' ? undefined : view,
      pattern: this.#search.pattern || undefined,
      text: this.#editor.text,
    };
    return linkTo(state, location.href);
  }

  #onModel({ language }: ModelInfo): void {
    warn();
    this.#language = language ?? '';
    this.#editor.language = this.#language;
    const { text } = this.#editor;
    if (text === '' || isSample(text)) this.#editor.text = sampleFor(this.#language) ?? text;
    this.#refresh();
  }

  /** However many changes come during an update, one more update follows. */
  async #refresh(place = this.#place): Promise<void> {
    this.#place = place;
    this.#isStale = true;
    if (this.#isUpdating || !this.#models.isReady) return;
    this.#isUpdating = true;
    showBusy(true);
    while (this.#isStale) {
      this.#isStale = false;
      await this.#update().catch((error: unknown) => {
        this.#search.show(undefined);
        this.#show(NO_PAGE, undefined, messageOf(error));
      });
    }
    this.#isUpdating = false;
    showBusy(false);
  }

  async #update(): Promise<void> {
    const reading = await this.#backend.call('read', [this.#editor.text]);
    const found = await this.#find(this.#search.pattern);
    if (found instanceof TimeoutError) {
      this.#isStale = true;
      return;
    }
    const page = await this.#backend.call('show', [this.#place, this.#search.onlyMatches]);
    this.#search.show(found);
    this.#show(page, reading, page.refusal);
    if (reading.share < 1 || (found && 'isDone' in found && !found.isDone)) this.#isStale = true;
  }

  async #find(pattern: string): Promise<Finding | Error | undefined> {
    if (pattern === this.#slowPattern) {
      await this.#backend.call('search', ['']);
      return new Error(`this pattern took over ${SEARCH_SECONDS} seconds on one sentence, and was stopped`);
    }
    this.#slowPattern = undefined;
    try {
      return await this.#backend.call('search', [pattern], pattern ? SEARCH_SECONDS : undefined);
    } catch (error) {
      if (error instanceof TimeoutError) this.#slowPattern = pattern;
      return error as Error;
    }
  }

  #show(page: Page, reading: Reading | undefined, error = ''): void {
    this.#figures.show(page.sentences, this.#tabs.view, this.#language);
    this.#pager.show(page);
    say(byId('text-error', HTMLElement), capitalised(error));
    say(byId('summary', HTMLElement), reading?.sentences ? summaryOf(reading) : '');
    const absence = error ? 'There are no trees to show; see above.' : absenceOf(reading);
    say(byId('empty', HTMLElement), page.sentences.length > 0 ? '' : absence);
    for (const button of document.querySelectorAll<HTMLButtonElement>('#downloads button')) {
      button.disabled = reading?.share !== 1 || reading.sentences === 0;
    }
  }
}

function showBusy(isBusy: boolean): void {
  byId('panel', HTMLElement).ariaBusy = String(isBusy);
}

function absenceOf(reading: Reading | undefined): string {
  return reading?.sentences ? 'No sentence has a match.' : 'Trees appear here as you type.';
}

function summaryOf({ share, sentences, words, given, milliseconds }: Reading): string {
  const size = `${counted(sentences, 'sentence')}, ${counted(words, 'word')}`;
  if (share < 1) return `${size} so far · ${Math.floor(100 * share)}%`;
  if (given === sentences) return `${size} · trees as given`;
  return `${size} · ${given > 0 ? `${counted(given, 'tree')} as given, the rest ` : ''}parsed in ${duration(milliseconds)}`;
}
