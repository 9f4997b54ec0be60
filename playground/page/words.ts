// Numbers and fields, as people read them.
import type { WordJson } from '../../src/core/document/json.js';

export const digits = (number: number): string => number.toLocaleString('en');

export const counted = (number: number, one: string, many = `${one}s`): string =>
  `${digits(number)} ${number === 1 ? one : many}`;

export const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

export function duration(milliseconds: number): string {
  return milliseconds < 1000 ? `${Math.max(1, Math.round(milliseconds))} ms` : `${(milliseconds / 1000).toFixed(1)} s`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function featuresOf({ feats, rawFeats }: WordJson): string[] {
  return (
    rawFeats?.split('|') ?? Object.entries(feats).map(([name, value]) => (value === null ? name : `${name}=${value}`))
  );
}
