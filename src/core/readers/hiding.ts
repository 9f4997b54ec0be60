// Where an element that shows nothing ends. No tree is made, so this follows the end tags that HTML lets one leave out.

export const names = (list: string): ReadonlySet<string> => new Set(list.split(' '));

/** HTML elements. Any other, a custom one too, is part of its sentence. */
export const BLOCKS = names(
  'address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption figure ' +
    'footer form h1 h2 h3 h4 h5 h6 header hgroup hr html label legend li main menu nav ol option p pre section select ' +
    'summary table tbody td textarea tfoot th thead tr ul',
);
const WITHOUT_PROSE = names(
  'audio canvas datalist iframe math noframes noscript object pre script select style svg template textarea title ' +
    'video xml',
);
/** These have no content, or are hidden only until a script has run. */
const NEVER_HIDING = names('area base body br col embed head hr html img input link meta param source track wbr');
const BLOCKS_IN_PARAGRAPHS = names('button label option select textarea');

const ROW_GROUPS = 'thead tbody tfoot';
/** The start tags that end an element, unless they are in a list or table that is inside it. */
const ENDED_BY = new Map<string, ReadonlySet<string>>([
  ['p', new Set([...BLOCKS].filter((name) => !BLOCKS_IN_PARAGRAPHS.has(name)))],
  ...[
    ['li', 'li'],
    ['dt dd', 'dt dd'],
    ['td th caption colgroup', `td th tr ${ROW_GROUPS}`],
    ['tr', `tr ${ROW_GROUPS}`],
    [ROW_GROUPS, ROW_GROUPS],
  ].flatMap(([elements, enders]) => elements.split(' ').map((name) => [name, names(enders)] as const)),
]);
const NESTS = ['ul', 'ol', 'menu', 'dl', 'table'];

/** An element that shows nothing, from its start tag on. */
export class Hiding {
  /** How many of each block, and of its own kind, are open inside it. */
  private readonly inner = new Map<string, number>();

  private constructor(
    private readonly name: string,
    private readonly isByAttribute: boolean,
  ) {}

  static of(element: string, hasHidingAttribute: boolean): Hiding | undefined {
    if (WITHOUT_PROSE.has(element)) return new Hiding(element, false);
    return hasHidingAttribute && !NEVER_HIDING.has(element) ? new Hiding(element, true) : undefined;
  }

  /** Whether it goes on past a block of Markdown, in which `<title>` is likelier a word in angle brackets. */
  get spansBlocks(): boolean {
    return this.isByAttribute && BLOCKS.has(this.name) && this.name !== 'p';
  }

  /** Hears of a start tag. */
  endsBefore(element: string): boolean {
    if (ENDED_BY.get(this.name)?.has(element) && !NESTS.some((name) => this.inner.get(name))) return true;
    if (element === this.name || BLOCKS.has(element)) this.inner.set(element, (this.inner.get(element) ?? 0) + 1);
    return false;
  }

  /** Hears of an end tag, which may be its own, or that of a block around it. */
  endsAt(element: string): boolean {
    const open = this.inner.get(element);
    if (open) this.inner.set(element, open - 1);
    const isOuter = this.isByAttribute && BLOCKS.has(element) && !(element === 'p' && BLOCKS.has(this.name));
    return !open && (element === this.name || isOuter);
  }
}

/** Whether an element's attributes hide it. React streams a page's own content in hidden parts with ids like `S:0`. */
export function hides(attributes: ReadonlyMap<string, string>): boolean {
  const hidden = attributes.get('hidden');
  if (hidden !== undefined)
    return hidden.toLowerCase() !== 'until-found' && !/^S:\w+$/.test(attributes.get('id') ?? '');
  return /(^|;)\s*display\s*:\s*none\b/i.test(attributes.get('style') ?? '');
}
