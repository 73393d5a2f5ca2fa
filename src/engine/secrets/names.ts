import { createHash } from "node:crypto";
import { LANGUAGES, languageOf } from "../../model/languages.js";
import { extensionOf, nameOf } from "../../model/paths.js";
import { redact } from "./content.js";
import { globMatcher } from "./globs.js";

const words = (list: string): string[] => list.trim().split(/\s+/);

/** Rows are regular expressions over a whole file name, in lower case. */
const SECRET_NAMES = {
  environment: String.raw`.*\.env|\.envrc(?:\..*)?|\.env[._~-].*|\.flaskenv|\.dev\.vars(?:\..*)?`,
  sshKey: String.raw`(?:.*[._-])?id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]*)?|ssh_host_\w*_key`,
  privateKey: String.raw`.*\.(?:pem|key|p8|pk8|ppk|pvk|snk)|secring\.(?:gpg|pgp)`,
  keyStore: String.raw`.*\.(?:p12|pfx|pkcs12|jks|jceks|bks|keystore|keytab|keychain(?:-db)?)`,
  passwordStore: String.raw`.*\.(?:kdbx?|psafe3|1pif|htpasswd)|htpasswd|\.htdigest|wallet\.dat`,
  registryLogin: String.raw`.*\.npmrc|\.pypirc|\.dockercfg|\.?dockerconfigjson|\.yarnrc`,
  hostLogin: String.raw`[._]netrc|\.authinfo|\.git-credentials|\.gitcookies|\.msmtprc|\.fetchmailrc|\.?cookies\.txt`,
  databaseLogin: String.raw`\.pgpass|pgpass\.conf|\.my\.cnf|\.mylogin\.cnf`,
  cloudLogin: String.raw`\.s3cfg|\.boto|\.passwd-s3fs|\.?rclone\.conf|\.databrickscfg|\.sentryclirc|.*\.(?:publishsettings|ovpn)`,
  vaultLogin: String.raw`\.vault-token|\.?vault[_-]pass(?:word)?(?:\.txt)?`,
  terraform: String.raw`.*\.tfstate(?:\.[\d.]*backup)?|.*\.tfvars(?:\.json)?|\.terraformrc|terraform\.rc`,
  kubernetes: String.raw`.*\.kubeconfig`,
  signing: String.raw`(?:key|keystore|signing)\.properties|.*\.mobileprovision`,
  shellHistory: String.raw`\.(?:bash|zsh|sh|psql|mysql|python|node_repl)_history`,
};

/** Files that are secret only in their tool's folder. */
const SECRET_PATHS = {
  ssh: String.raw`\.ssh/[^/]+`,
  gnupg: String.raw`\.gnupg/(?:[^/]+/)?[^/]+`,
  docker: String.raw`\.docker/config\.json`,
  kubernetes: String.raw`\.kube/config`,
  // Deeper in a project, `auth.json` is mostly a translation or a fixture.
  packageManager: String.raw`(?:^|(?:\.?composer|pypoetry|\.codex|containers)/)auth\.(?:json|toml)`,
  system: String.raw`etc/g?shadow`,
  aws: String.raw`\.aws/(?:sso|cli)/cache/[^/]+`,
  maven: String.raw`\.m2/settings-security\.xml`,
  azure: String.raw`\.azure/(?:accesstokens|msal_token_cache)\.json`,
  github: String.raw`(?:\.config/)?gh/hosts\.ya?ml|\.config/hub`,
};

/** These exclude only data: `secrets.yml` holds secrets, and `secrets.ts` is source. */
const SECRET_WORDS = {
  general: String.raw`secrets?|credentials?|creds|passwords|passwd`,
  keys: String.raw`(?:api|private|secret|access)[_-]?keys?|(?:access|auth|api|refresh)[_-]?tokens?`,
  kubernetes: String.raw`kube[_-]?config`,
  environment: String.raw`(?<=\.)env(?=\.)`,
};
const SECRET_DATA_NAMES = {
  // A Kubernetes ServiceAccount in YAML holds no key.
  google: String.raw`(?:service[_-]?account|firebase-adminsdk).*\.json$|^token\.json$`,
  bare: String.raw`^\.?(?:password|token)(?:\.txt)?$|\.(?:password|token)$`,
};

const DATA_EXTENSIONS = new Set([
  "",
  ...words(`.json .jsonc .json5 .yml .yaml .toml .ini .cfg .conf .cnf .config .properties .xml
    .plist .csv .tsv .txt .enc .gpg .asc .age .dat .secret .secrets .credentials .password .token
    .local .dev .development .test .stage .staging .prod .production`),
]);

/** A copy of a secret file is as secret as the file. */
const COPY_SUFFIX = /(?:\.(?:bak|backup|old|orig|save|swp|tmp|dist|example|sample|template)|~)$/;

const anyOf = (rows: Record<string, string>): string => `(?:${Object.values(rows).join("|")})`;

const SECRET_NAME = new RegExp(`^${anyOf(SECRET_NAMES)}$`, "s");
const SECRET_PATH = new RegExp(`(?:^|/)${anyOf(SECRET_PATHS)}$`);
const SECRET_DATA = new RegExp(`${anyOf(SECRET_WORDS)}(?![a-z])|${anyOf(SECRET_DATA_NAMES)}`, "s");
const SECRET_FOLDER = /(?:^|\/)\.?(?:secrets|credentials)\/[^/]+$/;
/** A workflow such as `secret-scan.yml` is a program. */
const WORKFLOWS = ".github/workflows/";
const PROJECT_FILE = /^(?:package|tsconfig|composer|project)\b|^(?:cargo|pyproject|pom)\.|^\.git/;

/** An operator's patterns are globs. They add to the rules above and can remove none. */
export function secretNameMatcher(extraPatterns: readonly string[]): (path: string) => boolean {
  const isExtra = globMatcher(extraPatterns);
  return (path) =>
    hasSecretName(path.toLowerCase().trimEnd()) || isExtra(path) || holdsSecret(path);
}

const holdsSecret = (path: string): boolean =>
  /\w{12}|\d/.test(path) && redact(path, "text").redactions > 0;

/** A path with a token in it is listed without the token. A digest keeps two such paths apart. */
export function listedPath(path: string): string {
  if (!holdsSecret(path)) return path;
  const digest = createHash("sha256").update(path).digest("hex").slice(0, 8);
  return `${redact(path, "text").text} (${digest})`;
}

const DOCUMENT =
  /(?:^|\/)(?:docs?|documentation|guides?|manuals?|handbook|help|wiki|howto)\/(?:.*\/)?[^/]+\.txt$/;

/** `docs/passwords.txt` may be a guide or a list of passwords. Only its text tells: see `isGuide`. */
export function isSecretUnlessGuide(path: string): boolean {
  const lowered = path.toLowerCase();
  return DOCUMENT.test(lowered) && isNamedAsSecretData(lowered);
}

const SENTENCE = /(?:\p{L}{1,20}[,.]? ){5}\p{L}/u;
const FEWEST_SENTENCES = 10;

/** A third or more of it is sentences. The rest of a guide is code samples and lists. */
export function isGuide(text: string): boolean {
  const lines = text.split("\n").filter((line) => /\p{L}/u.test(line));
  const sentences = lines.filter((line) => SENTENCE.test(line)).length;
  return sentences >= FEWEST_SENTENCES && sentences >= lines.length / 3;
}

function hasSecretName(path: string): boolean {
  const name = nameOf(path).replace(COPY_SUFFIX, "");
  if (SECRET_NAME.test(name) || SECRET_PATH.test(path)) return true;
  return isNamedAsSecretData(path) && !DOCUMENT.test(path);
}

function isNamedAsSecretData(path: string): boolean {
  const name = nameOf(path).replace(COPY_SUFFIX, "");
  if (SECRET_DATA.test(name)) return isData(name) && !path.startsWith(WORKFLOWS);
  return SECRET_FOLDER.test(path) && isData(name) && !PROJECT_FILE.test(name);
}

function isData(name: string): boolean {
  const extension = extensionOf(name);
  if (!DATA_EXTENSIONS.has(extension)) return false;
  const language = languageOf(name);
  const isBuildScript = ["makefile", "dockerfile", "cmake"].includes(language);
  return name.startsWith(".") || (!isBuildScript && LANGUAGES[language].category !== "code");
}
