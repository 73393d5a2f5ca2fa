// What can be known of a URL without running the code that builds it.
import type { LanguageId } from "../../../model/languages.js";
import { append } from "../../../model/lists.js";
import { remembered } from "../../../model/remember.js";
import { endOfQuoted } from "../../languages/tokens.js";
import type { Code } from "../code.js";
import { itemsAt } from "../expressions.js";
import { closeOf, matchAt } from "./chains.js";

/** Stands for a part that is computed. */
export const HOLE = "\0";

const LONGEST_EXPRESSION = 600;
const MOST_STEPS = 40;
const MOST_ALTERNATIVES = 4;
/** How far before its use a function's own variable is looked for. */
const LONGEST_SCOPE = 3_000;

const STRING = /^(?:[rbuf]{1,2}|[$@]{1,2})?(?=["'`])/;
const CALLED = /^(?:new\s+)?((?:[\w$]+(?:\.|::))*[\w$]+!?)\(/;
const FORMATS = /(?:^|\.)(?:[sS]printf|[fF]ormat!?)$/;
const PLACEHOLDER = /%[sdvq]|%\(\w+\)[sd]|\{[^{}]*\}/g;
const VARIABLE = /^(?:this\.|self\.|\$this->|self::|[A-Z]\w*\.(?=[A-Z_]+$))?([\w$]+)$/;
const CONSTANT = /^[A-Z][A-Z\d_]*$/;
const ASSIGNMENT =
  /^([ \t]{0,80})(?:[\w<>?]+ ){0,5}(this\.|self\.)?([\w$]+)(?:: ?[\w&' ]{1,30})? :?=\s/gm;

const INTERPOLATIONS: Partial<Record<LanguageId, RegExp>> = {
  ruby: /#\{/g,
  php: /\{(?=\$)|\$\w+(?:->\w+)*/g,
  kotlin: /\$\{|\$\w+/g,
  dart: /\$\{|\$\w+/g,
};

interface Assignment {
  readonly at: number;
  readonly valueAt: number;
  readonly indent: number;
  /** It holds throughout the file: a field, or a variable at the top. */
  readonly isShared: boolean;
}

const assignmentsIn = remembered(({ bare }: Code) => {
  const byName = new Map<string, Assignment[]>();
  for (const { 0: whole, 1: indent, 2: own, 3: name, index } of bare.matchAll(ASSIGNMENT)) {
    const isField = own !== undefined || /\b(?:private|static|readonly|protected) /.test(whole);
    append(byName, name!, {
      at: index,
      valueAt: index + whole.length,
      indent: indent!.length,
      isShared: indent === "" || isField || CONSTANT.test(name!),
    });
  }
  return byName;
});

/** The operands of an operator that stands outside all brackets and strings. */
function splitAt(expression: string, operator: RegExp): string[] {
  const operands: string[] = [];
  let start = 0;
  for (let at = 0; at < expression.length;) {
    const character = expression[at]!;
    const found = matchAt(operator, expression, at);
    if (found) {
      operands.push(expression.slice(start, at));
      start = at += found[0].length;
    } else if ("\"'`".includes(character)) at = endOfQuoted(expression, at, true);
    else at = "([{".includes(character) ? closeOf(expression, at + 1) : at + 1;
  }
  return [...operands, expression.slice(start)];
}

function inARow(parts: readonly (readonly string[])[]): string[] {
  return parts.reduce<string[]>(
    (starts, part) =>
      starts.flatMap((start) => part.map((next) => start + next)).slice(0, MOST_ALTERNATIVES),
    [""],
  );
}

class Evaluation {
  private steps = 0;

  constructor(
    private readonly code: Code,
    private readonly language: LanguageId,
    private readonly at: number,
  ) {}

  of(written: string): string[] {
    const expression = written.trim().replace(/^&|\.(?:toString|to_string|as_str)\(\)$/g, "");
    if (expression.length > LONGEST_EXPRESSION || ++this.steps > MOST_STEPS) return [HOLE];
    return this.ofOperators(expression) ?? this.ofOperand(expression);
  }

  private ofOperators(expression: string): string[] | undefined {
    const [, ...branches] = splitAt(expression, /\s\?\s/y);
    if (branches.length > 0)
      return splitAt(branches.join(" ? "), /\s:\s/y).flatMap((branch) => this.of(branch));
    const fallbacks = splitAt(expression, /\|\||\?\?|\sor\s/y);
    if (fallbacks.length > 1) return this.pathsOr(this.of(fallbacks.at(-1)!));
    const operands = splitAt(expression, this.language === "php" ? /\./y : /\+/y);
    if (operands.length > 1) return inARow(operands.map((operand) => this.of(operand)));
    const [format, values] = splitAt(expression, /\s%\s|\.format(?:ted)?(?=\()/y);
    if (values === undefined || !STRING.test(format!)) return undefined;
    return this.filled(format!, values[0] === "(" ? itemsAt(values, 1) : [values]);
  }

  private ofOperand(expression: string): string[] {
    if (expression[0] === "(" && closeOf(expression, 1) === expression.length)
      return this.of(expression.slice(1, -1));
    const flags = STRING.exec(expression)?.[0];
    if (flags !== undefined) return this.ofString(flags, expression.slice(flags.length));
    const [call, callee] = CALLED.exec(expression) ?? [];
    if (call !== undefined) return this.ofCall(callee!, itemsAt(expression, call.length));
    const name = VARIABLE.exec(expression)?.[1];
    return name === undefined ? [HOLE] : this.ofVariable(name, name !== expression);
  }

  private ofString(flags: string, quoted: string): string[] {
    if (quoted.at(-1) !== quoted[0]) return [HOLE];
    const text = quoted.slice(1, -1);
    const isPlain = quoted[0] === "'" && this.language !== "dart";
    const own = isPlain ? undefined : INTERPOLATIONS[this.language];
    const opener = /[f$]/.test(flags) ? /\{/g : quoted[0] === "`" ? /\$\{/g : own;
    const parts: string[][] = [];
    let copied = 0;
    for (const { 0: open, index } of opener ? text.matchAll(opener) : []) {
      if (index < copied) continue;
      const from = index + open.length;
      const end = open.endsWith("{") ? closeOf(text, from) : from;
      const inner = end === from ? open.slice(Number(this.language !== "php")) : undefined;
      parts.push([text.slice(copied, index)], this.of(inner ?? text.slice(from, end - 1)));
      copied = end;
    }
    return inARow([...parts, [text.slice(copied)]]);
  }

  private ofCall(callee: string, [first = "", ...others]: readonly string[]): string[] {
    if (FORMATS.test(callee)) return this.filled(first, others);
    if (callee === "URL" && others.length > 0) return inARow([[HOLE], this.of(first)]);
    if (/(?:urljoin|JoinPath)$/.test(callee))
      return inARow([this.of(first), ...others.flatMap((part) => [["/"], this.of(part)])]);
    if (/^(?:URL|Uri|Request|encodeURI|Uri\.parse|URI\.create|URI)$/.test(callee))
      return this.of(first);
    // A function such as `apiUrl("/articles")` puts a base before its path.
    const addsBase = /ur[li]|endpoint/i.test(callee) && /^f?["'`][\w-]*\//.test(first);
    return addsBase ? inARow([[`${HOLE}/`], this.of(first)]) : [HOLE];
  }

  private filled(format: string, values: readonly string[]): string[] {
    return this.of(format).map((text) => {
      let next = 0;
      return text.replace(PLACEHOLDER, (placeholder) => {
        const value = /^\{(\w*[A-Za-z]\w*)\}$/.exec(placeholder)?.[1] ?? values[next++];
        return value === undefined ? HOLE : this.of(value)[0]!;
      });
    });
  }

  private ofVariable(name: string, isMember: boolean): string[] {
    const all = assignmentsIn(this.code).get(name) ?? [];
    const nearest = isMember ? undefined : all.findLast(({ at }) => at < this.at);
    const only = all.length === 1 && (all[0]!.isShared || isMember) ? all[0] : undefined;
    const found = nearest && !nearest.isShared && this.isInScope(nearest) ? nearest : only;
    if (found === undefined) return [HOLE];
    const text = this.code.text.slice(found.valueAt, found.valueAt + LONGEST_EXPRESSION);
    const values = this.of(itemsAt(text.replace(/\n\s*(?=[?:+|])/g, " "), 0, false, 1)[0] ?? "");
    return CONSTANT.test(name) ? values : this.pathsOr(values);
  }

  /** No line since has left its block. */
  private isInScope({ valueAt, indent }: Assignment): boolean {
    if (this.at - valueAt > LONGEST_SCOPE) return false;
    const lines = this.code.bare.slice(valueAt, this.at + 1).matchAll(/\n([ \t]*)\S/g);
    return [...lines].every(([, blanks]) => blanks!.length >= indent);
  }

  /** A variable's other values are samples and defaults, which say nothing of the route. */
  private pathsOr(values: string[]): string[] {
    return values.every((value) => value.includes("/")) ? values : [HOLE];
  }
}

/** The texts that the expression at an offset can have. */
export function textsOf(
  expression: string,
  code: Code,
  language: LanguageId,
  at: number,
): string[] {
  return [...new Set(new Evaluation(code, language, at).of(expression))].slice(
    0,
    MOST_ALTERNATIVES,
  );
}
