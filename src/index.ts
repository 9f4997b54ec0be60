// The whole public API.

export type { DocumentJson, EmptyNode, Feats, MultiwordToken, SentenceJson, WordJson } from './core/batch/json.js';
export type { Document } from './core/document/document.js';
export type { Phrase } from './core/document/phrase.js';
export type { Sentence } from './core/document/sentence.js';
export type { Word } from './core/document/word.js';
export { type ErrorCode, FeatherparseError } from './core/errors.js';
export { documentFromConllu, documentFromJson } from './core/formats/documents.js';
export type { GivenToken } from './core/formats/given-tokens.js';
export type { ModelInfo } from './core/model/info.js';
export type { ParseOptions } from './core/parser/texts.js';
export { compilePattern, type Matcher } from './core/patterns/matcher.js';
export type { Match, NumberTest, Pattern, PatternNode, TextTest } from './core/patterns/pattern.js';
export { type DrawOptions, draw } from './core/render/draw.js';
export { type Comparison, compare } from './evaluation/compare.js';
export { type EvaluateOptions, evaluate } from './evaluation/evaluate.js';
export type { Metric, Score, Scores } from './evaluation/scores.js';
export type { CompareOptions } from './evaluation/significance.js';
export type { Cost } from './measure/energy.js';
export { type LoadOptions, load, type ParseAsyncOptions, type Parser, type StreamOptions } from './node/parser.js';
export type { ParseAllOptions, Parsed } from './node/threads/items.js';
export type { TrainOptions, TrainProgress } from './training/options.js';
export { type TrainResult, train } from './training/train.js';
