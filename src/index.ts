// The whole public API.
export type { Document } from './document/document.js';
export type { DocumentJson, EmptyNode, Features, MultiwordToken, SentenceJson, WordJson } from './document/json.js';
export type { Sentence } from './document/sentence.js';
export type { Word } from './document/word.js';
export { type ErrorCode, FeatherparseError } from './errors.js';
export { type Comparison, compare } from './evaluation/compare.js';
export { type EvaluateOptions, evaluate } from './evaluation/evaluate.js';
export type { Metric, Score, Scores } from './evaluation/scores.js';
export type { CompareOptions } from './evaluation/significance.js';
export type { GivenToken } from './formats/given-tokens.js';
export type { ModelInfo } from './model/info.js';
export { type LoadOptions, load, type ParseOptions, type Parser } from './pipeline/parser.js';
export type { TrainOptions, TrainProgress } from './training/options.js';
export { type TrainResult, train } from './training/train.js';
