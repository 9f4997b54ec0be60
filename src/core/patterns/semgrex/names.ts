// The names of a Semgrex pattern's nodes, as far as the compiler can read them from the string.

type Characters<Text, Found = never> = Text extends `${infer First}${infer Rest}`
  ? Characters<Rest, Found | First>
  : Found;
type Sign = Characters<' \t\r\n()[]<>|&!?.-$:=@'>;

type Without<Text, Part extends string> = Text extends `${infer Start}${Part}${infer End}`
  ? Without<`${Start}${End}`, Part>
  : Text;
type WithoutExpressions<Text> = Text extends `${infer Start}/${string}/${infer End}`
  ? WithoutExpressions<`${Start}${End}`>
  : Text;

/** The text up to the first of any of the signs. */
type Before<Text, Signs> = Signs extends [infer First extends string, ...infer Others]
  ? Before<Text extends `${infer Start}${First}${string}` ? Start : Text, Others>
  : Text;

type NameAt<Text, Name extends string = ''> = Text extends `${infer First}${infer Rest}`
  ? First extends Sign
    ? Name extends ''
      ? NameAt<Rest>
      : Name
    : NameAt<Rest, `${Name}${First}`>
  : Name;

type Names<Text, Found = never> = Text extends `${string}=${infer Rest}`
  ? Rest extends `=${infer After}`
    ? Names<After, Found>
    : Names<Rest, Found | NameAt<Rest>>
  : Found;

/** Those before any `?`; or, if there are alternatives, those before the first relation. */
type SureNames<Text> = Names<
  Before<Text, Text extends `${string}|${string}` ? ['<', '>', '.', '-', '+', '=='] : ['?']>
>;

type Sure = { readonly optional: false };
type Unsure = { readonly optional: true };
type NodesIn<Text> = [Names<Text>] extends [never]
  ? { readonly match: Sure }
  : { readonly [Name in Names<Text> & string]: Name extends SureNames<Text> ? Sure : Unsure };

/** A pattern of nodes whose matches have the same type as those of the string. */
export type SemgrexNodes<Source extends string> = string extends Source
  ? Readonly<Record<string, Unsure>>
  : NodesIn<WithoutExpressions<Without<Without<Source, '\\\\'>, '\\/'>>>;
