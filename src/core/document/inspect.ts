import { type InspectOptions, inspect } from 'node:util';

/** Prints a view as Node would if its getters were plain fields. */
export function inspectView(name: string, fields: () => object, depth: number | null, options: InspectOptions): string {
  if (depth !== null && depth < 0) return `[${name}]`;
  return `${name} ${inspect(fields(), { ...options, depth })}`;
}
