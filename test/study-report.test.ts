import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, describe, expect, test } from 'vitest';
import { chromiumPath, launchChromium } from '../scripts/chromium.mjs';
import { lighterGrid, paretoGrid, precomputeGrid, type StudyName } from '../src/study/grids.js';
import { reportOf } from '../src/study/report/compose.js';
import { formatCsv } from '../src/study/results/csv.js';
import { ResultsFolder, readResults } from '../src/study/results/folder.js';
import type { Cell, Results, Variant } from '../src/study/results/schema.js';
import { scratchFolder } from './support/cli.js';

interface Invented {
  name: string;
  trainWords?: number;
  grid: Variant[];
  figures: (variant: Variant) => Partial<Cell>;
}

function invent(study: StudyName, treebanks: Invented[]): Results {
  const timing = { date: '2018-10-21T00:00:00.000Z', featherparse: '0.1.0', runSeconds: 0.1, pinned: true };
  const plain = { model: 'm', parameters: 1, las: 80, devLas: 80, tableBytes: 0, loadSeconds: 0.01 };
  const speed = { wordsPerSecond: 1000, wordsPerSecondSpread: 10, wordsPerSecondRuns: [1000] };
  const timeShares = { features: 0.2, hidden: 0.7, output: 0.1 };
  return {
    version: 1,
    study,
    machine: { cpu: 'Abacus', cores: 1, kernel: 'scalar', platform: 'linux', arch: 'x64', node: '20.0.0' },
    settings: { seed: 1, epochs: null },
    treebanks: treebanks.map(({ name, trainWords = 50_000 }) => {
      return { name, trainWords, testWords: 100_000, trainHash: 'a', testHash: 'b', timing };
    }),
    failures: [],
    cells: treebanks.flatMap(({ name, grid, figures }) =>
      grid.map((variant) => ({ treebank: name, ...variant, ...plain, ...speed, timeShares, ...figures(variant) })),
    ),
  };
}

function losing(las: number, loss: number, p: number): Invented['figures'] {
  return ({ features }) => (features === 'standard' ? { las } : { las: las - loss, p, wordsPerSecond: 1500 });
}

const lighter = invent('lighter', [
  { name: 'all tables', grid: lighterGrid(), figures: losing(60, 1, 0.2) },
  { name: 'table 2', grid: lighterGrid([2]), figures: losing(90, 3, 0.01) },
  { name: 'tiny', trainWords: 500, grid: lighterGrid(), figures: losing(20, -10, 0.01) },
]);

function precompute(tableSpeeds: Record<string, number>, name = 'A'): Results {
  const figures = ({ features, embeddingScale, float, precompute: words }: Variant): Partial<Cell> => ({
    las: features === 'no-gd-d' ? 70 : 80 - (1 - embeddingScale),
    wordsPerSecond:
      (features === 'standard' ? 1000 : features === 'no-gd' ? 1250 : 3000) *
      (float ? 1 : 2 * (tableSpeeds[words] ?? 1)),
    tableBytes: { none: 0, 1000: 1e6, 10000: 5e6, all: 5e6 }[words],
  });
  return invent('precompute', [{ name, grid: precomputeGrid(), figures }]);
}

/** As in the 2021 paper: labelling is quicker and worse than biaffine, and pointer slower and no better. */
function paretoFigures(extra: Partial<Cell> = {}, shift = 0): Invented['figures'] {
  return ({ parser, layers = 0, nodes = 0 }) => {
    const size = Math.log2((layers * nodes) / (parser === 'transition' ? 128 : 800));
    const [las, speed, seconds] = {
      biaffine: [85, 8000, 900],
      labelling: [80, 12_000, 1100],
      pointer: [84.5, 4000, 1500],
      transition: [76, 600_000, 60],
    }[parser];
    const [wordsPerSecond, trainSeconds] = [Math.round(speed / 2 ** size), seconds * 2 ** size];
    return {
      ...{ las: las + size + shift, devLas: las + size + shift + 0.5, parameters: 1e6 + 3000 * layers * nodes },
      ...{ wordsPerSecond, devWordsPerSecond: wordsPerSecond, devWordsPerSecondSpread: 1 },
      ...{ joules: 10 * trainSeconds, energySource: 'estimated', trainSeconds, trainCpuSeconds: trainSeconds },
      ...{ epochs: 30, resumes: 0, trainedOn: 'Abacus', ...extra },
    };
  };
}

function pareto(...treebanks: Partial<Invented>[]): Results {
  const whole = treebanks.map((own) => ({ name: 'A', grid: paretoGrid(), figures: paretoFigures(), ...own }));
  return { ...invent('pareto', whole), settings: { seed: 1, epochs: null, watts: 10 } };
}

describe('the Pareto report', () => {
  test('names the parsers on and off the front, and the models to choose', () => {
    const { headline, findings } = reportOf(pareto({})).answer;
    expect(headline).toBe(
      'The transition parser is the fastest and biaffine the most accurate; pointer is off the speed front.',
    );
    expect(findings.map(({ figure }) => figure)).toEqual([
      'biaffine 3 × 1000',
      'biaffine 2 × 800',
      'transition 64',
      'transition 64',
      'labelling and biaffine',
    ]);
  });

  test('chooses on dev, and says when test disagrees', () => {
    const figures = (variant: Variant) => paretoFigures(variant.parser === 'pointer' ? { las: 99 } : {})(variant);
    const { headline, basis } = reportOf(pareto({ figures })).answer;
    expect(headline).toContain('pointer is off');
    expect(basis).toContain('other parsers: transition, labelling, biaffine and pointer');
  });

  test("marks the overall front, and each parser's own", () => {
    const figures = (variant: Variant) => paretoFigures(variant.nodes === 600 ? { devLas: 1 } : {})(variant);
    const grid = paretoGrid({ parsers: ['biaffine', 'pointer'], layers: [2], nodes: [400, 600] });
    const [dev] = reportOf(pareto({ grid, figures })).sections[0].charts ?? [];
    expect(dev).toMatchObject({ points: ['overall', undefined, 'own', undefined].map((front) => ({ front })) });
  });

  test('averages the models that all treebanks have, and shows each treebank alone', () => {
    const grid = paretoGrid({ parsers: ['biaffine'], layers: [2], nodes: [400] });
    const { answer, sections } = reportOf(pareto({}, { name: 'B', grid, figures: paretoFigures({}, -10) }));
    const rows = (heading: string) => sections.find((section) => section.heading === heading)?.table?.rows;
    expect(answer.basis).toContain('Means over 2 treebanks, of the 1 model that all have');
    expect(rows('All models')?.map((row) => [row[2].text, row[5].text])).toEqual([['80.50', '80.00']]);
    expect([rows('A alone')?.length, rows('B alone')?.length]).toEqual([27, 1]);
  });

  test('lets the fullest treebank answer when they share no model', () => {
    const [few, many] = [paretoGrid({ parsers: ['transition'] }), paretoGrid({ parsers: ['pointer'] })];
    const { answer, sections } = reportOf(pareto({ grid: few }, { name: 'B', grid: many }));
    expect(answer.basis).toMatch(/^On B,/);
    expect(sections.map(({ heading }) => heading)).toContain('A alone');
  });

  test.each(['estimated', 'rapl'] as const)('says "estimated" wherever energy is, and only if it is: %s', (source) => {
    const figures = paretoFigures({ energySource: source });
    const { answer, sections } = reportOf(pareto({ figures }, { name: 'B', figures }));
    const texts = sections.flatMap(({ heading, charts = [], table }) => [
      heading,
      ...charts.flatMap((chart) => [chart.xLabel, 'yLabel' in chart ? chart.yLabel : '']),
      ...(table?.columns ?? []),
    ]);
    const onEnergy = [...texts, ...answer.findings.map(({ detail }) => detail)].filter((text) =>
      /energy|J\b/.test(text),
    );
    expect(onEnergy).toHaveLength(15);
    expect(onEnergy.filter((text) => text.includes('estimated') !== (source === 'estimated'))).toEqual([]);
  });
});

describe('the lighter report', () => {
  const { answer, sections } = reportOf(lighter);

  test('answers from the large treebanks that have both cells of a pair', () => {
    expect(answer.headline).toBe('Dropping the grand-daughter features costs 2.00 LAS and makes parsing 50% faster.');
    expect(answer.findings.map(({ figure, detail }) => [figure, /\d+ of \d+/.exec(detail)?.[0]])).toEqual([
      ['−2.00 LAS, +50% speed', '1 of 2'],
      ['no difference found in LAS (−1.00), +50% speed', '0 of 1'],
      ['−2.00 LAS, +50% speed', '1 of 2'],
    ]);
  });

  test('marks as the paper does, and averages a table over the treebanks that fill it', () => {
    const [second, third] = ['Table 2', 'Table 3'].map(
      (name) => sections.find(({ heading }) => heading.startsWith(name))?.table,
    );
    expect(second?.rows.map((row) => [row[1].mark, row[3].mark])).toEqual([
      [undefined, '−'],
      [undefined, '−−'],
      [undefined, '++'],
    ]);
    expect(second?.summary?.map((row) => row[1].text)).toEqual(['56.67', '75.00']);
    expect(third?.summary?.map((row) => row[1].text)).toEqual(['40.00']);
  });
});

test.each([
  [{ 1000: 3, 10000: 4.1, all: 4 }, 'gains more', 'no-gd, tables for all words'],
  [{ 1000: 3.9, 10000: 4, all: 4 }, 'gains more', 'no-gd, tables for 1,000 words'],
  [{ 1000: 0.8, 10000: 0.8, all: 0.8 }, 'gains no more', 'no-gd, no tables'],
])('the precompute answer follows the data: %o', (speeds, verdict, recommended) => {
  const { headline, findings } = reportOf(precompute(speeds)).answer;
  expect(headline).toContain(verdict);
  expect(findings[0].figure).toBe(recommended);
});

describe('a lead inside the noise is no difference found', () => {
  const lighterSays = (...all: Partial<Cell>[]): string => {
    const treebanks = all.map((own, i) => ({
      name: `T${i}`,
      grid: lighterGrid([2]),
      figures: ({ features }: Variant) => (features === 'standard' ? {} : own),
    }));
    return reportOf(invent('lighter', treebanks)).answer.headline.replace('Dropping the grand-daughter features', '');
  };
  const NEITHER = ': no difference found in LAS or in speed.';

  test.each<[Partial<Cell>[], string]>([
    [[{ las: 81, p: 0.06, wordsPerSecond: 1019 }], NEITHER],
    [[{ las: 80, p: 1 }], NEITHER],
    [[{ las: 81, p: 0.04, wordsPerSecond: 1019 }], ' gains 1.00 LAS, with no difference found in speed.'],
    [[{ las: 79, p: 0.3, wordsPerSecond: 1021 }], ' makes parsing 2% faster, with no difference found in LAS.'],
    [Array(9).fill({ las: 79, p: 0.1 }), ' costs 1.00 LAS, with no difference found in speed.'],
    [[81, 81, 81, 78].map((las) => ({ las, p: 0.0001 })), NEITHER],
  ])('in lighter: %j', (cells, headline) => expect(lighterSays(...cells)).toBe(headline));

  test('in precompute', () => {
    const results = precompute({ 1000: 1.3, 10000: 1.3, all: 1.3 });
    expect(reportOf(results).answer.headline).toContain('gains more');
    const cells = results.cells.map((cell) => ({ ...cell, wordsPerSecondSpread: 100 }));
    const { headline, findings } = reportOf({ ...results, cells }).answer;
    expect(headline).toMatch(/^There is no difference found between precomputation and fewer features/);
    expect(findings[0].detail).toContain('no difference found from');
    expect(findings[2].figure).toBe('1.25× speed, no difference found in LAS (0.00)');
  });

  test.each<[Partial<Cell>, string]>([
    [
      { p: 0.01, wordsPerSecond: 7000 },
      'The biaffine parser is both the fastest and the most accurate; pointer is off the speed front.',
    ],
    [
      { p: 0.2, wordsPerSecond: 7000 },
      'The biaffine parser is the fastest, with no difference found in LAS between biaffine and pointer; pointer is off the speed front.',
    ],
    [
      { p: 0.01, wordsPerSecond: 7990 },
      'The biaffine parser is the most accurate, with no difference found in speed between biaffine and pointer; pointer is off the speed front.',
    ],
    [
      { p: 0.2, wordsPerSecond: 7990 },
      'There is no difference found in speed between biaffine and pointer, and no difference found in LAS between biaffine and pointer.',
    ],
  ])('in pareto: %j', (pointer, headline) => {
    const grid = paretoGrid({ parsers: ['biaffine', 'pointer'], layers: [2], nodes: [400] });
    const figures = (variant: Variant) => paretoFigures(variant.parser === 'pointer' ? pointer : {})(variant);
    expect(reportOf(pareto({ grid, figures })).answer.headline).toBe(headline);
  });
});

test.each([
  ['=1+1', "'=1+1,"],
  [' @x', "' @x,"],
  ['-a,"b"', `"'-a,""b""",`],
  ['a;=1', '"a;=1",'],
])('CSV keeps the name %j as text', (treebank, start) => {
  const [, row] = formatCsv([{ ...lighter.cells[0], treebank }]).split('\n');
  expect(row.slice(0, start.length)).toBe(start);
});

test('saved results read back with fields from a later release, and the report has its licences', async () => {
  const folder = scratchFolder();
  const later = { ...lighter, added: true };
  await new ResultsFolder(folder).save(later);
  expect(await readResults(join(folder, 'results.json'))).toEqual(later);
  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toMatch(/@observablehq\/plot [\d.]+\s+Copyright/);
});

describe('in a browser', () => {
  const name = '</script><img src=x onerror="document.title=1">';
  const hostile = invent('lighter', [{ name, grid: lighterGrid(), figures: losing(80, 1, 0.01) }]);
  const failures = [{ treebank: name, code: 'INVALID_DATA', message: name }] as const;

  let launched: ReturnType<typeof launchChromium> | undefined;
  afterAll(async () => (await launched)?.close());

  test.for([
    [{ ...hostile, failures }, 2],
    [precompute({ 1000: 3, 10000: 4, all: 4 }, name), 3],
    [pareto({ name }), 6],
    [pareto({ name }, { name: 'B', grid: paretoGrid({ parsers: ['transition'], hidden: [64] }) }), 14],
  ] as const)('report %# shows its answer and plots offline', async ([results, charts], { skip }) => {
    if (!chromiumPath && !process.env.CI) {
      console.warn('Skipping a browser test, because there is no Chromium on the PATH.');
      skip();
    }
    const folder = scratchFolder();
    await new ResultsFolder(folder).save(results);
    const url = pathToFileURL(join(folder, 'report.html')).href;
    launched ??= launchChromium();
    const page = await (await launched).newPage({ offline: true, viewport: { width: 1280, height: 720 } });
    try {
      const [requests, errors]: string[][] = [[], []];
      page.on('request', (request) => requests.push(request.url()));
      page.on('pageerror', (error) => errors.push(error.message));
      await page.goto(url);
      expect({ requests, errors }).toEqual({ requests: [url], errors: [] });

      expect(await page.textContent('.headline')).toBe(reportOf(results).answer.headline);
      const { y, height } = await page.locator('.findings').boundingBox();
      expect(y + height).toBeLessThan(720);
      expect(await page.locator('.chart:has(g[aria-label=dot] > *, g[aria-label=bar] rect)').count()).toBe(charts);
      expect(await page.locator('.chart > figure').allInnerTexts()).not.toContainEqual(expect.stringContaining('NaN'));
      if (results.study === 'pareto') {
        const energy = page.locator('section', { hasText: 'Accuracy against estimated training energy' });
        const axes = await energy.locator('g[aria-label="x-axis label"]').allTextContents();
        expect(axes).toEqual([expect.stringContaining('estimated'), expect.stringContaining('estimated')]);
      }
      expect(await page.locator('img').count()).toBe(0);
      expect(await page.locator('td.name').allTextContents()).toContain(name);

      await page.setViewportSize({ width: 400, height: 720 });
      expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
    } finally {
      await page.close();
    }
  });
});
