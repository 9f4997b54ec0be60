// Writes a minimal automaton as the text that native/text/lexicon.h describes.
import { checkHeap } from '../../node/files/input-limits.js';

export const END = '\x7f';

/** A label, and where it leads. */
export type Arc = readonly [string, State];

export interface State {
  readonly id: number;
  readonly arcs: readonly Arc[];
  /** How many arcs lead to it. */
  uses: number;
  /** Its distance from the end of the text, once it is written. */
  place?: number;
}

/** States that so many arcs lead to are written at the end, where pointers to them are short. */
const MANY_USES = 4;

export function digitsOf(number: number): string {
  let digits = String.fromCharCode(0x5d + (number % 34));
  for (let rest = Math.floor(number / 34); rest > 0; rest = Math.floor(rest / 57))
    digits = String.fromCharCode(0x23 + (rest % 57)) + digits;
  return digits;
}

export class Automaton {
  readonly #states = new Map<string, State>();

  /** Equal states are one. A state without arcs stands for a text, which is its one `label`. */
  state(arcs: readonly Arc[], text = ''): State {
    const key = text + arcs.map(([label, { id }]) => `${label}\t${id}\t`).join('');
    let state = this.#states.get(key);
    if (state) return state;
    checkHeap(this.#states.size, 'the lexicon');
    state = { id: this.#states.size, arcs, uses: 0 };
    this.#states.set(key, state);
    for (const [, target] of arcs) target.uses++;
    return state;
  }

  /** The state from which these words lead, after their first `depth` units, to END and then to their `targetOf`. */
  accepting(words: readonly string[], targetOf: (word: string) => State, depth = 0): State {
    const groups = new Map<string, string[]>();
    for (const word of words) {
      const label = depth < word.length ? String.fromCodePoint(word.codePointAt(depth) as number) : END;
      if (!groups.get(label)?.push(word)) groups.set(label, [word]);
    }
    // A search tries the arcs in turn, so those with many words come first.
    const sorted = [...groups].sort(([a, some], [b, others]) => others.length - some.length || (a < b ? -1 : 1));
    return this.state(
      sorted.map(([label, own]) => [
        label,
        label === END ? targetOf(own[0]) : this.accepting(own, targetOf, depth + label.length),
      ]),
    );
  }

  /** It is written backwards, so that each state's targets already have their places. */
  write(start: State): string {
    const texts = [...this.#states.keys()];
    const pieces: string[] = [];
    let size = 0;
    const prepend = (piece: string): void => {
      pieces.push(piece);
      size += Buffer.byteLength(piece);
    };
    const place = (state: State): number => {
      if (state.place !== undefined) return state.place;
      const targets = state.arcs.map(([, target]) => place(target));
      if (targets.length === 0) prepend(texts[state.id]);
      for (let i = targets.length - 1; i >= 0; i--) {
        const pointer = Math.min(2 * (size - targets[i]), 2 * targets[i] + 1);
        prepend(state.arcs[i][0] + digitsOf(2 * pointer + Number(i === targets.length - 1)));
      }
      state.place = size;
      return size;
    };
    const shared = [...this.#states.values()].filter(({ uses }) => uses >= MANY_USES);
    for (const state of [...shared.sort((a, b) => b.uses - a.uses), start]) place(state);
    return pieces.reverse().join('');
  }
}
