import { bindingOf, type Binding } from "../bindings.js";
import { LANGUAGES } from "../../model/languages.js";
import { MASK, skip, type ContentRule, type Scan } from "../rule.js";
import { NAME_KEYWORDS, sensitivityOf, wordsOf, type Sensitivity } from "../secret-names.js";
import { isGenerated, isPlaceholder, isSetting, mixesLettersAndDigits } from "../values.js";

const REST_OF_NAME = /[\w-]*/y;
const NAME_CHARACTER = /[\w-]/;
const LONGEST_NAME = 100;
const LONGEST_WORD = 1_000;
/** Most names in code are only used, and need no closer look. */
const MAY_BE_BOUND = /["'`\\\]<>[]|[ \t]*(?:[:=?|(]|\+=)|[ \t]+\S|,?\s{1,80}value/y;

/** A name that only hints at a secret needs a value that could be a generated one. */
const LONG_WORD_AHEAD = /[^\n]{0,48}?(?:\n[^\n]{0,48}?)?[\w+/=.~%-]{16}/y;

/** A value that is given to a name such as `password` or `API_KEY`. */
export const ASSIGNMENTS: ContentRule = {
  keywords: NAME_KEYWORDS,
  apply(scan, at) {
    const { text } = scan;
    const end = skip(REST_OF_NAME, text, at);
    if (end - at > LONGEST_NAME || skip(MAY_BE_BOUND, text, end) === end) return end;
    let start = at;
    while (at - start < LONGEST_NAME && NAME_CHARACTER.test(text[start - 1] ?? "")) start--;

    const name = qualifiedName(scan, start, end);
    const sensitivity = sensitivityOf(name);
    if (sensitivity === "hint" && skip(LONG_WORD_AHEAD, text, end) === end) return end;
    const binding = sensitivity && bindingOf(scan, start, end);
    if (!binding) return end;
    const value = text.slice(binding.start, binding.end).trim();
    if (!isSecret(name, sensitivity, value, binding)) {
      // Reading one long word again from each name inside it would cost quadratic time.
      return value.length > LONGEST_WORD && !/\s/.test(value) ? binding.end : end;
    }

    const needsQuotes = binding.form === "bare" && binding.context === "number";
    scan.hide(binding.start, binding.end, needsQuotes ? `"${MASK}"` : MASK);
    return binding.end;
  },
};

/** In a configuration file `api.key` is one name. In code it is a member of `api`. */
function qualifiedName({ text, language }: Scan, start: number, end: number): string {
  const name = text.slice(start, end);
  if (text[start - 1] !== "." || LANGUAGES[language].category === "code") return name;
  return (/[\w.-]*$/.exec(text.slice(Math.max(0, start - 24), start))?.[0] ?? "") + name;
}

const SHORTEST_SECRET = 3;
const SHORTEST_GUESS = 6;
const SHORTEST_TOKEN = 8;
/** A lexer's tokens are shorter. */
const LONG_TOKEN = 24;
const ENCODED = /^[\w+/=.~%-]+$/;
const NOT_A_PASSPHRASE = /password|[^ -~]| -|\/|\.\w{2,4}\b|[.:?]$/i;
const VARIABLE_NAME = /^[A-Z]+(?:_[A-Z]+)+$/;

function isSecret(
  name: string,
  sensitivity: Sensitivity,
  value: string,
  binding: Binding,
): boolean {
  if (value.length < SHORTEST_SECRET || isPlaceholder(value) || isSetting(value)) return false;
  const { context, form } = binding;
  if (form === "block") return sensitivity !== "hint" || isGenerated(value.split(/\s/, 1)[0]!);
  if (sensitivity === "hint")
    return ENCODED.test(value) && isGenerated(value) && !isLookupKey(name, context);
  if (isGenerated(value)) return true;
  if (/\s/.test(value))
    return sensitivity === "password" && context !== "prose" && isPassphrase(value);

  const isUnusual = value.length >= SHORTEST_GUESS && mixesLettersAndDigits(value);
  switch (context) {
    case "config":
    case "number":
      return isUnusual || !isLabel(name, value);
    case "code":
      if (sensitivity === "token" && value.length < (isUnusual ? SHORTEST_TOKEN : LONG_TOKEN))
        return false;
      return isUnusual || !(isLabel(name, value) || namesItself(name, value));
    case "prose":
      return isUnusual;
  }
}

/** `key: "3f2c…"` is far more often an id, in a list or a cache, than a secret. */
function isLookupKey(name: string, context: Binding["context"]): boolean {
  return context !== "config" && /^keys?$/i.test(name);
}

function isPassphrase(value: string): boolean {
  return !/^[A-Z][a-z]*[ ,]/.test(value) && !NOT_A_PASSPHRASE.test(value);
}

/** `"password": "Password"`, as a form shows it. */
function isLabel(name: string, value: string): boolean {
  return /^[A-Z][a-z]+:?$/.test(value) && wordsOf(name).includes(wordsOf(value));
}

/** `CLIENT_SECRET = "client_secret"`: a constant for a field, a header or a variable. */
function namesItself(name: string, value: string): boolean {
  const nameWords = wordsOf(name);
  const valueWords = wordsOf(value);
  if (valueWords === "" && /\p{L}/u.test(value)) return false;
  return (
    VARIABLE_NAME.test(value) ||
    nameWords.includes(valueWords) ||
    (nameWords.includes(" ") && valueWords.endsWith(nameWords))
  );
}
