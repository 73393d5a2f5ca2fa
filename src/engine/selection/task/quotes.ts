import { termsOfText } from "../../terms/terms.js";
import type { TaskLine } from "./lines.js";

/** A message that the code may have given. */
export interface Quote {
  readonly text: string;
  readonly terms: readonly string[];
}

const MOST_QUOTES = 40;
const FEWEST_TERMS = 3;
const MOST_TERMS = 24;
const LONGEST_LINE = 400;
const AFTER_ERROR = /(?:error|exception|warning|panic|fatal)\]?: (.{12,})/i;
const QUOTED = /"([^"]{12,})"|“([^”]{12,})”|`([^`]{12,})`/g;
const FRAME_OR_IMPORT = /^\s*(?:at|File|from|import|Traceback) /;

export function quotesIn(lines: readonly TaskLine[]): Quote[] {
  const messages = new Set<string>();
  for (const { part, text } of lines) {
    if (text.length > LONGEST_LINE || FRAME_OR_IMPORT.test(text)) continue;
    const message = AFTER_ERROR.exec(text)?.[1];
    if (message !== undefined) messages.add(message.trim());
    if (part === "code") continue;
    for (const [quoted] of text.matchAll(QUOTED)) {
      if (quoted.includes(" ")) messages.add(quoted.slice(1, -1));
    }
  }
  const quotes: Quote[] = [];
  for (const text of messages) {
    const terms = [...new Set(termsOfText(text))].slice(0, MOST_TERMS);
    if (terms.length < FEWEST_TERMS) continue;
    quotes.push({ text, terms });
    if (quotes.length === MOST_QUOTES) break;
  }
  return quotes;
}
