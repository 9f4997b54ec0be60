export const INPUT_FORMATS = [
  'text',
  'lines',
  'tokens',
  'conllu',
  'jsonl',
  'json',
  'csv',
  'tsv',
  'markdown',
  'html',
] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export const DRAWING_FORMATS = ['tree', 'svg', 'html'] as const;
export type DrawingFormat = (typeof DRAWING_FORMATS)[number];

export type TableFormat = 'csv' | 'tsv';

export const OUTPUT_FORMATS = ['conllu', 'jsonl', 'csv', 'tsv', ...DRAWING_FORMATS] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export function isDrawing(format: OutputFormat): format is DrawingFormat {
  return DRAWING_FORMATS.some((each) => each === format);
}
