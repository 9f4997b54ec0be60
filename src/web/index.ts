// The API of featherparse/web.
/// <reference lib="esnext.disposable" preserve="true" />
import { setUpHost } from './host.js';
import { compiledModule } from './module.js';

export type { Position, Source } from '../core/batch/source.js';
export type { Document } from '../core/document/document.js';
export type { Edge } from '../core/document/edges.js';
export type { DocumentJson, EmptyNode, Feats, MultiwordToken, SentenceJson, WordJson } from '../core/document/json.js';
export type { Phrase } from '../core/document/phrase.js';
export type { Sentence } from '../core/document/sentence.js';
export type { Word } from '../core/document/word.js';
export { type ErrorCode, FeatherparseError } from '../core/errors.js';
export { documentFromConllu, documentFromJson } from '../core/formats/documents.js';
export type { GivenToken } from '../core/formats/given-tokens.js';
export type { ModelInfo } from '../core/model/info.js';
export type { LemmaOverride } from '../core/parser/engine-options.js';
export type { ParseAllOptions, Parsed } from '../core/parser/items.js';
export type { ParseAsyncOptions } from '../core/parser/parser.js';
export type { ParseOptions } from '../core/parser/texts.js';
export { compilePattern, type Matcher } from '../core/patterns/matcher.js';
export type { Match, NumberTest, Pattern, PatternNode, TextTest } from '../core/patterns/pattern.js';
export { type DrawOptions, draw } from '../core/render/draw.js';
export { type LoadOptions, load, type Parser } from './load.js';
export { init } from './module.js';

setUpHost(compiledModule);
