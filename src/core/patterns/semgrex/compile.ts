// Turns the terms of a Semgrex pattern into the matcher's plan.
import { finishedPlan, type Group, isNeededIn, type Node, type NodeTest, type Plan } from '../plan.js';
import type { Clue } from './description.js';
import { type Condition, readSemgrex, type Term } from './grammar.js';
import { ANYWHERE, linksOf, type Relation } from './relations.js';

export interface SemgrexPlan extends Plan {
  /** A sentence can match only if it has a word for each. */
  readonly clues: readonly Clue[];
}

/** Of the first node, in a pattern that names none. */
const DEFAULT_NAME = 'match';

export function planOfSemgrex(source: string, isEnhanced = false): SemgrexPlan {
  const whole: Group = { kind: 'required', steps: [] };
  const nodes: Node[] = [];
  const clues: Clue[] = [];

  const addTerm = (term: Term, group: Group, other?: Node, relation: Relation = {}): Node => {
    const { links, test: testOfArc } = linksOf(relation, isEnhanced);
    const test: NodeTest = testOfArc ? (sentence, id) => testOfArc(sentence, id) && term.test(sentence, id) : term.test;
    const name = term.name?.text;
    const node: Node = {
      name,
      index: nodes.length,
      test,
      links: other ? links.map((each) => ({ relation: each, other, acceptsLabel: () => true })) : [],
      group,
      namesakes: nodes.filter((earlier) => name !== undefined && earlier.name === name),
    };
    nodes.push(node);
    group.steps.push(node);
    if (isNeededIn(group, whole)) clues.push(...term.clues);
    for (const condition of term.conditions) addCondition(condition, group, node);
    return node;
  };
  const addCondition = (condition: Condition, outer: Group, owner: Node): void => {
    if (condition.kind === 'relation') {
      const group = hasName(condition) ? outer : addGroup('present', outer);
      addTerm(condition.term, group, owner, condition.relation);
      return;
    }
    const around = hasName(condition) ? outer : addGroup('present', outer);
    const group = condition.kind === 'required' && outer.kind !== 'either' ? around : addGroup(condition.kind, around);
    for (const part of condition.parts) addCondition(part, group, owner);
  };

  const terms = readSemgrex(source);
  const [first, ...others] = terms;
  const root = addTerm(terms.some(isNamed) ? first : { ...first, name: { text: DEFAULT_NAME, at: 0 } }, whole);
  for (const term of others) addCondition({ kind: 'relation', relation: ANYWHERE, term }, whole, root);
  return { ...finishedPlan(nodes, whole, true), clues };
}

function addGroup(kind: Group['kind'], outer: Group): Group {
  const group = { kind, outer, steps: [] };
  outer.steps.push(group);
  return group;
}

function isNamed({ name, conditions }: Term): boolean {
  return name !== undefined || conditions.some(hasName);
}

function hasName(condition: Condition): boolean {
  return condition.kind === 'relation' ? isNamed(condition.term) : condition.parts.some(hasName);
}
