export const INPUT_FORMATS = ['text', 'lines', 'tokens', 'conllu', 'jsonl'] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export const DRAWING_FORMATS = ['tree', 'svg', 'html'] as const;
export type DrawingFormat = (typeof DRAWING_FORMATS)[number];

export const OUTPUT_FORMATS = ['conllu', 'jsonl', ...DRAWING_FORMATS] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
