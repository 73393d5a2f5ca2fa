import { createHash } from "node:crypto";
import { Refusal } from "../../control/refusal.js";
import type { Forge } from "../../../protocol/repository.js";
import { bitbucket } from "./bitbucket.js";
import { forgejo, gitea } from "./gitea.js";
import { github } from "./github.js";
import { gitlab } from "./gitlab.js";
import type { Delivery, ForgeEvent, WebhookFormat } from "./webhook.js";

/** Gitea sends GitHub's headers beside its own, so it comes first. */
const FORMATS: readonly WebhookFormat[] = [gitea, forgejo, github, gitlab, bitbucket];

export interface VerifiedDelivery {
  readonly forge: Forge;
  /** The same when this delivery is sent again. Undefined when the forge gave it no id. */
  readonly fingerprint: string | undefined;
  readonly event: ForgeEvent;
  readonly path: string | undefined;
}

export function formatOf(forge: Forge): WebhookFormat {
  return FORMATS.find((format) => format.forge === forge)!;
}

/** Nothing in the body is looked at before its signature is. */
export function verifyDelivery(delivery: Delivery, secret: string): VerifiedDelivery {
  const format = FORMATS.find(
    (candidate) => delivery.header(candidate.eventHeader) && candidate.isSigned(delivery, secret),
  );
  if (!format) {
    throw new Refusal(
      "unauthenticated",
      "The delivery has no event header, or is not signed with this webhook's secret. Set the secret on the forge.",
    );
  }
  const id = format.idHeaders.map((name) => delivery.header(name)).find(Boolean);
  return {
    forge: format.forge,
    fingerprint: id && createHash("sha256").update(`${id}\n`).update(delivery.bytes).digest("hex"),
    ...readEvent(format, delivery),
  };
}

function readEvent(
  format: WebhookFormat,
  delivery: Delivery,
): Pick<VerifiedDelivery, "event" | "path"> {
  const event = delivery.header(format.eventHeader) ?? "";
  try {
    const payload: unknown = JSON.parse(delivery.json());
    return { event: format.read(event, payload), path: format.pathIn?.(payload) };
  } catch {
    throw new Refusal("invalid", `The body is not the JSON of a ${format.forge} "${event}" event.`);
  }
}
