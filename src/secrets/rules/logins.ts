import { matchAt, type ContentRule } from "../rule.js";
import { isGenerated, isPlaceholder, mixesLettersAndDigits } from "../values.js";

interface LoginRow {
  readonly keywords: string;
  /** Starts at the keyword and ends with the secret, its only group. Every repeat is bounded. */
  readonly pattern: RegExp;
  readonly accepts?: (value: string) => boolean;
}

const LOGIN_ROWS: Record<string, LoginRow> = {
  urlPassword: {
    keywords: "://",
    pattern: /:\/\/[^\s:/?#"'`<>\\]{0,128}:(?!\d{1,5}[/?#,])([^\s"'`<>\\/]{1,512})(?=@[\w[${%<])/y,
  },
  urlPasswordWithSlash: {
    keywords: "://",
    pattern: /:\/\/[\w.%-]{1,128}:(?!\d{1,5}\/)([\w+=-]{1,64}\/[\w+=/-]{1,64})(?=@[\w-]+[.:/])/y,
    accepts: isGenerated,
  },
  urlToken: {
    keywords: "://",
    pattern: /:\/\/([\w-]{16,512})(?=(?::[\w-]{0,16})?@\w)/y,
    accepts: isGenerated,
  },
  goDataSource: {
    keywords: "@tcp( @unix(",
    pattern: /(?<=\w:([^\s"'`:]{1,128}))@/dy,
  },
  oracleDataSource: {
    keywords: "jdbc:oracle:",
    pattern: /jdbc:oracle:\w{1,8}:\w{1,64}\/([^\s"'@]{1,128})(?=@)/y,
  },
  authorizationHeader: {
    keywords: "authorization",
    pattern:
      /authorization\\?["'`]?\]?[ \t]{0,8}(?:[:=,(]|=>)?[ \t]{0,8}\\?["'`]?(?:bearer|basic|token|bot|apikey) ([\w.~+/=-]{6,8192})/iy,
    accepts: (value) => /\d|[a-z][A-Z].*[a-z][A-Z]|=$/.test(value) || value.length >= 20,
  },
  bearerToken: {
    keywords: "bearer",
    pattern: /bearer ([\w.~+/=-]{16,8192})/iy,
    accepts: mixesLettersAndDigits,
  },
  curlUser: {
    keywords: "curl",
    pattern:
      /curl (?:[^\n]|\\\r?\n){0,200}?(?<=\s)(?:-u ?|--user[ =])\\?["']?[^\s:"']{1,64}:([^\s"'`\\]{1,256})/y,
  },
  mysqlPassword: {
    keywords: "mysql mariadb",
    pattern:
      /(?:mysql|mariadb)[a-z]{0,8} (?:[^\n|;&]{0,200}? )?-p\\?["']?(?!\d+:\d)([^\s"'`\\]{3,256})/y,
  },
  commandPassword: {
    keywords: "sshpass login redis-cli",
    pattern:
      /(?:(?:sshpass|login) (?:[^\n|;&]{0,200}? )?-p|redis-cli (?:[^\n|;&]{0,200}? )?-a) \\?["']?([^\s"'`\\]{3,256})/y,
  },
  sqlPassword: {
    keywords: "identified",
    pattern: /identified (?:with \w{1,40} )?by \\?["']([^\s"'\\]{1,256})/iy,
  },
  signedUrl: {
    keywords: "sig= signature=",
    pattern: /(?<=[?&;](?:x-amz-|x-goog-)?)sig(?:nature)?=([\w%+/=-]{20,1024})/iy,
  },
  slackWebhook: {
    keywords: "hooks.slack.com",
    pattern: /hooks\.slack\.com\/(?:services|workflows|triggers)\/([\w/]{16,256})/y,
  },
  discordWebhook: {
    keywords: "/api/webhooks/",
    pattern: /\/api\/webhooks\/\d{15,22}\/([\w-]{30,256})/y,
  },
  teamsWebhook: {
    keywords: "/IncomingWebhook/",
    pattern: /\/IncomingWebhook\/([\w/-]{32,256})/y,
  },
  telegramBot: { keywords: ":AA", pattern: /(?<=\d{8}):(AA[\w-]{32,64})/y },
  terraformCloud: { keywords: ".atlasv1.", pattern: /\.atlasv1\.([\w=-]{40,256})/y },
  passwordHash: {
    keywords: "$2a$ $2b$ $2y$ $apr1$ $argon2",
    pattern: /\$(?:2[aby]\$\d\d|apr1|argon2[\w$=,]{1,40}p=\d)\$([\w./+$]{22,256})/y,
  },
};

function loginRule({ keywords, pattern, accepts }: LoginRow): ContentRule {
  return {
    keywords: keywords.split(" "),
    apply(scan, at) {
      const match = matchAt(pattern, scan.text, at);
      if (!match) return at;
      const value = match[1]!;
      const end = at + match[0].length;
      const [from, to] = match.indices?.[1] ?? [end - value.length, end];
      if (!isPlaceholder(value) && (accepts?.(value) ?? true)) scan.hide(from, to);
      return end;
    },
  };
}

export const LOGINS = Object.values(LOGIN_ROWS).map(loginRule);
