/**
 * How surely a variable or key holds a secret.
 * - `password`: a person may have chosen the value, so it can look like anything.
 * - `credential`: the same, but never several words.
 * - `token`: lexers and design systems have tokens too.
 * - `hint`: only a value that looks generated is taken for a secret.
 */
export type Sensitivity = "password" | "credential" | "token" | "hint";

export const NAME_KEYWORDS = [
  "pass",
  "pwd",
  "secret",
  "token",
  "key",
  "credential",
  "auth",
  "salt",
];

const SUFFIX =
  "(?: (?:\\d+|value|string|str|raw|plain|text|hex|b|base|data|old|new|confirm|confirmation|" +
  "dev|test|staging|prod|production|live))*$";
const KEY_PURPOSES =
  "api|app|secret|private|priv|access|auth|signing|encryption|crypto|master|license|client|" +
  "account|admin|service|shared|hmac|jwt|aes|deploy|subscription|consumer|webhook|role";
const TOKEN_PURPOSES =
  "access|api|auth|oauth|bearer|refresh|session|secret|private|personal|admin|bot|deploy|service";

/** Tried in order, on the name's words in lower case with spaces between them. */
const NAME_ROWS: readonly (readonly [RegExp, Sensitivity | undefined])[] = [
  [/access key id$/, "hint"],
  [/\b(?:public|pub|publishable|site|cache|primary|foreign|sort|idempotency|gpg) key/, undefined],
  [
    / (?:id|ids|sha|sha \d+|checksum|digest|fingerprint|name|file|path|url|uri|address)$/,
    undefined,
  ],
  [/^(?:is|has|use|show|hide|forgot|reset|change|invalid|wrong|missing|existing|enter) /, "hint"],
  [new RegExp(`(?:password|passwd|pass ?phrase)${SUFFIX}`), "password"],
  [
    /\b(?:render|first|second|last|next|single|multi|by|proxy|fastcgi|uwsgi|grpc|old) pass$/,
    "hint",
  ],
  [new RegExp(`(?:secret|\\b(?:${KEY_PURPOSES}) ?key|\\w (?:pass|pwd))${SUFFIX}`), "credential"],
  [
    new RegExp(
      `\\b(?:(?:${TOKEN_PURPOSES}) ?token|(?:require|store|key|db)pass|masterauth)${SUFFIX}`,
    ),
    "credential",
  ],
  [new RegExp(`(?:token|\\b(?:pass|pwd|credentials?|salt))${SUFFIX}`), "token"],
  [/password|secret|\b(?:tokens?|keys?|apikeys?|auth|authorization|credentials?)\b/, "hint"],
];

const WORDS = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;

export function wordsOf(name: string): string {
  return (name.match(WORDS) ?? []).join(" ").toLowerCase();
}

const MOST_REMEMBERED = 10_000;
const remembered = new Map<string, Sensitivity | undefined>();

/** Code repeats its names, so the answers are kept. */
export function sensitivityOf(name: string): Sensitivity | undefined {
  if (!remembered.has(name)) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    const words = wordsOf(name);
    // A copy, because a slice would keep the whole file in memory.
    remembered.set(structuredClone(name), NAME_ROWS.find(([pattern]) => pattern.test(words))?.[1]);
  }
  return remembered.get(name);
}
