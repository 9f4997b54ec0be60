// A link carries its state in the fragment, which a browser never sends to the server.

/** Browsers refuse addresses not much longer than this. */
const MAX_LENGTH = 1_000_000;
const FIELDS = ['model', 'view', 'pattern', 'text'] as const;

export type Linked = Partial<Record<(typeof FIELDS)[number], string>>;

export function linkTo(state: Linked, address: string): string {
  const fields = FIELDS.flatMap((name) => (state[name] === undefined ? [] : [[name, state[name]]]));
  // Mail and chat programs leave a last full stop out of a link.
  const fragment = new URLSearchParams(fields)
    .toString()
    .replace(/[.*_-]$/, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  if (fragment.length > MAX_LENGTH) throw new Error('the text is too long for a link; download its trees instead');
  return `${address.replace(/#.*/s, '')}#${fragment}`;
}

export function stateIn(fragment: string): Linked {
  const fields = new URLSearchParams(fragment.replace(/^#/, ''));
  return Object.fromEntries(FIELDS.flatMap((name) => (fields.has(name) ? [[name, fields.get(name)]] : [])));
}
