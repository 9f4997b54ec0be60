/** The blocks that Unicode keeps for right-to-left scripts. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Goes by most of the letters, because a Hebrew or Arabic sentence may well open with a Latin name. */
export function isRightToLeft(text: string): boolean {
  let lead = 0;
  for (const [letter] of text.matchAll(/\p{L}/gu)) lead += RIGHT_TO_LEFT.test(letter) ? 1 : -1;
  return lead > 0;
}
