// The treebanks of a language, from the SOURCES.md beside them.
import { join } from 'node:path';
import { textOf } from './treebanks.mjs';

export function treebanksOf(code, folders) {
  const sections = textOf(join(folders.treebanks, code, 'SOURCES.md'))
    .split(/^## /m)
    .slice(1)
    .map((section) => {
      const field = (label) => section.match(new RegExp(`^- ${label}: (.*)`, 'm'))[1];
      return {
        name: section.match(/^\S+/)[0],
        home: field('Home'),
        licence: field('Licence'),
        contributors: field('Contributors'),
      };
    });
  // A treebank is listed once for each release that was used.
  return sections.filter(({ name }, i) => sections.findIndex((other) => other.name === name) === i);
}
