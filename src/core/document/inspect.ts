/** The method that Node's `util.inspect` calls. */
export const INSPECT: unique symbol = Symbol.for('nodejs.util.inspect.custom');

export type InspectCall = [depth: number | null, options: object, inspect: (value: unknown, options: object) => string];

/** Prints a view as Node would if its getters were plain fields. */
export function inspectView(name: string, fields: () => object, [depth, options, inspect]: InspectCall): string {
  if (depth !== null && depth < 0) return `[${name}]`;
  return `${name} ${inspect(fields(), { ...options, depth })}`;
}
