// Each framework's way to write a path, brought to one form.
import { type CallFact, UNKNOWN_HOST } from "../../../model/routes.js";
import { HOLE } from "./urls.js";

const LONGEST_PATH = 300;
const ORIGIN = /^(?:https?:|\0:|)\/\/([^/]*)/;
const PLAIN_SEGMENT = /^[\p{L}\d_.~@$:,=+%\0-]*$/u;
/** `{id}`, `{id:\d{2}}`, `<int:id>`, and `:id` with a pattern of its own. */
const PARAMETER =
  /\{((?:[^{}]|\{[^{}]*\})*)\}|<([^<>]*)>|(?<![\w]):(\w+)(?:\([^()]*\)|\{[^{}]*\})?/g;
const REST = /^\*|\.\.\.?$|^path:|:path$|:\s*\.[*+]$/;

function joined(segments: readonly string[]): string {
  return segments.map((segment) => (segment === "" ? "" : `/${segment}`)).join("");
}

/** The root is the empty path, so that a prefix and a path join as they are. */
export function servedPath(written: string): string | undefined {
  if (written.length > LONGEST_PATH || ORIGIN.test(written)) return undefined;
  const marked = written
    .replace(/\(\.:format\)|\{\$\}|\?<.*/g, "")
    .replace(/\(\/:(\w+)\)|\{\/:(\w+)\}/g, "/:$1$2?")
    .replace(PARAMETER, (_, braced?: string, angled?: string, plain?: string) => {
      const inner = braced ?? angled ?? plain!;
      if (REST.test(inner)) return "*";
      const name = (angled === undefined ? /\w+/ : /\w+$/).exec(inner)?.[0] ?? "";
      return `${HOLE}${name}${inner.endsWith("?") ? "?" : ""}`;
    });
  const segments = marked.split("/").map((segment) => {
    if (segment.includes("*")) return "*";
    const parameter = /\0(\w*\??)/.exec(segment);
    return parameter ? `:${parameter[1]}` : segment;
  });
  return segments.some((segment) => /\s/.test(segment)) ? undefined : joined(segments);
}

/** A regular expression, as Django's `re_path` takes one. */
export function pathOfPattern(pattern: string): string {
  return pattern
    .replace(/^\^|\/?\??\$$|\\Z$/g, "")
    .replace(/\[[^\]]{0,100}\]/g, "x")
    .replace(/\(\?P<(\w+)>((?:[^()]|\([^()]*\))*)\)/g, (_, name: string, inner: string) =>
      /^\.[*+]$/.test(inner) ? "*" : `<${name}>`,
    )
    .replace(/\((?:[^()]|\([^()]*\))*\)\??|(?:\\[dw]|x)[+*]/g, "<>")
    .replace(/\\|(?<=\/)\?/g, "");
}

/** Undefined for a text that is no URL, or has no word of a path. */
export function calledPath(
  url: string,
  mayBeRelative: boolean,
): Pick<CallFact, "path" | "host"> | undefined {
  const text = url.split(/[?#]/, 1)[0]!;
  if (text.length > LONGEST_PATH || text.startsWith("../")) return undefined;
  const [origin, authority] = ORIGIN.exec(text) ?? /^\0+(?=.*\/)/.exec(text) ?? [];
  const isRooted = origin === undefined && text[0] === "/";
  if (origin === undefined && !isRooted && !mayBeRelative) return undefined;
  const segments = text
    .slice(origin?.length)
    .replace(/^\.\/|^\0+/, "")
    // What is appended to a last word is a query.
    .replace(/(?<=[a-z]{3})\0+$/i, "")
    .split("/");
  if (!segments.every((segment) => PLAIN_SEGMENT.test(segment))) return undefined;
  const parts = segments.map((segment) => (/\0|^:/.test(segment) ? ":" : segment));
  if (!parts.some((part) => /\p{L}/u.test(part))) return undefined;
  const name = authority?.replace(/^.*@|:.*$/g, "").toLowerCase();
  const host = name && !name.includes(HOLE) ? name : UNKNOWN_HOST;
  return { path: joined(parts), ...(!isRooted && { host }) };
}
