import fc from "fast-check";
import { expect, test } from "vitest";
import { redact } from "../../../src/engine/secrets/content.js";
import { LOG_GATE, withGateAhead, withoutSecrets } from "../../../src/engine/secrets/typed.js";
import { keyBlock, noise } from "./fakes.js";

const TOKEN = `ghp_${noise(36)}`;
const WORDS = "swordfishtrombone";

/** `§` stands for the secret. */
const PLACES = [
  "password: §",
  "Password: §.",
  "password=§",
  "password = §",
  "password:§",
  "- token: §",
  "db.password §",
  "requirepass §",
  "ENV DB_PASSWORD §",
  "export API_TOKEN=§",
  "Log in with password: § and then open the admin page.",
  "password: § is what the staging box takes",
  "user: admin, password: §, port: 5432",
  "Use the test login (password: §).",
  "**Password:** §",
  "**API key**: §",
  "The admin password is §.",
  "The token is `§`",
  "Password: `§`",
  "Set `DB_PASSWORD=§` first.",
  '{"client_secret": "§"}',
  "<password>§</password>",
  "mysql --password § shop",
  "CREATE USER app PASSWORD '§';",
  "postgres://app:§@db/shop",
  "https://example.test/hook?token=§&page=2",
  "Steps:\n\n```yaml\ndb:\n  password: §\n```\nDone.",
  "- name: DB_PASSWORD\n  value: §",
  "password: |\n  §\nuser: app",
];

test.each(PLACES)("a secret goes from %j, and nothing else does", (place) => {
  for (const secret of [WORDS, "hunter2hunter2", TOKEN]) {
    const gated = withoutSecrets(place.replace("§", secret));
    expect(gated.replace(/\.$/, "")).toBe(place.replace("§", "REDACTED").replace(/\.$/, ""));
  }
});

test.each([
  ["password: tiger", "tiger"],
  ["Sign in with password: tiger and wait.", "tiger"],
  ["password: correct horse battery staple", "horse"],
  ["Password: “tiger”", "tiger"],
  ["password: use hunter2x for staging", "hunter2x"],
  ["password: password", ": password"],
  ["password: changed", "changed"],
  ["password: supersecret", "supersecret"],
  ["password: my_password", "my_password"],
  ["password: john.smith", "smith"],
  ["password: Tr0ub4dor(x)&3", "Tr0ub4dor"],
  ["password: 123456", "123456"],
  ["postgres://password:password@db/shop", ":password@"],
  [`Cannot read /srv/${TOKEN}/shop`, TOKEN],
  [keyBlock().all.join("\n"), keyBlock().lines[0]!],
])("%j loses its secret", (text, secret) => {
  expect(withoutSecrets(text)).not.toContain(secret);
});

test.each([
  "Token: must be rotated",
  "password: required",
  "Password: must be at least twelve characters",
  "password: never log it",
  "Password: hashed with argon2id.",
  "Passwords: hash them with bcrypt",
  "Secret: stored in the vault",
  "API key: ask the platform team",
  "Password reset",
  "Token rotation",
  "# Secret management",
  "The password is checked on every login, and the token is short-lived.",
  "The password is automatically generated",
  "Reset password: users get a link by mail",
  "Unexpected token: comma in line 3",
  "credential.token: Invalid input: expected string, received number",
  "credential: Too small: expected string to have >=1 characters",
  "Needs the scope token:read",
  "const token = await getToken();",
  'login(password=form.data["phrase"])',
  "authenticate(username=username, password=password)",
  "const password = request.body.password;",
  "send({ token: accessToken, page })",
  "function login(user: string, password: string): Token",
  "password = forms.CharField(widget=forms.PasswordInput())",
  "user.password = hasher.encode_md5_hash(md5_hash, salt)",
  "data={'username': username, 'password': password}",
  "def authenticate(self, request, password=None):",
  "The --password flag is deprecated",
  "password: ${DB_PASSWORD}",
  "password: <your password>",
  "https://secret:8443/v1/health",
  "src/auth/password.ts:12",
  "feature/reset-password",
])("%j stays readable", (text) => {
  expect(withoutSecrets(text)).toBe(text);
});

const PIECES = [
  ...[
    "password",
    "token",
    "API key",
    "DB_SECRET",
    "name",
    "value",
    "--password",
    "ENV",
    "REDACTED",
  ],
  ...[": ", ":", "=", " = ", " is ", " ", " ", "\n", "\n  ", "- ", "|", ", ", "."],
  ...['"', "'", "`", "**", "(", ")", "{", "}", "<password>", "</password>", "\ud800"],
  ...["postgres://app:", "@db/shop", "must", "tiger", "hunter2x", WORDS, TOKEN],
];
const texts = fc.array(fc.constantFrom(...PIECES), { maxLength: 16 }).map((all) => all.join(""));

test("a second pass changes nothing, and no line is lost", () => {
  const settles = fc.property(texts, (text) => {
    const once = withoutSecrets(text);
    expect(withoutSecrets(once)).toBe(once);
    expect(once.split("\n")).toHaveLength(text.split("\n").length);
    expect(once.replaceAll("REDACTED", "*").length).toBeLessThanOrEqual(text.length);
  });
  fc.assert(settles, { seed: 13, numRuns: 5_000 });
});

test("a word that a configuration file loses, typed text loses too", () => {
  const name = fc.constantFrom("password", "db_password", "token", "clientSecret", "API_KEY");
  const link = fc.constantFrom(": ", "=", " = ");
  const value = fc.stringMatching(/^[a-z][\w!#%+-]{5,30}$/);
  const isAsStrict = fc.property(name, link, value, (...parts) => {
    const line = parts.join("");
    fc.pre((["yaml", "ini"] as const).some((format) => redact(line, format).redactions > 0));
    expect(withoutSecrets(line)).not.toContain(parts[2]);
  });
  fc.assert(isAsStrict, { seed: 13, numRuns: 2_000 });
});

test("a log line stays JSON, and is gated inside its escapes", () => {
  const entry = (secret: string) => ({ err: { stack: `Error\npassword: ${secret}\n at "x"` } });
  const line = LOG_GATE.streamWrite(`${JSON.stringify(entry(WORDS))}\n`);
  expect(line).toBe(`${JSON.stringify(entry("REDACTED"))}\n`);
});

test("text that passes the gate ahead of its use comes out as any other does", async () => {
  const texts = PLACES.flatMap((place) =>
    [TOKEN, WORDS].map((secret) => place.replace("§", secret)),
  );
  const unforeseen = `Also ${TOKEN}`;
  const expected = withoutSecrets([...texts, unforeseen]);
  await withGateAhead({ texts }, async () => {
    expect(withoutSecrets([...texts, unforeseen])).toEqual(expected);
    expect(withoutSecrets(expected)).toEqual(expected);
  });
});
