// Draws the README's plot of LAS against speed, with a panel for each task in peers.json.
// A parser whose `las` is null does not write UD, so only its speed is marked.
// usage: node bench/plot-peers.mjs [SVG_FILE]
import { readFileSync, writeFileSync } from 'node:fs';

const tasks = JSON.parse(readFileSync(new URL('peers.json', import.meta.url), 'utf8'));
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [420, 270, 52, 404, 36, 222];

// The image has its own background, so it is readable where a page's theme is not the system's.
const STYLE = `
text { font: 12px Helvetica, Arial, sans-serif; fill: #59636e }
.page { fill: #fff } .grid { stroke: #d1d9e0 } .mark { stroke: #818b98; stroke-dasharray: 4 3 }
.title { font-size: 14px; font-weight: bold } .title, .peer * { fill: #1f2328 } .ours * { fill: #0969da }
@media (prefers-color-scheme: dark) {
  text { fill: #9198a1 } .page { fill: #0d1117 } .grid { stroke: #30363d }
  .title, .peer * { fill: #f0f6fc } .ours * { fill: #58a6ff }
}`;

const all = tasks.flatMap(({ parsers }) => parsers);
const scores = all.flatMap(({ las }) => las ?? []);
const decades = all.map(({ wordsPerSecond }) => Math.log10(wordsPerSecond));
const lasRange = [5 * Math.floor((Math.min(...scores) - 1) / 5), 5 * Math.ceil((Math.max(...scores) + 1) / 5)];
const decadeRange = [Math.floor(Math.min(...decades)), Math.max(...decades) + 0.3];

const scale = (value, [low, high], from, to) => Math.round(from + ((value - low) / (high - low)) * (to - from));
const xOf = (speed) => scale(Math.log10(speed), decadeRange, LEFT, RIGHT);
const yOf = (las) => scale(las, lasRange, BOTTOM, TOP);
const ticks = ([low, high], step) => Array.from({ length: (high - low) / step + 1 }, (_, i) => low + i * step);
const count = (number) => number.toLocaleString('en');

const line = (kind, x1, y1, x2, y2) => `<line class="${kind}" x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}"/>`;
const text = (x, y, anchor, words) => `<text x="${x}" y="${y}" text-anchor="${anchor}">${words}</text>`;

function point({ name, las, wordsPerSecond }) {
  const [x, y] = [xOf(wordsPerSecond), yOf(las ?? lasRange[0] + 1.7)];
  const [anchor, labelX] = x > RIGHT - 130 ? ['end', x - 9] : ['start', x + 9];
  return [
    `<g class="${name.startsWith('featherparse') ? 'ours' : 'peer'}">`,
    las === null ? line('mark', x, y - 12, x, BOTTOM) : `<circle cx="${x}" cy="${y}" r="5"/>`,
    text(labelX, y - 3, anchor, name),
    text(labelX, y + 11, anchor, `${las === null ? 'not UD' : `${las.toFixed(1)} LAS`}, ${count(wordsPerSecond)}/s`),
    '</g>',
  ].join('');
}

function panel({ title, parsers }, index) {
  return [
    `<g transform="translate(${index * WIDTH})">`,
    `<text class="title" x="${LEFT}" y="22">${title}</text>`,
    ...ticks(lasRange, 5).map(
      (las) => line('grid', LEFT, yOf(las), RIGHT, yOf(las)) + text(LEFT - 6, yOf(las) + 4, 'end', las),
    ),
    ...ticks(decadeRange, 1).map((decade) => text(xOf(10 ** decade), BOTTOM + 17, 'middle', count(10 ** decade))),
    text((LEFT + RIGHT) / 2, BOTTOM + 37, 'middle', 'Words a second on one core (log scale)'),
    `<g transform="rotate(-90)">${text(-(TOP + BOTTOM) / 2, 20, 'middle', 'LAS')}</g>`,
    ...parsers.map(point),
    '</g>',
  ].join('\n');
}

const width = tasks.length * WIDTH;
writeFileSync(
  process.argv[2] ?? new URL('../docs/images/peers.svg', import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${HEIGHT}" viewBox="0 0 ${width} ${HEIGHT}" role="img">
<title>LAS against speed, for featherparse and its peers</title>
<style>${STYLE}</style>
<rect class="page" width="${width}" height="${HEIGHT}" rx="6"/>
${tasks.map(panel).join('\n')}
</svg>
`,
);
