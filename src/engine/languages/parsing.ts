import { messageOf } from "../../model/errors.js";
import { freeTrees, type Grammar, loadNative, loadWebAssembly, type Parser } from "./runtimes.js";
import type { Tree } from "./syntax.js";

export type { Grammar };

export type Parse = (grammar: Grammar, text: string) => Tree;

export class ParseTimeout extends Error {}

export class GrammarUnavailable extends Error {}

/** Loading WebAssembly has to be awaited, which a parse cannot do. */
class NoNativeGrammar extends Error {
  constructor(readonly grammar: Grammar) {
    super(`${grammar.package} has no native binary that loads here.`);
  }
}

/** Enough that on a quiet machine one try settles it. */
const FIRST_PATIENCE = 1.25;

/** A text this short is nearly always parsed within the time. */
const QUICK = { characters: 10_000, milliseconds: 100 };

const parsers = new Map<Grammar, Parser>();

function parserFor(grammar: Grammar): Parser {
  try {
    if (!parsers.has(grammar)) parsers.set(grammar, loadNative(grammar));
  } catch {
    throw new NoNativeGrammar(grammar);
  }
  return parsers.get(grammar)!;
}

async function fallBack(grammar: Grammar): Promise<void> {
  try {
    parsers.set(grammar, await loadWebAssembly(grammar));
  } catch (error) {
    const cause = messageOf(error).split("\n", 1)[0];
    throw new GrammarUnavailable(`${grammar.package} did not load (${cause}). Reinstall Madebook.`);
  }
}

function processorMilliseconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function parseWithin(milliseconds: number): Parse {
  return (grammar, text) => {
    const parser = parserFor(grammar);
    // Asking for processor time costs a tenth of such a parse, and the wall clock bounds it.
    if (text.length <= QUICK.characters && milliseconds >= QUICK.milliseconds) {
      const start = performance.now();
      const tree = parser(text, QUICK.milliseconds);
      if (tree && performance.now() - start <= QUICK.milliseconds) return tree;
    }
    // tree-sitter stops only by the wall clock, so a parse that it stops too soon is done again.
    for (let patience = milliseconds * FIRST_PATIENCE; ; patience *= 2) {
      const start = processorMilliseconds();
      const tree = parser(text, patience);
      if (processorMilliseconds() - start > milliseconds) throw new ParseTimeout();
      if (tree) return tree;
    }
  };
}

/**
 * Lends `read` a parser. Its trees last until it returns, and it may be started again while
 * grammars load, each on first use: pass the same `Grammar` object each time. The limit is on each
 * parse's processor time, which a pause or a busy machine does not use up.
 */
export async function withParser<Result>(
  milliseconds: number,
  read: (parse: Parse) => Result,
): Promise<Result> {
  for (;;) {
    let missing: Grammar;
    try {
      return read(parseWithin(milliseconds));
    } catch (error) {
      if (!(error instanceof NoNativeGrammar)) throw error;
      missing = error.grammar;
    } finally {
      freeTrees();
    }
    await fallBack(missing);
  }
}

/** Parses a shortened text, unless that has a syntax error which the whole text does not have. */
export function parseShortened(
  parse: Parse,
  grammar: Grammar,
  shortened: string,
  whole: string,
): { tree: Tree; code: string } {
  const tree = parse(grammar, shortened);
  if (shortened.length < whole.length && tree.rootNode.hasError) {
    const wholeTree = parse(grammar, whole);
    if (!wholeTree.rootNode.hasError) return { tree: wholeTree, code: whole };
  }
  return { tree, code: shortened };
}
