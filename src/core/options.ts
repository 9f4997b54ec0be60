import { excerpt, FeatherparseError, printable } from './errors.js';

/** A test of one value, with words for what it accepts. */
export interface Rule {
  readonly expected: string;
  readonly accepts: (value: unknown) => boolean;
}

export const isBoolean: Rule = { expected: 'true or false', accepts: (value) => typeof value === 'boolean' };
export const isFunction: Rule = { expected: 'a function', accepts: (value) => typeof value === 'function' };
export const isString: Rule = { expected: 'a string', accepts: (value) => typeof value === 'string' };
export const isName: Rule = {
  expected: 'a string that is not empty',
  accepts: (value) => typeof value === 'string' && value !== '',
};
export const isSignal: Rule = { expected: 'an AbortSignal', accepts: (value) => value instanceof AbortSignal };

export function oneOf(values: readonly string[]): Rule {
  return { expected: values.join(' or '), accepts: (value) => values.includes(value as string) };
}

export function wholeNumber(least: number, most: number): Rule {
  return {
    expected: `a whole number from ${least} to ${most}`,
    accepts: (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
  };
}

export function numberBetween(least: number, most: number): Rule {
  return {
    expected: `a number from ${least} to ${most}`,
    accepts: (value) => typeof value === 'number' && value >= least && value <= most,
  };
}

export function listOf(rule: Rule): Rule {
  return {
    expected: `a list of one or more items, each ${rule.expected}`,
    accepts: (value) => Array.isArray(value) && value.length > 0 && value.every(rule.accepts),
  };
}

export function either(first: Rule, second: Rule): Rule {
  return {
    expected: `${first.expected} or ${second.expected}`,
    accepts: (value) => first.accepts(value) || second.accepts(value),
  };
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A value in a few words that are safe to print, however large it is. */
export function describeValue(value: unknown, depth = 1): string {
  if (typeof value === 'string')
    return `'${printable(value.slice(0, 40).toWellFormed())}${value.length > 40 ? '…' : ''}'`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return printable(String(value));
  const kind: unknown = value.constructor?.name ?? 'Object';
  if (depth === 0 || (kind !== 'Array' && kind !== 'Object')) return `[${printable(String(kind))}]`;
  const entries = Array.isArray(value) ? [...value.slice(0, 6).entries()] : Object.entries(value).slice(0, 6);
  const items = entries.map(([key, each], i) => {
    if (i === 5) return '…';
    return (typeof key === 'string' ? `${describeValue(key)}: ` : '') + describeValue(each, depth - 1);
  });
  return Array.isArray(value) ? `[${items.join(', ')}]` : `{${items.join(', ')}}`;
}

export function checkArgument(name: string, value: unknown, rule: Rule): void {
  if (rule.accepts(value)) return;
  throw new FeatherparseError('INVALID_ARGUMENT', `${name} must be ${rule.expected}, not ${describeValue(value)}`);
}

/** Refuses unknown options and bad values. An option that is `undefined` counts as absent. `prefix` goes before names. */
export function checkOptions<T extends object>(options: T, rules: Record<keyof T, Rule>, prefix = ''): void {
  checkArgument('options', options, { expected: 'an object', accepts: isRecord });
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(', ');
      throw new FeatherparseError(
        'INVALID_ARGUMENT',
        `unknown option '${prefix + excerpt(name)}'; the options are ${known}`,
      );
    }
    if (value !== undefined) checkArgument(prefix + name, value, rules[name as keyof T]);
  }
}
