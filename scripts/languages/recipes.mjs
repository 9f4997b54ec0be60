// What each language's model is made from.

const CROSSING = ['--system', 'pseudo-projective'];

/**
 * `treebanks` gives, for each source, how many thousand words the teacher reads, a small treebank several times over, and
 * the most that the model itself trains on. The first has the conventions to follow, and the dev and test data. Speech, old
 * text and law are held down, so that they do not outweigh everyday writing. Those in `relabelled` depart from the first's
 * conventions, so the model takes their lemmas, but the teacher's tags and trees.
 */
export const RECIPES = {
  ar: {
    name: 'Arabic',
    leastLas: 55,
    remark:
      'Clitics are tokens of their own, and lemmas have vowel marks. The treebank is small, and all news and Wikipedia.',
    treebanks: { PUD: [49] },
  },
  cs: {
    name: 'Czech',
    maxForms: 5000,
    options: CROSSING,
    treebanks: { CAC: [17], PUD: [43], Poetry: [9], CLTT: [11, 15] },
  },
  de: { name: 'German', options: CROSSING, relabelled: ['PUD'], treebanks: { GSD: [27], PUD: [49] } },
  es: { name: 'Spanish', relabelled: ['PUD'], treebanks: { GSD: [61], PUD: [17], COSER: [3, 4] } },
  fr: { name: 'French', treebanks: { GSD: [61], PUD: [19], ParisStories: [6, 12], Rhapsodie: [3, 8] } },
  hi: { name: 'Hindi', treebanks: { PUD: [57] } },
  id: { name: 'Indonesian', relabelled: ['PUD', 'CSUI'], treebanks: { GSD: [23], PUD: [34], CSUI: [15] } },
  it: { name: 'Italian', treebanks: { MarkIT: [42], PUD: [18], ParlaMint: [11], Valico: [3], TWITTIRO: [6, 15] } },
  ja: {
    name: 'Japanese',
    remark: 'Words are short units, and the treebank has next to no FEATS.',
    treebanks: { GSD: [114] },
  },
  ko: {
    name: 'Korean',
    remark:
      'A word is what stands between spaces, and its lemma is its morphemes joined by `+`. The treebank has no FEATS.',
    maxForms: 2500,
    treebanks: { Kaist: [106, 170] },
  },
  nl: { name: 'Dutch', options: CROSSING, treebanks: { Alpino: [20], LassySmall: [68] } },
  pl: { name: 'Polish', maxForms: 5500, treebanks: { PUD: [44], MPDT: [19, 20] } },
  ro: { name: 'Romanian', treebanks: { RRT: [36], SiMoNERo: [30], TueCL: [7] } },
  ru: { name: 'Russian', maxForms: 2500, treebanks: { GSD: [20], PUD: [30], Taiga: [34, 35], Poetry: [3, 8] } },
  sv: { name: 'Swedish', treebanks: { Talbanken: [14], PUD: [43], SweLL: [13] } },
  tr: {
    name: 'Turkish',
    leastLas: 55,
    maxForms: 4000,
    relabelled: ['PUD', 'Kenet', 'GB', 'FrameNet'],
    treebanks: { BOUN: [22], PUD: [30], Kenet: [15, 20], GB: [8], FrameNet: [3, 8] },
  },
  uk: {
    name: 'Ukrainian',
    maxForms: 5500,
    remark: 'The treebank is all parliamentary speech.',
    treebanks: { ParlaMint: [68] },
  },
  zh: {
    name: 'Chinese',
    leastLas: 55,
    remark: 'The test sentences are in simplified characters; it learned traditional ones too.',
    relabelled: ['PUD'],
    treebanks: { GSDSimp: [29], PUD: [57] },
  },
};

/** The bundled languages teach the teacher too: thousands of words, from a Universal Dependencies release. */
export const BUNDLED = {
  en: { file: 'UD_English-EWT/en_ewt-ud-train.conllu', thousands: 25 },
  pt: { file: 'UD_Portuguese-Bosque/pt_bosque-ud-train.conllu', thousands: 210 },
};

/** All that one core with bfloat16 trains in an hour. The files already hold their repeats. */
export const TEACHER =
  '--encoder FacebookAI/xlm-roberta-base --layers 8 --frozen 3 --epochs 1 --step-pieces 1280 --rate 0.0002'.split(' ');

/** A language ships with at least this LAS from raw text, unless its recipe has its own `leastLas`. */
export const LEAST_LAS = 65;

/** How much of each language's text the teacher labels. */
export const SILVER_THOUSANDS = 280;

/** A tagger or parser passes over about this much data, with or without the teacher. The forms, or a recipe's own, keep a file near 3 MB. */
export const TRAINING = { thousands: 3200, leastEpochs: 5, maxForms: 8000 };
