import type { Word } from '../document/word.js';

type OneOrMore<T> = T | readonly T[];

/** Passes if any item does. `null` stands for a missing value, and `{ regex }` is a `RegExp` that JSON can hold. */
type TextValues = OneOrMore<string | null | RegExp | { readonly regex: string; readonly flags?: string }>;
/** Both ends of a range are in it. */
type NumberValues = OneOrMore<number | null | { readonly min?: number; readonly max?: number }>;

export type TextTest = TextValues | { readonly not: TextValues };
export type NumberTest = NumberValues | { readonly not: NumberValues };

export const TEXT_FIELDS = ['upos', 'deprel', 'xpos', 'lemma', 'form', 'deps', 'misc'] as const;
export const NUMBER_FIELDS = ['id', 'head', 'start', 'end', 'confidence'] as const;
/** Those that leave the fewest words to try come first. */
export const RELATIONS = [
  'parentOf',
  'justBefore',
  'justAfter',
  'childOf',
  'enhancedParentOf',
  'enhancedChildOf',
  'ancestorOf',
  'descendantOf',
  'before',
  'after',
] as const;
export type Relation = (typeof RELATIONS)[number];
export type EdgeRelation = Extract<Relation, `enhanced${string}`>;

type Fields<Names extends readonly string[], Value> = { readonly [Name in Names[number]]?: Value };

/** What one word must be like, and how it must stand to the words of earlier nodes, which are given by name. */
export interface PatternNode<Name extends string = string>
  extends Fields<typeof TEXT_FIELDS, TextTest>,
    Fields<typeof NUMBER_FIELDS, NumberTest>,
    Fields<typeof RELATIONS, OneOrMore<Name>> {
  readonly feats?: Readonly<Record<string, TextTest>>;
  /** Tests the label of the edge, for `enhancedChildOf` and `enhancedParentOf`. */
  readonly edge?: TextTest;
  /** A match has this word where there is one, and stands without it where there is none. */
  readonly optional?: boolean;
  /** A match stands only if there is no such word. */
  readonly absent?: boolean;
}

/** Nodes by name. Each after the first has a relation to an earlier one. */
export type Pattern = Readonly<Record<string, PatternNode>>;

/** Makes a compile-time error of a misspelt key or an unknown name, in a pattern whose names the compiler can see. */
export type Checked<P> = {
  readonly [Name in keyof P]: {
    readonly [Key in keyof P[Name]]: Key extends Relation
      ? string extends Items<P[Name][Key]>
        ? unknown
        : OneOrMore<keyof P> | undefined
      : Key extends keyof PatternNode
        ? unknown
        : never;
  };
};

type Items<T> = T extends readonly (infer Item)[] ? Item : T;
type Flagged<Node, Flag extends string> = Flag extends keyof Node
  ? Node[Flag] extends true
    ? Flag
    : true extends Node[Flag]
      ? 'optional'
      : never
  : never;
/** The flags of a node and of all those that it refers to. */
type Flags<P, Name, Seen = never> =
  Name extends Exclude<keyof P, Seen>
    ? Flagged<P[Name], 'optional' | 'absent'> | Flags<P, Items<P[Name][keyof P[Name] & Relation]>, Seen | Name>
    : never;

/** The words of one match, by the names of their nodes. */
export type Match<P extends Pattern = Pattern> = {
  readonly [Name in keyof P as 'absent' extends Flags<P, Name> ? never : Name]: 'optional' extends Flags<P, Name>
    ? Word | undefined
    : Word;
};
