import { matchAt, type ContentRule } from "../rule.js";

const ALNUM = "[A-Za-z0-9]";
const HEX = "[A-Fa-f0-9]";
const URL_SAFE = String.raw`[\w-]`;
const BASE64 = "[A-Za-z0-9+/=]";
const DOTTED = String.raw`(?:\.[\w-]+){0,4}`;

/**
 * Prefixes, and what follows them. Lengths are lower bounds, and often below the provider's own:
 * providers lengthen their tokens, and part of a token is still worth hiding.
 */
const FORMATS: Record<string, readonly [prefixes: string, body: string]> = {
  Madebook: ["vos_", `${URL_SAFE}{16,}`],
  "1Password": ["ops_eyJ", `[\\w+/=-]{40,}`],
  age: ["AGE-SECRET-KEY-1", "[A-Z0-9]{40,}"],
  Alibaba: ["LTAI", `${ALNUM}{12,24}(?!${ALNUM})`],
  "Anthropic, OpenAI and OpenRouter": [
    "sk-ant- sk-proj- sk-svcacct- sk-admin- sk-or-v1-",
    `${URL_SAFE}{16,}`,
  ],
  "OpenAI (older) and its imitators": ["sk-", `${ALNUM}{20,}`],
  Artifactory: ["AKCp cmVmdGtu", `${ALNUM}{50,}`],
  Atlassian: ["ATATT3 ATCTT3 ATBB", `[\\w=-]{28,}`],
  "AWS key id": ["AKIA ASIA ABIA", `[A-Z0-9]{16,20}(?!${ALNUM})`],
  "AWS Bedrock": ["ABSK", `${BASE64}{100,}`],
  Brevo: ["xkeysib- xsmtpsib-", `${URL_SAFE}{60,}`],
  Buildkite: ["bkua_", `${ALNUM}{40,}`],
  CircleCI: ["CCIPAT_ CCIPRJ_", String.raw`\w{40,}`],
  "crates.io": ["cio", `${ALNUM}{32}(?!${ALNUM})`],
  Databricks: ["dapi", `${HEX}{32,}`],
  DigitalOcean: ["dop_v1_ doo_v1_ dor_v1_", `${HEX}{40,}`],
  Docker: ["dckr_pat_ dckr_oat_", `${URL_SAFE}{20,}`],
  Doppler: ["dp.pt. dp.st. dp.sa. dp.ct.", String.raw`(?:[\w-]{1,35}\.)?${ALNUM}{40,}`],
  Figma: ["figd_", `${URL_SAFE}{30,}`],
  "Fly.io": ["fo1_ fm2_", `[\\w+/=-]{40,}`],
  GitHub: ["ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", String.raw`\w{20,}${DOTTED}`],
  GitLab: [
    "glpat- gloas- gldt- glrt- glrtr- glcbt- glptt- glft- glimt- glagent- glsoat- glffct- GR1348941",
    `${URL_SAFE}{16,}${DOTTED}`,
  ],
  "Google API": ["AIza", `${URL_SAFE}{30,}`],
  "Google OAuth": ["GOCSPX- ya29. 1//0", `${URL_SAFE}{24,}${DOTTED}`],
  Grafana: ["glsa_ glc_", `[\\w+/=]{32,}`],
  Groq: ["gsk_", `${ALNUM}{40,}`],
  Heroku: ["HRKU-", `${URL_SAFE}{30,}`],
  "Hugging Face": ["hf_ api_org_", `${ALNUM}{30,}`],
  "JSON Web Token": ["eyJ", String.raw`${URL_SAFE}{8,}\.[\w-]*\.[\w-]*(?:\.[\w-]+){0,2}`],
  LangSmith: ["lsv2_pt_ lsv2_sk_", String.raw`\w{32,}`],
  Linear: ["lin_api_ lin_oauth_", `${ALNUM}{32,}`],
  Mailgun: ["key-", `${HEX}{32}(?!${ALNUM})`],
  Mapbox: ["sk.eyJ", `${URL_SAFE}{20,}${DOTTED}`],
  Netlify: ["nfp_", `${ALNUM}{32,}`],
  "New Relic": ["NRAK- NRII-", `${URL_SAFE}{27,}`],
  Notion: ["ntn_ secret_", `${ALNUM}{40,}`],
  npm: ["npm_", `${ALNUM}{30,}`],
  NuGet: ["oy2", `[a-z0-9]{43}(?!${ALNUM})`],
  Perplexity: ["pplx-", `${ALNUM}{40,}`],
  PlanetScale: ["pscale_pw_ pscale_tkn_ pscale_oauth_", `${URL_SAFE}{30,}`],
  Postman: ["PMAK-", `${URL_SAFE}{50,}`],
  Pulumi: ["pul-", `${HEX}{40,}`],
  PyPI: ["pypi-AgE", `${URL_SAFE}{20,}`],
  Replicate: ["r8_", `${ALNUM}{36,}`],
  RubyGems: ["rubygems_", `${HEX}{40,}`],
  SendGrid: ["SG.", String.raw`${URL_SAFE}{16,}\.[\w-]{16,}`],
  Sentry: ["sntrys_ sntryu_", `[\\w+/=]{40,}`],
  Shopify: ["shpat_ shpca_ shppa_ shpss_", `${ALNUM}{32,}`],
  Slack: ["xoxa- xoxb- xoxc- xoxd- xoxe- xoxp- xoxr- xoxs- xapp-", `${URL_SAFE}{10,}`],
  SonarQube: ["sqa_ sqp_ squ_", `${HEX}{40,}`],
  Square: ["sq0atp- sq0csp-", `${URL_SAFE}{22,}`],
  Stripe: ["sk_live_ sk_test_ rk_live_ rk_test_ whsec_", "[A-Za-z0-9+/]{10,}"],
  Supabase: ["sbp_ sb_secret_", `${URL_SAFE}{30,}`],
  Tailscale: ["tskey-", `${URL_SAFE}{24,}`],
  Vault: ["hvs. hvb. hvr.", `${URL_SAFE}{24,}`],
  xAI: ["xai-", `${ALNUM}{60,}`],
};

/** A prefix this long marks a token even in the middle of a word. */
const UNMISTAKABLE_LENGTH = 6;
// An escape such as `\n` or `%20` ends a word too.
const WORD_START = /(?<![A-Za-z0-9])|(?<=\\[nrt]|%[0-9A-Fa-f]{2})/y;
const TOKEN_CHARACTERS = /[\w-]*/y;
const LOWER_CASE_WORDS = /^[a-z]{1,12}(?:[_.-][a-z]{1,14}\d?)+$/;

function tokenRule(prefix: string, body: string): ContentRule {
  let pattern: RegExp | undefined;
  return {
    keywords: [prefix],
    apply(scan, at) {
      const { text } = scan;
      if (!text.startsWith(prefix, at)) return at;
      if (prefix.length < UNMISTAKABLE_LENGTH && !matchAt(WORD_START, text, at)) return at;
      const start = at + prefix.length;
      const token = matchAt((pattern ??= new RegExp(body, "y")), text, start)?.[0];
      if (token === undefined) return start + matchAt(TOKEN_CHARACTERS, text, start)![0].length;
      if (!LOWER_CASE_WORDS.test(token)) scan.hide(at, start + token.length);
      return start + token.length;
    },
  };
}

export const PROVIDER_TOKENS = Object.values(FORMATS).flatMap(([prefixes, body]) =>
  prefixes.split(" ").map((prefix) => tokenRule(prefix, body)),
);
