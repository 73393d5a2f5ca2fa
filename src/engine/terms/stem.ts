interface Ending {
  readonly suffix: string;
  readonly replacement: string;
  /** The fewest letters that must stand before the suffix. */
  readonly keeps: number;
}

function ending(suffix: string, replacement: string, keeps: number): Ending {
  return { suffix, replacement, keeps };
}

// Each step applies its first row that fits. Porter's stemmer goes further, and so merges words
// that code keeps apart: general, generic and generate.
const STEPS: readonly (readonly Ending[])[] = [
  [
    ending("ies", "y", 2),
    ending("ss", "ss", 0),
    ending("us", "us", 0),
    ending("sis", "sis", 0),
    ending("xis", "xis", 0),
    ending("alias", "alias", 0),
    ending("canvas", "canvas", 0),
    ending("s", "", 3),
  ],
  [
    ending("ied", "y", 2),
    ending("ier", "y", 4),
    ending("eed", "eed", 0),
    ending("string", "string", 0),
    ending("setting", "setting", 0),
    ending("embed", "embed", 0),
    ending("ing", "", 3),
    ending("ed", "", 3),
    ending("ification", "ify", 2),
    ending("ization", "iz", 3),
    ending("isation", "iz", 3),
    ending("uration", "ur", 3),
    ending("ilation", "il", 3),
    ending("aration", "ar", 3),
    ending("rmation", "rm", 3),
    ending("ntation", "nt", 3),
    ending("olution", "olv", 3),
    ending("tion", "t", 4),
    ending("ssion", "ss", 4),
  ],
  [
    ending("parser", "pars", 0),
    ending("er", "", 5),
    ending("tor", "t", 4),
    ending("ssor", "ss", 3),
  ],
  [ending("e", "", 3), ending("our", "or", 3)],
];

/** Most words fit no row, and their last letter tells so at once. */
const STEPS_BY_LAST_LETTER = STEPS.map((endings) =>
  Array.from({ length: 128 }, (_, code) =>
    endings.filter(({ suffix }) => lastCodeOf(suffix) === code),
  ),
);

const DOUBLED_CONSONANTS = "bdglmnprt";

function lastCodeOf(word: string): number {
  return word.charCodeAt(word.length - 1);
}

/** Gives the forms of a lower-case English word one spelling: cache, caches, cached, caching. */
export function stem(word: string): string {
  let stemmed = word;
  for (let step = 0; step < STEPS.length; step++) {
    const endings = STEPS_BY_LAST_LETTER[step]![lastCodeOf(stemmed)];
    if (endings === undefined || endings.length === 0) continue;
    const fit = firstFit(endings, stemmed);
    if (fit) stemmed = stemmed.slice(0, -fit.suffix.length) + fit.replacement;
  }
  const last = stemmed.length - 1;
  const isDoubled =
    last > 2 && stemmed[last] === stemmed[last - 1] && DOUBLED_CONSONANTS.includes(stemmed[last]!);
  return isDoubled ? stemmed.slice(0, last) : stemmed;
}

function firstFit(endings: readonly Ending[], word: string): Ending | undefined {
  for (const ending of endings) {
    const { suffix, keeps } = ending;
    if (word.length >= suffix.length + keeps && word.endsWith(suffix)) return ending;
  }
  return undefined;
}
