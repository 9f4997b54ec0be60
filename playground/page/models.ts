import { messageOf } from '../../src/core/errors.js';
import { CATALOGUE, type ListedModel } from '../../src/core/model/catalogue.js';
import type { ModelInfo } from '../../src/core/model/info.js';
import type { Backend } from './backend.js';
import { byId, create } from './dom.js';
import { fetchBlob, fetchOk } from './transfers.js';
import { megabytes } from './words.js';

type Source = ListedModel | File;

interface Listeners {
  onLoad(info: ModelInfo): void;
  onError(message: string): void;
}

/** The menu of models, with the progress of one that loads and the credit of the one in use. */
export class ModelMenu {
  readonly #menu = byId('model', HTMLSelectElement);
  readonly #loading = byId('loading', HTMLElement);
  readonly #label = byId('loading-label', HTMLElement);
  readonly #bar = byId('loading-bar', HTMLProgressElement);
  /** In the order of the menu. */
  readonly #sources: Source[] = [];
  #current: Source | undefined;
  #choice: AbortController | undefined;

  constructor(
    private readonly backend: Backend,
    private readonly listeners: Listeners,
  ) {
    this.#menu.addEventListener('change', () => this.#use(this.#sources[this.#menu.selectedIndex]));
  }

  get isReady(): boolean {
    return this.#current !== undefined;
  }

  /** Of the model in use, unless it is the user's own file. */
  get name(): string | undefined {
    return this.#current instanceof File ? undefined : this.#current?.name;
  }

  async list(): Promise<void> {
    const models: ListedModel[] = await (await fetchOk(CATALOGUE)).json();
    for (const model of models) this.#add(model, `${model.language} · ${model.name} · ${megabytes(model.bytes)}`);
  }

  /** Without a name, or with one that is not listed, it keeps the model in use or takes the first. */
  async choose(name?: string): Promise<void> {
    const named = this.#sources.find((source) => source.name === name);
    await this.#use(named ?? this.#current ?? this.#sources[0]);
    if (name && !named) this.listeners.onError(`this site lacks the link's model, ${name}, so another is in use`);
  }

  open(file: File): Promise<void> {
    return this.#use(file);
  }

  #add(source: Source, label: string): void {
    this.#sources.push(source);
    this.#menu.append(create('option', { value: source.name }, label));
  }

  async #use(source: Source): Promise<void> {
    const isInterrupting = !this.#loading.hidden;
    this.#choice?.abort();
    const choice = new AbortController();
    this.#choice = choice;
    try {
      // The worker finishes a load that it has begun, which may yet replace the model in use.
      if (source !== this.#current || isInterrupting) await this.#load(source, choice.signal);
    } catch (error) {
      if (!choice.signal.aborted) this.listeners.onError(`cannot load ${source.name}: ${messageOf(error)}`);
    }
    if (choice.signal.aborted) return;
    this.#loading.hidden = true;
    this.#menu.selectedIndex = this.#current ? this.#sources.indexOf(this.#current) : -1;
  }

  async #load(source: Source, signal: AbortSignal): Promise<void> {
    const blob = source instanceof File ? source : await this.#fetch(source, signal);
    signal.throwIfAborted();
    this.#showProgress(`Preparing ${source.name}…`);
    const info = await this.backend.load(blob);
    this.#current = source;
    if (!this.#sources.includes(source)) this.#add(source, source.name);
    showCredit(source, info);
    this.listeners.onLoad(info);
  }

  #fetch({ name, url, bytes }: ListedModel, signal: AbortSignal): Promise<Blob> {
    const show = (got: number): void =>
      this.#showProgress(`Loading ${name}: ${megabytes(got)} of ${megabytes(bytes)}`, got / bytes);
    show(0);
    return fetchBlob(url, signal, show);
  }

  #showProgress(label: string, share?: number): void {
    this.#loading.hidden = false;
    this.#label.textContent = label;
    if (share === undefined) this.#bar.removeAttribute('value');
    else this.#bar.value = share;
  }
}

function showCredit(source: Source, { data }: ModelInfo): void {
  const card = source instanceof File ? undefined : source.card;
  byId('credit', HTMLElement).replaceChildren(
    `The model ${source.name} was trained on ${data.name}. `,
    data.licence ? `Licence: ${data.licence.replace(/\.$/, '')}. ` : '',
    card ? create('a', { href: card }, 'Model card and credits') : (data.credit ?? ''),
  );
}
