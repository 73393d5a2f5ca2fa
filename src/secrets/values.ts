import { MASK } from "./rule.js";

const whole = (rows: Record<string, string>): RegExp =>
  new RegExp(`^(?:${Object.values(rows).join("|")})$`, "isu");

/** Longer values are judged by their start. */
const JUDGED_LENGTH = 256;

const PLACEHOLDER = whole({
  shellVariable: String.raw`\$(?:[a-z_]+|\d|[@*])|\$env:\w+|%\w+%|@[\w.]+@|__\w+__`,
  interpolation: String.raw`.*(?:\$\{|\$\(|\{\{|#\{|\{%|<%|%\(|%\{).*|\{[\w.[\]()]*\}?|%[sv]|\?|:\w+`,
  bracketed: String.raw`<.*>|\[.*\]`,
  blanked: String.raw`[\s\p{P}\p{S}x]*|.*(?:\.\.\.|…)|${MASK}`,
  instruction: String.raw`(?:your|insert|replace|enter)[_ -][a-z_ -]*|[a-z_ -]*[_ -]here|todo|tbd`,
});
const UPPER_CASE_VARIABLE = /^\$[A-Z_][A-Z\d_]*$/;

/** It stands for a value that is kept elsewhere. */
export function isPlaceholder(value: string): boolean {
  return PLACEHOLDER.test(value.slice(0, JUDGED_LENGTH)) || UPPER_CASE_VARIABLE.test(value);
}

const SETTING = whole({
  keyword: String.raw`true|false|yes|no|on|off|null|nil|none|undefined|enabled|disabled|required|optional|default|auto|always|never`,
  permission: String.raw`read|write|inherit|include|omit|same-origin`,
  type: String.raw`string|str|text|number|int|integer|bool|boolean|object|any|bearer|basic`,
  version: String.raw`[\^~<>=]{0,2} ?v?\d{1,4}(?:\.[\dx*]{1,10}){1,3}(?:[-+ ,].*)?|[\^~<>=]{1,2} ?\d{1,4}(?:[ ,].*)?|\d{1,3}|latest|next`,
  packageSource: String.raw`(?:workspace|catalog|npm|link|file|github|portal|patch):.*`,
  location: String.raw`[a-z][\w+.-]*://.*|arn:.*|(?:\.{1,2}|~)/.*|(?:/[a-z_.:-]+\d?)+/?`,
  fileName: String.raw`[\w@./-]+\.(?:[cm]?[jt]sx?|json|ya?ml|txt|pem|key|py|rb|go|html|md|sh|png|jpg|svg)`,
  reference: String.raw`(?:var|local|data|module|env|secrets|process|os|self|this|config|settings)\.[a-z_][\w.]*`,
});

/** A switch, a version, a path or the like, which a secret-looking name often has. */
export function isSetting(value: string): boolean {
  return SETTING.test(value.slice(0, JUDGED_LENGTH));
}

export function mixesLettersAndDigits(value: string): boolean {
  return /\d/.test(value) && /[a-z]/i.test(value);
}

const GENERATED_LENGTH = 16;
const PIECES = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Words average five letters or more; random text changes between cases and digits sooner. */
const LONGEST_MEAN_PIECE = 3.2;

/** It looks made by a random generator, and not out of words. */
export function isGenerated(value: string): boolean {
  const judged = value.slice(0, JUDGED_LENGTH);
  if (judged.length < GENERATED_LENGTH || !/^[!-~]+$/.test(judged)) return false;
  if (/^[\da-f-]+$/i.test(judged)) return mixesLettersAndDigits(judged);
  const pieces = judged.match(PIECES) ?? [];
  const length = pieces.join("").length;
  return length >= judged.length * 0.7 && length / pieces.length <= LONGEST_MEAN_PIECE;
}
