import { LANGUAGES, type LanguageId } from "../model/languages.js";
import { bareAt, openQuote, quotedAt, yamlScalarAt, type Literal } from "./literals.js";
import { LOOK_BACK, lineBefore, matchAt, skip, type Scan } from "./rule.js";

/** The value that a name is given, and how far its surroundings can be trusted to hold values. */
export interface Binding extends Literal {
  readonly context: "config" | "number" | "code" | "prose";
}

/** A name in its text: `start` and `end` bound it. */
interface Site extends Pick<Scan, "text" | "language"> {
  readonly start: number;
  readonly end: number;
}

/** Languages whose values need no quotes and run to the end of the line. */
const LINE_FORMATS = new Set<LanguageId>(["ini", "properties", "makefile"]);
const DIRECTIVE_FORMATS = new Set<LanguageId>(["ini", "properties", "dockerfile"]);
const COMMAND_FORMATS = new Set<LanguageId>(["shell", "dockerfile", "batch", "makefile", "yaml"]);

const isConfig = (language: LanguageId): boolean =>
  LANGUAGES[language].category === "config" || COMMAND_FORMATS.has(language);
const isProse = (language: LanguageId): boolean => LANGUAGES[language].category === "prose";
const isProgram = (language: LanguageId): boolean => !isConfig(language) && !isProse(language);

function within(context: Binding["context"], literal: Literal | undefined): Binding | undefined {
  return literal && { start: literal.start, end: literal.end, form: literal.form, context };
}

const WORD = /(?:[^\s"'`\\;&|<>(){},]|[;&,(){}](?=[\w!#%*+-]{1,64}(?![\w=]))){1,8192}/y;
const REST_OF_LINE = /[^\r\n]{1,8192}/y;

/** `name: DB_PASSWORD` and then `value: …`, in YAML, JSON, XML, HCL or code. */
const PAIRED_VALUE =
  /(?:<\/\w{1,20}>|["']?,?)\s{0,80}(?:\{[^{}]{0,300}?\s(?=default))?<?["']?((?:parameter)?value|default)["']?[ \t]{0,40}([:=>])[ \t]*/diy;
const PAIR_NAME = /(?:(?:name|key)["']?[ \t]*[:=>][ \t]*["']?|variable ")[\w.:]*$/i;
const ELEMENT_TEXT = /[^<]{1,8192}(?=<\/)/y;

function pairedValue({ text, language, start, end }: Site): Binding | undefined {
  const pair = matchAt(PAIRED_VALUE, text, end);
  if (!pair || !PAIR_NAME.test(lineBefore(text, start))) return undefined;
  const at = end + pair[0].length;
  if (pair[2] === ">") return within("config", bareAt(ELEMENT_TEXT, text, at));
  if (isProgram(language)) return within("code", quotedAt(text, at));
  if (language !== "yaml" && !isProse(language)) return within("config", quotedAt(text, at));
  return within("config", yamlScalarAt(text, pair.indices![1]![0], at));
}

const ELEMENT_OPENING = /(?:"| [^<>\n]{1,100})?>\s{0,80}(?:<!\[CDATA\[)?/y;
const ELEMENT_VALUE = /[^<]{1,8192}?(?=\s{0,80}(?:\]\]>\s{0,80})?<\/)/y;

/** `<password>…</password>` and `<property name="password">…</property>`. */
function elementText({ text, language, start, end }: Site): Binding | undefined {
  if (text[start - 1] !== "<" && language !== "xml") return undefined;
  const at = skip(ELEMENT_OPENING, text, end);
  if (at === end || !/(?:<|(?:name|key)=")[\w.:]*$/.test(lineBefore(text, start))) return undefined;
  return within(language === "xml" ? "config" : "prose", bareAt(ELEMENT_VALUE, text, at));
}

const DEFAULT_VALUE = /:[-=]?([^\s{}$"'?+]{1,512})(?=\})/y;

/** `${DB_PASSWORD:-…}` in a shell or compose file, `${db.password:…}` in Spring. */
function variableDefault({ text, start, end }: Site): Binding | undefined {
  const match = matchAt(DEFAULT_VALUE, text, end);
  if (!match || !/\$\{[\w.]*$/.test(lineBefore(text, start))) return undefined;
  const valueEnd = end + match[0].length;
  return { start: valueEnd - match[1]!.length, end: valueEnd, form: "bare", context: "config" };
}

const FLAG_GAP = /=|[ \t]+(?!-)|["'],\s{0,80}(?=["'][^-])/y;

/** `--password=…`, `--password …` and `["--password", "…"]`. */
function flagValue({ text, language, start, end }: Site): Binding | undefined {
  if (text[start] !== "-" || LANGUAGES[language].category === "markup") return undefined;
  const at = skip(FLAG_GAP, text, end);
  if (at === end) return undefined;
  const isCommand = text[end] === "=" || COMMAND_FORMATS.has(language) || language === "json";
  const isComment = /(?:^|\s)#/.test(lineBefore(text, start));
  const context = isCommand && !isComment ? "config" : "prose";
  return within(context, valueInLine(text, at) ?? bareAt(WORD, text, at));
}

/** A quote after `"password=` closes the string that the name is in, and opens no value. */
function valueInLine(text: string, at: number): Literal | undefined {
  const quoted = quotedAt(text, at);
  if (!quoted) return undefined;
  const closes = openQuote(lineBefore(text, at)) === text[at];
  return closes ? { ...quoted, end: quoted.start } : quoted;
}

const NAME_END = String.raw`(?:\\?["'\x60])?\]?`;
const TYPE = String.raw`(?:\??:[\w&'<>[\].| \t]{1,48}?| string|\[\d*\])`;
const OPERATOR = String.raw`(?:=>|[:?+!=]?==?|:|(?:\) ?)?(?:\|\|=?|\?\?=?|\?:|(?<!["'\x60] )or\b))`;
const WRAPPER = String.raw`(?:(?:\[\]byte|String::from|Some|SecretStr|Buffer\.from|new String)?\(\s{0,80}|(?<==)\{)?`;
const QUOTE_AHEAD = String.raw`(?=(?:[bru@]|u8)?\\?["'\x60])`;
const QUOTED_ASSIGNMENT = new RegExp(
  String.raw`${NAME_END}(?:${TYPE}[ \t]{0,40}=|[ \t]{0,80}${OPERATOR})\s{0,80}${WRAPPER}${QUOTE_AHEAD}`,
  "y",
);

/** `password = "…"` in any language. */
function quotedValue({ text, language, start, end }: Site): Binding | undefined {
  const at = skip(QUOTED_ASSIGNMENT, text, end);
  if (at === end) return undefined;
  const between = text.slice(end, at);
  if (between.includes("\n") && !isProgram(language) && language !== "json") return undefined;
  if (/^["'`]? :/.test(between) && /\? ?["'`]?[\w.]*$/.test(lineBefore(text, start)))
    return undefined;
  return within(isConfig(language) ? "config" : "code", valueInLine(text, at));
}

const SECOND_ARGUMENT = /["'],[ \t]{0,40}(?:default ?= ?)?(?=["'])/y;
const SETTER = /(?:env\w*|environ\.get|define|fetch|put|set\w*|getProperty)\( ?["'][\w.]*$/i;

/** `setPassword("…")`, `getenv("PASSWORD", "…")` and `define("PASSWORD", "…")`. */
function argumentValue({ text, start, end }: Site): Binding | undefined {
  if (text[end] === "(") {
    const isSetter = /^(?:set|with)/i.test(text.slice(start, end));
    return within(isSetter ? "code" : "prose", quotedAt(text, end + 1));
  }
  const at = skip(SECOND_ARGUMENT, text, end);
  if (at === end || !SETTER.test(lineBefore(text, start))) return undefined;
  return within("code", quotedAt(text, at));
}

const BARE_ASSIGNMENT = /["']?[ \t]{0,80}(:=|\?=|=(?![=>~])|:(?!:))[ \t]{0,80}/y;
const NUMBER = /\d{4,64}(?=\s{0,80}(?:[,}#\n]|$))/y;
const LINE_START = /^\uFEFF?[ \t]*(?:[#;][ \t]*)?(?:export |set |- )?["']?[\w.]*$/;
const COMMENT = /\/\/|\/\*|#|^\s*(?:\*|--)/;

const YAML_COLON = /["']?[ \t]{0,80}:(?=\s)[ \t]{0,80}/y;

function yamlValue({ text, language, start, end }: Site): Binding | undefined {
  const at = language === "yaml" ? skip(YAML_COLON, text, end) : end;
  if (at === end) return undefined;
  const before = lineBefore(text, start);
  const isFlowKey = /[{,] ?["']?$/.test(before) && !openQuote(before.replace(/["']$/, ""));
  if (!isFlowKey && !LINE_START.test(before)) return undefined;
  const key = start - /[\w.]*$/.exec(before)![0].length;
  return within(before.includes("#") ? "prose" : "config", yamlScalarAt(text, key, at));
}

/** `password: …` and `PASSWORD=…` with no quotes. */
function bareValue({ text, language, start, end }: Site): Binding | undefined {
  const assignment = matchAt(BARE_ASSIGNMENT, text, end);
  if (!assignment) return undefined;
  const at = end + assignment[0].length;
  const before = lineBefore(text, start);
  const isTight = assignment[0] === "=";
  const startsLine = LINE_START.test(before);
  if (LINE_FORMATS.has(language) && startsLine) {
    const isTarget = language === "makefile" && assignment[1] === ":";
    return isTarget ? undefined : within("config", bareAt(REST_OF_LINE, text, at));
  }

  // In a minified line, quotes cannot be counted from the line's start.
  const isInString =
    before.length < LOOK_BACK ? openQuote(before) !== undefined : isTight && /[?&]$/.test(before);
  const isQuoted = isInString && !/["']/.test(assignment[0]);
  const isComment = before.length < LOOK_BACK && COMMENT.test(before);
  if (language === "json" || language === "toml" || language === "hcl") {
    if (!isQuoted && !isComment) return within("number", bareAt(NUMBER, text, at));
  } else if (isProgram(language) && !isQuoted && !isComment) {
    // A line of a multi-line string; a keyword argument would be indented.
    if (!(isTight && /^(?:export )?$/.test(before))) return undefined;
    return within("prose", bareAt(WORD, text, at));
  }
  const isSure = isTight && (isConfig(language) || isQuoted || startsLine);
  return within(isSure ? "config" : "prose", bareAt(WORD, text, at));
}

const GAP = /[ \t]{1,80}/y;
const DIRECTIVE = /^[ \t]*(?:ENV|ARG|#[ \t]*define)[ \t]+$/;
const LAST_WORD = /[^\s;]{1,8192}(?=;?[ \t]*(?:\r?\n|$))/y;

/** `ENV PASSWORD …`, `#define PASSWORD "…"`, `requirepass …` and SQL's `PASSWORD '…'`. */
function directiveValue({ text, language, start, end }: Site): Binding | undefined {
  const at = skip(GAP, text, end);
  if (at === end) return undefined;
  const quoted = text[at] === "`" ? undefined : valueInLine(text, at);
  if (!quoted && !DIRECTIVE_FORMATS.has(language)) return undefined;
  const before = lineBefore(text, start);
  if (quoted) {
    const isStatement = language === "sql" || isConfig(language) || DIRECTIVE.test(before);
    return within(isStatement ? "code" : "prose", quoted);
  }
  const isDirective =
    (language === "dockerfile" ? DIRECTIVE : LINE_START).test(before) && !COMMENT.test(before);
  return isDirective ? within("config", bareAt(LAST_WORD, text, at)) : undefined;
}

/** The first form that fits decides. */
const FORMS = [
  pairedValue,
  elementText,
  variableDefault,
  flagValue,
  quotedValue,
  argumentValue,
  yamlValue,
  bareValue,
  directiveValue,
];

export function bindingOf(scan: Scan, start: number, end: number): Binding | undefined {
  const site = { text: scan.text, language: scan.language, start, end };
  for (const form of FORMS) {
    const binding = form(site);
    if (binding) return binding;
  }
  return undefined;
}
