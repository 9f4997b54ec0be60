// The whole public API.

export type { Position, Source } from './core/batch/source.js';
export type { Document } from './core/document/document.js';
export type { Edge } from './core/document/edges.js';
export type { DocumentJson, EmptyNode, Feats, MultiwordToken, SentenceJson, WordJson } from './core/document/json.js';
export type { Phrase } from './core/document/phrase.js';
export type { Sentence } from './core/document/sentence.js';
export type { Word } from './core/document/word.js';
export { type ErrorCode, FeatherparseError } from './core/errors.js';
export { documentFromConllu, documentFromJson } from './core/formats/documents.js';
export type { GivenToken } from './core/formats/given-tokens.js';
export type { ModelInfo } from './core/model/info.js';
export type { LemmaOverride } from './core/parser/engine-options.js';
export type { ParseAllOptions, Parsed } from './core/parser/items.js';
export type { ParseAsyncOptions } from './core/parser/parser.js';
export type { ParseOptions } from './core/parser/texts.js';
export { compilePattern, type Matcher } from './core/patterns/matcher.js';
export type { Match, NumberTest, Pattern, PatternNode, TextTest } from './core/patterns/pattern.js';
export type { DrawOptions } from './core/render/draw.js';
export type { Comparison } from './evaluation/compare.js';
export type { EvaluateOptions } from './evaluation/evaluate.js';
export type { Metric, Score, Scores } from './evaluation/scores.js';
export type { CompareOptions } from './evaluation/significance.js';
export type { Cost } from './measure/energy.js';
export { type LoadOptions, load, type Parser } from './node/parser.js';
export type { StreamOptions } from './node/streams/stream.js';
export type { ReadOptions } from './node/streams/trees.js';
export type { TrainOptions, TrainProgress } from './training/options.js';
export type { TrainResult } from './training/train.js';

// Their code is loaded on first use, because start-up time counts.
export const draw: typeof import('./core/render/draw.js').draw = (...args) =>
  require('./core/render/draw.js').draw(...args);
export const readDocuments: typeof import('./node/streams/trees.js').readDocuments = (...args) =>
  require('./node/streams/trees.js').readDocuments(...args);
export const train: typeof import('./training/train.js').train = (...args) =>
  require('./training/train.js').train(...args);
export const evaluate: typeof import('./evaluation/evaluate.js').evaluate = (...args) =>
  require('./evaluation/evaluate.js').evaluate(...args);
export const compare: typeof import('./evaluation/compare.js').compare = (...args) =>
  require('./evaluation/compare.js').compare(...args);
