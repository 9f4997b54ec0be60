import { createHash } from 'node:crypto';

const namesOf = (list: string): ReadonlySet<string> => new Set(list.split(' '));

const UNIVERSAL_FEATURES = namesOf(
  'PronType NumType Poss Reflex Foreign Abbr Gender Animacy Number Case Definite Degree VerbForm Mood Tense Aspect ' +
    'Voice Evident Polarity Person Polite',
);
export const CONTENT_RELATIONS = namesOf(
  'nsubj obj iobj csubj ccomp xcomp obl vocative expl dislocated advcl advmod discourse nmod appos nummod acl amod ' +
    'conj fixed flat compound list parataxis orphan goeswith reparandum root dep',
);
export const FUNCTIONAL_RELATIONS = namesOf('aux cop mark det clf case cc');

/** V8 hashes a longer string by its length alone, so a map of many such would take quadratic time. */
const MAX_HASHED_LENGTH = 16_383;

/** No column has a tab, so none is mistaken for a digest. */
function keyOf(text: string): string {
  return text.length > MAX_HASHED_LENGTH ? `\t${createHash('sha256').update(text).digest('hex')}` : text;
}

/** Numbers a column's values, so that two get the same number when the scorer counts them as equal. */
class SymbolTable {
  /** Each number's normal form. */
  readonly names: string[] = [];
  private readonly ids = new Map<string, number>();

  /** A normal form must be its own normal form. */
  constructor(private readonly normalise: (text: string) => string = (text) => text) {}

  idOf(text: string): number {
    const known = this.ids.get(keyOf(text));
    if (known !== undefined) return known;
    const name = this.normalise(text);
    const id = this.ids.get(keyOf(name)) ?? this.names.push(name) - 1;
    this.ids.set(keyOf(name), id).set(keyOf(text), id);
    return id;
  }
}

/** The tables that a gold file shares with the files scored against it. */
export class Symbols {
  readonly forms = new SymbolTable((form) => form.toLowerCase());
  readonly lemmas = new SymbolTable();
  readonly tags = new SymbolTable();
  readonly features = new SymbolTable(universalFeatures);
  readonly relations = new SymbolTable(withoutSubtype);
  readonly edgeLabels = new SymbolTable();
}

export function withoutSubtype(label: string): string {
  return label.split(':', 1)[0];
}

function universalFeatures(feats: string): string {
  return feats
    .split('|')
    .filter((feature) => UNIVERSAL_FEATURES.has(feature.split('=', 1)[0]))
    .sort()
    .join('|');
}
