// The address is a secret, its host too. So no word of an error or of the receiver is passed on.
import { systemCodeOf } from "../../model/errors.js";
import { callForge } from "../forges/request.js";
import { waitAskedFor } from "../forges/statuses/outcome.js";

interface Setback {
  readonly reason: string;
  /** The least wait before the next try. */
  readonly milliseconds: number;
}

/** For a refusal that lasts until a person mends the webhook, and the most that a receiver can ask. */
const LONGEST_WAIT_MILLISECONDS = 60 * 60_000;

/** Gives nothing once the receiver has taken it. */
export async function post(url: string, body: unknown): Promise<Setback | undefined> {
  let response: Response;
  try {
    response = await callForge(new URL(url), undefined, undefined, { method: "POST", body });
  } catch (error) {
    const code = systemCodeOf((error as Error).cause);
    const cause = code === "ABORT_ERR" ? "no answer in time" : (code ?? "the connection failed");
    return { reason: `The receiver cannot be reached (${cause}).`, milliseconds: 0 };
  }
  const { ok, status, headers } = response;
  if (ok) return undefined;
  const reason = `The receiver answered HTTP ${status}.`;
  if (status === 429 || status === 408 || status >= 500) {
    const asked =
      status === 429 || headers.has("retry-after") ? waitAskedFor(response, Date.now()) : 0;
    return { reason, milliseconds: Math.min(asked, LONGEST_WAIT_MILLISECONDS) };
  }
  const advice =
    status < 400
      ? "No redirect is followed: set MADEBOOK_NOTIFY_URL to the final address"
      : "Check the webhook and MADEBOOK_NOTIFY_URL";
  return { reason: `${reason} ${advice}, and restart.`, milliseconds: LONGEST_WAIT_MILLISECONDS };
}
