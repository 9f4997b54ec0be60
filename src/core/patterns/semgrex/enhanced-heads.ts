import { encoder, textAt } from '../../utf8.js';
import type { Reach } from '../plan.js';
import type { Value } from './values.js';

const [BAR, COLON, ZERO] = encoder.encode('|:0');
const NONE: readonly number[] = [];

/**
 * A word's other heads in the enhanced graph, by edges with the label. It reads DEPS where they lie, which is several
 * times faster than making `headEdges`, and leaves all but plain DEPS to those.
 */
export function enhancedHeads(label: Value = { accepts: () => true }): Reach {
  const encoded = label.texts?.length === 1 ? encoder.encode(label.texts[0]) : undefined;
  const hasLabel = (bytes: Uint8Array, start: number, end: number): boolean => {
    if (!encoded) return label.accepts(textAt(bytes, start, end));
    for (let i = 0; i < encoded.length; i++) if (bytes[start + i] !== encoded[i]) return false;
    return end - start === encoded.length;
  };
  const byEdges: Reach = ({ words }, id) =>
    new Set(
      words[id - 1].headEdges.flatMap((edge) =>
        edge.head && edge.head.id !== id && label.accepts(edge.label) ? edge.head.id : [],
      ),
    );

  return (sentence, id) => {
    const { batch, sentence: index } = sentence.placement;
    const { bytes, deps, lines } = batch;
    const word = batch.sentenceStarts[index] + id - 1;
    const isGiven = deps.length === 0;
    if (isGiven && (lines.length === 0 || batch.staleGraphs[index])) return byEdges(sentence, id);
    const end = isGiven ? lines[4 * word + 2] - 1 : deps[2 * word + 1];
    let found = NONE;
    for (let at = isGiven ? lines[4 * word + 1] : deps[2 * word]; at < end; at++) {
      let head = 0;
      for (; bytes[at] >= ZERO && bytes[at] < COLON; at++) head = 10 * head + bytes[at] - ZERO;
      if (bytes[at] !== COLON || head > sentence.heads.length) return byEdges(sentence, id);
      const start = ++at;
      while (at < end && bytes[at] !== BAR) at++;
      if (head !== 0 && head !== id && hasLabel(bytes, start, at) && !found.includes(head)) found = [...found, head];
    }
    return found;
  };
}
