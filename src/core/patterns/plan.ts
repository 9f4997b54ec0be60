// Checks a pattern, and sorts its nodes into the groups that the search walks.
import type { Sentence } from '../document/sentence.js';
import { excerpt, FeatherparseError, quote } from '../errors.js';
import { checkArgument, checkOptions, either, isBoolean, isRecord, isString, listOf, type Rule } from '../options.js';
import { NUMBER_FIELDS, type Pattern, type PatternNode, RELATIONS, type Relation, TEXT_FIELDS } from './pattern.js';
import { compileLabelTest, compileWordTest } from './word-test.js';

/** The search recurses over nodes, never over words. */
const MAX_NODES = 200;

/** The ids of the words that stand in some relation to a word, each once. */
export type Reach = (sentence: Sentence, other: number) => Iterable<number>;

/** It takes an id, so that a test need not make the sentence's words. */
export type NodeTest = (sentence: Sentence, id: number) => boolean;

export interface Link {
  /** `inverse` leads from this node's word to the other's. */
  readonly relation: Relation | Reach | { readonly inverse: Reach };
  readonly other: Node;
  /** For an enhanced relation. */
  readonly acceptsLabel: (label: string) => boolean;
}

export interface Node {
  readonly name?: string;
  /** The earlier nodes of its name. If one of them has a word, this node must have the same. */
  readonly namesakes?: readonly Node[];
  /** Its place in the pattern. */
  readonly index: number;
  readonly test: NodeTest;
  /** The first finds the words to try, and the rest are checked. */
  readonly links: readonly Link[];
  readonly group: Group;
}

/** Nodes that match together or not at all: the whole pattern, or a flagged node with the nodes that refer to it. */
export interface Group {
  /** Any one step of `either` will do. `present` is like `required`, but only its first way is tried. */
  readonly kind: 'required' | 'optional' | 'absent' | 'present' | 'either';
  readonly outer?: Group;
  /** Its nodes and absent groups in the pattern's order; then its optional groups, which must not take their words. */
  readonly steps: (Node | Group)[];
}

export interface Plan {
  readonly nodes: readonly Node[];
  readonly whole: Group;
  /** Whether two nodes may have one word, as in Semgrex. */
  readonly sharesWords: boolean;
  /** What a match gives: each name, and the nodes that have it. */
  readonly names: readonly string[];
  readonly reported: readonly (readonly Node[])[];
  /** Whether two ways to match can give every name the same word. They count once. */
  readonly mayRepeat: boolean;
  /** For each node: the later ones that must be reached from its word, and whether every match has it. */
  readonly needs: readonly (readonly number[])[];
  readonly isRequired: readonly boolean[];
}

const isObject: Rule = { expected: 'an object', accepts: isRecord };
const isCheckedLater: Rule = { expected: 'a test', accepts: () => true };
const NODE_RULES = {
  ...Object.fromEntries([...TEXT_FIELDS, ...NUMBER_FIELDS].map((field) => [field, isCheckedLater])),
  feats: isObject,
  edge: isCheckedLater,
  ...Object.fromEntries(RELATIONS.map((relation) => [relation, either(isString, listOf(isString))])),
  optional: isBoolean,
  absent: isBoolean,
} as Record<keyof PatternNode, Rule>;

export function isGroup(step: Node | Group): step is Group {
  return 'steps' in step;
}

/** A group and those around it, from the inside out. */
function groupsAround(group: Group): Group[] {
  return group.outer ? [group, ...groupsAround(group.outer)] : [group];
}

/** Whether `outer` matches only if `group` does. */
export function isNeededIn(group: Group, outer: Group): boolean {
  return group === outer || (group.kind === 'present' && group.outer !== undefined && isNeededIn(group.outer, outer));
}

export function finishedPlan(nodes: readonly Node[], whole: Group, sharesWords: boolean): Plan {
  const isIn = (node: Node, kinds: readonly Group['kind'][]): boolean =>
    groupsAround(node.group).some(({ kind }) => kinds.includes(kind));
  const kept = nodes.filter((node) => !isIn(node, ['absent', 'present']));
  const names = [...new Set(kept.flatMap(({ name }) => name ?? []))];
  const needsOf = (node: Node): number[] =>
    nodes
      .filter(({ links, group }) => links[0]?.other === node && isNeededIn(group, node.group))
      .map(({ index }) => index);
  return {
    nodes,
    whole,
    sharesWords,
    names,
    reported: names.map((name) => kept.filter((node) => node.name === name)),
    mayRepeat: kept.some(({ name }) => name === undefined) || nodes.some((node) => isIn(node, ['either'])),
    needs: nodes.map(needsOf),
    isRequired: nodes.map(({ group }) => isNeededIn(group, whole)),
  };
}

export function planOf(pattern: Pattern): Plan {
  checkArgument('pattern', pattern, {
    expected: `an object with 1 to ${MAX_NODES} named nodes, or a Semgrex string`,
    accepts: (value) => isRecord(value) && Object.keys(value).length > 0 && Object.keys(value).length <= MAX_NODES,
  });
  const whole: Group = { kind: 'required', steps: [] };
  const nodes: Node[] = [];
  for (const [name, given] of Object.entries(pattern)) {
    const place = `pattern.${excerpt(name)}`;
    checkNode(name, given, nodes.length === 0);
    const links = linksOf(given, nodes, place);
    const outer = nodes.length === 0 ? whole : innermostGroup(links, place);
    const kind = given.absent ? 'absent' : given.optional ? 'optional' : undefined;
    const group: Group = kind ? { kind, outer, steps: [] } : outer;
    const test = compileWordTest(given, place);
    const node: Node = { name, index: nodes.length, test: ({ words }, id) => test(words[id - 1]), links, group };
    if (kind) addStep(outer, group);
    addStep(group, node);
    nodes.push(node);
  }
  return finishedPlan(nodes, whole, false);
}

function refusal(place: string, reason: string): FeatherparseError {
  return new FeatherparseError('INVALID_ARGUMENT', `${place} ${reason}`);
}

function checkNode(name: string, node: PatternNode, isFirst: boolean): void {
  const place = `pattern.${excerpt(name)}`;
  if (/^\d+$/.test(name)) throw refusal(place, 'has a number for a name, so its object would not keep it in order');
  checkArgument(place, node, isObject);
  checkOptions(node, NODE_RULES, `${place}.`);
  if (node.edge !== undefined && [node.enhancedChildOf ?? [], node.enhancedParentOf ?? []].flat().length === 0) {
    throw refusal(`${place}.edge`, 'needs enhancedChildOf or enhancedParentOf; deprel tests the basic arc');
  }
  if (node.optional && node.absent) throw refusal(place, 'cannot be both optional and absent');
  if (isFirst && (node.optional || node.absent)) throw refusal(place, 'is the first node, which every match must have');
}

function linksOf(node: PatternNode, earlier: readonly Node[], place: string): Link[] {
  const acceptsLabel = compileLabelTest(node, place);
  return RELATIONS.flatMap((relation) =>
    [node[relation] ?? []].flat().map((name) => {
      const other = earlier.find((each) => each.name === name);
      if (other) return { relation, other, acceptsLabel };
      const known = earlier.map((each) => excerpt(each.name ?? '')).join(', ') || 'none';
      throw refusal(`${place}.${relation}`, `names ${quote(name)}, which is not an earlier node (those are: ${known})`);
    }),
  );
}

function innermostGroup(links: readonly Link[], place: string): Group {
  if (links.length === 0) throw refusal(place, `needs a relation to an earlier node: ${RELATIONS.join(', ')}`);
  const groups = links.map(({ other }) => other.group);
  const innermost = groups.find((group) => groups.every((other) => groupsAround(group).includes(other)));
  if (innermost) return innermost;
  throw refusal(place, 'refers to separate optional or absent nodes, which may not match together');
}

function addStep({ steps }: Group, step: Node | Group): void {
  const isOptional = (each: Node | Group): boolean => isGroup(each) && each.kind === 'optional';
  steps.splice(isOptional(step) ? steps.length : steps.findLastIndex((each) => !isOptional(each)) + 1, 0, step);
}
