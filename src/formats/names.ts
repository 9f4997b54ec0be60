export const INPUT_FORMATS = ['text', 'lines', 'tokens', 'conllu', 'jsonl'] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

export const OUTPUT_FORMATS = ['conllu', 'jsonl'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];
