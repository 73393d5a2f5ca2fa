type StatusOutcome =
  | { readonly kind: "posted" }
  | { readonly kind: "rate-limited"; readonly milliseconds: number }
  /** Likely to pass: worth another try. */
  | { readonly kind: "failed"; readonly reason: string }
  /** Lasts until a person changes something. */
  | { readonly kind: "refused"; readonly reason: string };

interface ForgeReply {
  readonly status: number;
  readonly headers: Pick<Headers, "get">;
  readonly text: string;
}

const MINUTE = 60_000;
/** No forge's window is longer. */
const LONGEST_WAIT = 60 * MINUTE;

const ADVICE = new Map([
  [401, "Set a valid token on the repository."],
  [403, "Give the repository's token the right to write commit statuses."],
  [404, "Check that the commit is pushed, and that the token may write commit statuses."],
  [422, "Check that the commit is pushed."],
]);

export function outcomeOf(reply: ForgeReply, now: number): StatusOutcome {
  const { status, text } = reply;
  if (status >= 200 && status < 300) return { kind: "posted" };
  // GitLab says this when the status is already in that state.
  if (status === 400 && text.includes("Cannot transition status")) return { kind: "posted" };
  if (isRateLimit(reply)) {
    const milliseconds = Math.min(Math.max(waitAskedFor(reply, now), 1_000), LONGEST_WAIT);
    return { kind: "rate-limited", milliseconds };
  }
  const reason = `The forge answered HTTP ${status}. ${ADVICE.get(status) ?? ""}`.trim();
  return { kind: status >= 500 || status === 408 || status === 409 ? "failed" : "refused", reason };
}

/** GitHub answers a rate limit with 403 too. */
function isRateLimit({ status, headers, text }: ForgeReply): boolean {
  if (status !== 403) return status === 429;
  const isSpent = headers.get("x-ratelimit-remaining") === "0";
  return isSpent || headers.get("retry-after") !== null || /rate limit/i.test(text);
}

export function waitAskedFor({ headers }: Pick<ForgeReply, "headers">, now: number): number {
  const retryAfter = headers.get("retry-after") ?? "";
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter) * 1_000;
  if (!Number.isNaN(Date.parse(retryAfter))) return Date.parse(retryAfter) - now;
  const reset = Number(headers.get("x-ratelimit-reset"));
  return headers.get("x-ratelimit-remaining") === "0" && reset > 0 ? reset * 1_000 - now : MINUTE;
}
