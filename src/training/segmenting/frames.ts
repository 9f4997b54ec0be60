// The marks around a language's sentences, such as ¿…?, „….“ and 「…。」, of which a treebank may have few.

/** A text with no marks inside but commas, between those that open it and those that close it. */
const FRAMED = /^((?:[\p{Ps}\p{Pi}\p{Pf}"¿¡–—-] ?){0,2})\p{L}[\p{L}\p{M}\d ,，、،]*?((?: ?[\p{P}|]){1,4})$/u;
const STOP = /[\p{Sentence_Terminal}|]/u;
const MAX_LENGTH = 200;
const LEAST_USES = 4;

/** Both have their spaces. */
export interface Frame {
  readonly opening: string;
  readonly closing: string;
}

export class Frames {
  private readonly counts = new Map<string, number>();

  add(text: string): void {
    if (text.length > MAX_LENGTH) return;
    const [, opening, closing] = FRAMED.exec(text.replace(/\s+/g, ' ').trim()) ?? [];
    if (closing === undefined || !STOP.test(closing)) return;
    const key = `${opening}\n${closing}`;
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }

  /** To pick from. A common frame is there several times, but far less than its share. */
  weighted(): Frame[] {
    return [...this.counts].flatMap(([key, count]) => {
      const [opening, closing] = key.split('\n');
      return count < LEAST_USES ? [] : Array<Frame>(Math.round(Math.cbrt(count))).fill({ opening, closing });
    });
  }
}

/** The quotes that stand around whole sentences, each pair as one string. */
export function quotesOf(frames: readonly Frame[]): string[] {
  const pairs = frames.map(({ opening, closing }) => opening.trim() + closing.slice(-1));
  return pairs.filter((pair) => /^\p{Quotation_Mark}{2}$/u.test(pair));
}
