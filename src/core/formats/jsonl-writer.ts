import { type Batch, Column } from '../batch/batch.js';
import {
  emptyNodeOf,
  formOf,
  headOf,
  miscOf,
  optionalColumnsOf,
  REPLACEMENT_CHARACTER,
  tagsOf,
  thousandths,
  tokenFormOf,
} from '../batch/fields.js';
import { hasBytesAt, isMissing, type Line, type MultiwordLine, type OtherLines, otherLines } from '../batch/lines.js';
import { SentenceText } from '../batch/sentence-text.js';
import { documentCount } from '../document/document.js';
import { FragmentCache } from './fragment-cache.js';
import { type Fragment, fragment, JsonBytes, viewOf } from './json-bytes.js';

const [COMMA, OPEN_LIST, CLOSE_LIST, CLOSE_OBJECT, LF] = Buffer.from(',[]}\n');
const REPLACEMENT_BYTES = Buffer.from(REPLACEMENT_CHARACTER);

const NULL = fragment('null');
const TEXT = fragment('{"text":');
const SENTENCES = fragment(',"sentences":');
const START = fragment(',"start":');
const END = fragment(',"end":');
const FIRST_ID = fragment(',"words":[{"id":');
const NEXT_ID = fragment('},{"id":');
const FORM = fragment(',"form":');
const LEMMA = fragment(',"lemma":');
const DEPREL = fragment(',"deprel":');
const DEPS = fragment(',"deps":');
const MISC = fragment(',"misc":');
const COMMENTS = fragment(',"comments":');
const MULTIWORD_TOKENS = fragment(',"multiwordTokens":');
const FIRST = fragment('{"first":');
const LAST = fragment(',"last":');

/** From the UPOS, XPOS and FEATS columns to everything between the lemma and the head's value. */
let tagCache: FragmentCache | undefined;
const deprelsByLabels = new WeakMap<readonly string[], readonly Fragment[]>();
const confidenceFragments = new Array<Fragment | undefined>(1001).fill(undefined);

/** A line for each document: the same bytes as `JSON.stringify` gives for its view, with no object for a word. */
export function writeJsonl(batch: Batch): Buffer {
  const writer = new Writer(batch);
  for (let document = 0; document < documentCount(batch); document++) writer.writeDocument(document);
  return writer.out.result();
}

/** For each document, the JSON value of its `sentences` alone. */
export function writeSentencesJson(batch: Batch): Buffer[] {
  const writer = new Writer(batch);
  const ends = Array.from({ length: documentCount(batch) }, (_, document) => {
    writer.open(document);
    writer.writeSentences(document);
    return writer.out.size;
  });
  const bytes = writer.out.result();
  return ends.map((end, i) => bytes.subarray(i === 0 ? 0 : ends[i - 1], end));
}

class Writer {
  readonly out: JsonBytes;
  private readonly view: DataView;
  private readonly tags: FragmentCache;
  /** For each label, its field and the name of the next. */
  private readonly deprels: readonly Fragment[];
  private readonly sentenceText: SentenceText;
  /** The open document's text, if it is raw text. */
  private rawText = '';
  /** The open sentence's other lines, and its words' starts and ends. */
  private lines: OtherLines = { comments: [], multiwordTokens: [], emptyNodes: [] };
  private readonly spans: number[];

  constructor(private readonly batch: Batch) {
    const { bytes, words, arcs } = batch;
    this.out = new JsonBytes(2 * bytes.length + 128 * words.length);
    this.view = viewOf(bytes);
    tagCache ??= new FragmentCache();
    this.tags = tagCache;
    this.deprels = arcs ? deprelsFor(arcs.labelNames) : [];
    this.sentenceText = new SentenceText(batch);
    this.spans = this.sentenceText.spans;
  }

  open(document: number): void {
    if (this.batch.source) {
      this.rawText = this.batch.source.texts[document];
    } else {
      this.lines = otherLines(this.batch, document);
      this.sentenceText.read(document, this.lines);
    }
  }

  writeDocument(document: number): void {
    const { out } = this;
    this.open(document);
    this.writeText(0, this.rawText.length);
    out.fragment(SENTENCES);
    this.writeSentences(document);
    out.byte(CLOSE_OBJECT);
    out.byte(LF);
  }

  writeSentences(document: number): void {
    const { out, batch } = this;
    const { source, sentenceStarts } = batch;
    out.byte(OPEN_LIST);
    if (source) {
      const first = source.sentenceStarts[document];
      for (let sentence = first; sentence < source.sentenceStarts[document + 1]; sentence++) {
        if (sentence > first) out.byte(COMMA);
        this.lines = otherLines(batch, sentence);
        const from = 2 * sentenceStarts[sentence];
        for (let at = from; at < 2 * sentenceStarts[sentence + 1]; at++) this.spans[at - from] = source.spans[at];
        this.writeSentence(sentence);
      }
    } else {
      this.writeSentence(document);
    }
    out.byte(CLOSE_LIST);
  }

  /** Part of a raw text. A CoNLL-U document is one sentence, so there any text is the whole. */
  private writeText(start: number, end: number): void {
    const { out, sentenceText } = this;
    const { bytes } = sentenceText;
    out.fragment(TEXT);
    if (this.batch.source) out.json(JSON.stringify(this.rawText.slice(start, end)));
    else out.string(bytes === this.batch.bytes ? this.view : viewOf(bytes), sentenceText.start, sentenceText.end);
  }

  private writeSentence(sentence: number): void {
    const { out, batch, spans } = this;
    const { comments, multiwordTokens, emptyNodes } = this.lines;
    const first = batch.sentenceStarts[sentence];
    const length = batch.sentenceStarts[sentence + 1] - first;
    this.writeText(spans[0], spans[2 * length - 1]);
    this.writeSpan(START, 1, length);
    for (let id = 1; id <= length; id++) this.writeWord(sentence, first + id - 1, id, length);
    out.byte(CLOSE_OBJECT);
    out.byte(CLOSE_LIST);

    if (comments.length > 0 && !batch.source) {
      out.fragment(COMMENTS);
      for (let i = 0; i < comments.length; i += 2) {
        out.byte(i === 0 ? OPEN_LIST : COMMA);
        out.string(this.view, comments[i], comments[i + 1]);
      }
      out.byte(CLOSE_LIST);
    }
    if (multiwordTokens.length > 0) {
      out.fragment(MULTIWORD_TOKENS);
      for (let i = 0; i < multiwordTokens.length; i++) {
        out.byte(i === 0 ? OPEN_LIST : COMMA);
        this.writeMultiwordToken(multiwordTokens[i], first);
      }
      out.byte(CLOSE_LIST);
    }
    if (emptyNodes.length > 0) {
      out.json(`,"emptyNodes":${JSON.stringify(emptyNodes.map((line) => emptyNodeOf(batch, line)))}`);
    }
    out.byte(CLOSE_OBJECT);
  }

  /** Leaves the word's object open. */
  private writeWord(sentence: number, word: number, id: number, sentenceLength: number): void {
    const { out, batch } = this;
    const line = batch.words[word];
    out.fragment(id === 1 ? FIRST_ID : NEXT_ID);
    out.number(id);
    if (!this.writeFormUnlessReplaced(line)) out.json(JSON.stringify(formOf(batch, sentence, word, this.rawText)));
    out.fragment(LEMMA);
    this.writeColumn(line, Column.lemma);
    out.fragment(this.tagsFragment(line));

    const head = headOf(batch, word, sentenceLength);
    if (head === null) out.fragment(NULL);
    else out.number(head);
    if (batch.arcs) {
      const { labels, confidences } = batch.arcs;
      this.writeSpan(this.deprels[labels[word]], id, id);
      if (confidences) out.fragment(confidenceFragment(thousandths(confidences[word])));
    } else {
      out.fragment(DEPREL);
      this.writeColumn(line, Column.deprel);
      this.writeSpan(START, id, id);
    }
    if (!isMissing(batch, line, Column.deps)) {
      out.fragment(DEPS);
      this.writeColumn(line, Column.deps);
    }
    if (!isMissing(batch, line, Column.misc)) this.writeMisc(line);
  }

  private writeMultiwordToken({ line, firstWord, endWord }: MultiwordLine, sentenceStart: number): void {
    const { out, batch, spans } = this;
    const first = firstWord - sentenceStart + 1;
    const last = endWord - sentenceStart;
    out.fragment(FIRST);
    out.number(first);
    out.fragment(LAST);
    out.number(last);
    if (!this.writeFormUnlessReplaced(line)) {
      out.json(JSON.stringify(tokenFormOf(batch, line, this.rawText, spans[2 * first - 2], spans[2 * last - 1])));
    }
    this.writeSpan(START, first, last);
    let column: number = Column.lemma;
    while (column < Column.misc && isMissing(batch, line, column as Column)) column++;
    if (column < Column.misc) out.json(`,${JSON.stringify(optionalColumnsOf(batch, line)).slice(1, -1)}`);
    else if (!isMissing(batch, line, Column.misc)) this.writeMisc(line);
    out.byte(CLOSE_OBJECT);
  }

  /** Writes only the field's name, and returns false, if the form may have lost a lone surrogate of the raw text. */
  private writeFormUnlessReplaced(line: Line): boolean {
    const { out } = this;
    const { bytes, bounds, source } = this.batch;
    const start = bounds[line + Column.form] + 1;
    const end = bounds[line + Column.form + 1];
    out.fragment(FORM);
    const { size } = out;
    if (!out.string(this.view, start, end) || !source) return true;
    for (let at = start; at < end; at++) {
      if (bytes[at] === REPLACEMENT_BYTES[0] && hasBytesAt(bytes, at, REPLACEMENT_BYTES)) {
        out.size = size;
        return false;
      }
    }
    return true;
  }

  private writeSpan(upToStart: Fragment, firstId: number, lastId: number): void {
    const { out, spans } = this;
    out.fragment(upToStart);
    out.number(spans[2 * firstId - 2]);
    out.fragment(END);
    out.number(spans[2 * lastId - 1]);
  }

  private writeColumn(line: Line, column: Column): void {
    const { out, batch } = this;
    if (isMissing(batch, line, column)) out.fragment(NULL);
    else out.string(this.view, batch.bounds[line + column] + 1, batch.bounds[line + column + 1]);
  }

  private writeMisc(line: Line): void {
    const { out, batch } = this;
    if (batch.source) {
      const misc = miscOf(batch, line);
      if (misc !== undefined) out.json(`,"misc":${JSON.stringify(misc)}`);
    } else {
      const start = batch.bounds[line + Column.misc] + 1;
      const end = batch.bounds[line + Column.misc + 1];
      out.fragment(MISC);
      // The last line of a batch lacks the bytes after it that a block copy reads.
      if (end + 3 <= batch.bytes.length) out.string(this.view, start, end);
      else out.json(JSON.stringify(miscOf(batch, line)));
    }
  }

  private tagsFragment(line: Line): Fragment {
    const { batch, tags } = this;
    return (
      tags.find(this.view, batch.bounds[line + Column.upos] + 1, batch.bounds[line + Column.head]) ??
      tags.keep(fragment(`,${JSON.stringify(tagsOf(batch, line)).slice(1, -1)},"head":`))
    );
  }
}

function confidenceFragment(thousandths: number): Fragment {
  confidenceFragments[thousandths] ??= fragment(`,"confidence":${JSON.stringify(thousandths / 1000)}`);
  return confidenceFragments[thousandths];
}

function deprelsFor(labelNames: readonly string[]): readonly Fragment[] {
  let deprels = deprelsByLabels.get(labelNames);
  if (!deprels) {
    deprels = labelNames.map((name) => fragment(`,"deprel":${JSON.stringify(name === '_' ? null : name)},"start":`));
    deprelsByLabels.set(labelNames, deprels);
  }
  return deprels;
}
