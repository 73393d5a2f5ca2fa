// One pattern in the syntax of `.gitignore`. Like git, it counts a name's characters in bytes.
import { GLOBSTAR } from "../../../model/pattern-tree.js";
import { ANY_CHARACTER, STAR, type Token } from "../../../model/wildcards.js";

const NAMED_CLASSES = new Map([
  ["alnum", /[0-9A-Za-z]/],
  ["alpha", /[A-Za-z]/],
  ["blank", /[ \t]/],
  ["cntrl", /[^ -~\x80-\xff]/],
  ["digit", /[0-9]/],
  ["graph", /[!-~]/],
  ["lower", /[a-z]/],
  ["print", /[ -~]/],
  ["punct", /[!-/:-@[-`{-~]/],
  ["space", /[ \t\n\r]/],
  ["upper", /[A-Z]/],
  ["xdigit", /[0-9A-Fa-f]/],
]);

const PLAIN_TEXT = /[^*?[\\/]+/y;

/** One character for each byte of its UTF-8. */
export function asBytes(text: string): string {
  return /^[ -~]*$/.test(text) ? text : Buffer.from(text).toString("latin1");
}

/** Undefined for a malformed pattern, which matches nothing. It has no closing slash. */
export function segmentsOf(pattern: string): string[] | undefined {
  const text = asBytes(pattern);
  const segments: string[] = [];
  for (let start = text.startsWith("/") ? 1 : 0, at = start; at <= text.length;) {
    const isEscaped = text.startsWith("\\/", at);
    if (at < text.length && text[at] !== "/" && !isEscaped) {
      const read = tokenAt(text, at);
      if (read === undefined) return undefined;
      at = read.end;
      continue;
    }
    const segment = text.slice(start, at);
    if (!/^\*{2,}$/.test(segment)) segments.push(segment);
    // `a/**` is all that is inside `a`, and not `a` itself.
    else segments.push(GLOBSTAR, ...(text[at] === "/" ? [] : ["*"]));
    start = at += isEscaped ? 2 : 1;
  }
  return text.includes("/") ? segments : [GLOBSTAR, ...segments];
}

/** Of a segment that `segmentsOf` gave. */
export function tokensOf(segment: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < segment.length;) {
    const { token, end } = tokenAt(segment, at)!;
    const last = tokens.at(-1);
    if (typeof token === "string" && typeof last === "string") tokens.splice(-1, 1, last + token);
    else tokens.push(token);
    at = end;
  }
  return tokens;
}

type Read = { readonly token: Token; readonly end: number } | undefined;

function tokenAt(text: string, at: number): Read {
  switch (text[at]) {
    case "*":
      return { token: STAR, end: at + 1 };
    case "?":
      return { token: ANY_CHARACTER, end: at + 1 };
    case "[":
      return classAt(text, at + 1);
    case "\\":
      return at + 1 < text.length ? { token: text[at + 1]!, end: at + 2 } : undefined;
    default: {
      PLAIN_TEXT.lastIndex = at;
      const [token] = PLAIN_TEXT.exec(text)!;
      return { token, end: at + token.length };
    }
  }
}

/** From just after its `[`. The first member may be a `]`. */
function classAt(text: string, start: number): Read {
  const isNegated = text[start] === "!" || text[start] === "^";
  const members = new Uint8Array(256);
  const first = start + Number(isNegated);
  let at = first;
  let bracket = -1;
  /** The last member, if a range can start at it. */
  let low: number | undefined;
  const take = (): number => {
    if (text[at] === "\\") at++;
    return text.charCodeAt(at++);
  };
  while (text[at] !== "]" || at === first) {
    if (bracket <= at) bracket = text.indexOf("]", at + 1);
    if (bracket < 0) return undefined;
    if (text[at] === "-" && low !== undefined && text[at + 1] !== "]") {
      at++;
      members.fill(1, low, take() + 1);
      low = undefined;
    } else if (text.startsWith("[:", at) && bracket > at + 2 && text[bracket - 1] === ":") {
      const named = NAMED_CLASSES.get(text.slice(at + 2, bracket - 1));
      if (named === undefined) return undefined;
      for (const code of members.keys()) members[code] ||= +named.test(String.fromCharCode(code));
      [at, low] = [bracket + 1, undefined];
    } else {
      members[(low = take())] = 1;
    }
  }
  return { token: (code) => (members[code] === 1) !== isNegated, end: at + 1 };
}
