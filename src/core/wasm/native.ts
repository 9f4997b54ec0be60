// What the addon gives, from WebAssembly.
import type { Batch } from '../batch/batch.js';
import { FeatherparseError } from '../errors.js';
import type { Native, NativeStage, Ticket } from '../native.js';
import { type Export, Instance, type WasmModule } from './instance.js';
import { encodeMessage, type Message } from './messages.js';

/** For `precompute`. Every thread has its own tables, and larger ones are no faster without prefetching. */
const DEFAULT_FORMS = 2000;

/** A stage in an instance's memory. */
interface Loaded {
  readonly instance: Instance;
  readonly address: number;
  readonly tableBytes: number;
}

/** An instance's memory never shrinks, so it is dropped when its last stage closes. It is replaced after a crash too. */
class Core {
  #instance: Instance | undefined;
  readonly #stages = new Set<Loaded>();
  readonly #forgotten = new FinalizationRegistry<Loaded>((stage) => this.unload(stage));

  constructor(private readonly module: WasmModule) {}

  get instance(): Instance {
    if (!this.#instance || this.#instance.hasCrashed) {
      this.#stages.clear();
      this.#instance = new Instance(this.module);
    }
    return this.#instance;
  }

  /** The stage lasts until it is unloaded, or its owner is collected. */
  load(message: Message, owner: object): Loaded {
    const { instance } = this;
    const [tableBytes, address] = instance.call('loadStage', message) as number[];
    const stage = { instance, address, tableBytes };
    this.#stages.add(stage);
    this.#forgotten.register(owner, stage, stage);
    return stage;
  }

  unload(stage: Loaded): void {
    this.#forgotten.unregister(stage);
    if (!this.#stages.delete(stage) || stage.instance.hasCrashed) return;
    if (this.#stages.size === 0) this.#instance = undefined;
    else stage.instance.call('closeStage', encodeMessage(stage.address));
  }
}

class WasmStage implements NativeStage {
  #open: { readonly message: Message; loaded: Loaded } | undefined;

  /** It keeps the message that loads it, for other threads and other instances. */
  constructor(
    private readonly core: Core,
    message: Message,
  ) {
    this.#open = { message, loaded: core.load(message, this) };
  }

  address(): number {
    const state = this.#state();
    if (state.loaded.instance.hasCrashed) {
      this.core.unload(state.loaded);
      state.loaded = this.core.load(state.message, this);
    }
    return state.loaded.address;
  }

  tableBytes(): number {
    return this.#state().loaded.tableBytes;
  }

  share(): Ticket {
    return this.#state().message;
  }

  close(): void {
    if (this.#open) this.core.unload(this.#open.loaded);
    this.#open = undefined;
  }

  #state(): { readonly message: Message; loaded: Loaded } {
    if (!this.#open) throw new Error('the object is closed');
    return this.#open;
  }
}

function arraysOf(batch: Batch): object {
  return Object.fromEntries(
    Object.entries(batch).filter(([, each]) => ArrayBuffer.isView(each) && each.byteLength > 0),
  );
}

/** `whyNoAddon` goes into the error for training. */
export function wasmNative(module: WasmModule, whyNoAddon: string): Native {
  const core = new Core(module);
  const call = <Reply>(name: Export, ...values: unknown[]): Reply =>
    core.instance.call(name, encodeMessage(...values)) as Reply;
  const addressOf = (stage: NativeStage): number => (stage as WasmStage).address();
  const refuseTraining = (): never => {
    throw new FeatherparseError('ADDON_UNAVAILABLE', `WebAssembly cannot train, and ${whyNoAddon}`);
  };
  return {
    kernels: ['wasm'],
    roles: call('roles'),
    describe: (stage) => call('describe', stage),
    Stage: class extends WasmStage {
      constructor(source: object | Ticket, options?: object) {
        super(core, options ? encodeMessage(source, { ...options, defaultForms: DEFAULT_FORMS }) : (source as Message));
      }
    },
    run: (batch, options, ...stages) => call('run', arraysOf(batch), options, stages.map(addressOf)),
    mayHaveLemmas: (batch, lemmas, stage) => call('mayHaveLemmas', arraysOf(batch), lemmas, addressOf(stage)),
    get Trainer() {
      return refuseTraining();
    },
    findRules: refuseTraining,
    findRows: (bytes) => call('findRows', bytes),
    countLineEnds: (bytes) => call('countLineEnds', bytes),
    widenHalves: (bytes) => call('widenHalves', bytes),
    pinThread: () => undefined,
  };
}
