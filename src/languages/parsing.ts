import { createRequire } from "node:module";
import type Parser from "tree-sitter";

export interface Grammar {
  readonly package: string;
  /** For a package that exports several grammars. */
  readonly member?: string;
}

export type Parse = (grammar: Grammar, text: string) => Parser.Tree;

export class ParseTimeout extends Error {}

const require = createRequire(import.meta.url);
const parsers = new Map<Grammar, Parser>();

function parserFor(grammar: Grammar): Parser {
  let parser = parsers.get(grammar);
  if (parser === undefined) {
    const TreeSitter = require("tree-sitter") as typeof Parser;
    const exported = require(grammar.package) as Record<string, unknown>;
    parser = new TreeSitter();
    parser.setLanguage(grammar.member === undefined ? exported : exported[grammar.member]);
    parsers.set(grammar, parser);
  }
  return parser;
}

/** A grammar is loaded on first use. Pass the same `Grammar` object each time. */
export function parseWithin(milliseconds: number): Parse {
  return (grammar, text) => {
    const parser = parserFor(grammar);
    parser.setTimeoutMicros(milliseconds * 1000);
    // The binding throws on text longer than its buffer.
    const tree = parser.parse(text, undefined, {
      bufferSize: text.length + 1,
    }) as Parser.Tree | null;
    if (tree) return tree;
    // Otherwise the next parse would resume this one.
    parser.reset();
    throw new ParseTimeout();
  };
}
