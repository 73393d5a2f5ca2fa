import { github, listPullRequests, listStatuses } from "./github.js";
import { hmac, matches, type WebhookFormat } from "./webhook.js";

/** The payloads are GitHub's. Forgejo sends the same headers under its own name. */
function giteaNamed(name: string): WebhookFormat {
  return {
    ...github,
    forge: "gitea",
    eventHeader: `x-${name}-event`,
    idHeaders: [`x-${name}-delivery`],
    listPullRequests: (get, repository) =>
      listPullRequests(get, repository, "sort=recentupdate&limit=30"),
    listResults: listStatuses,
    isSigned(delivery, secret) {
      const signature = delivery.header(`x-${name}-signature`);
      const signs = (content: string | Buffer): boolean =>
        matches(signature, hmac(secret, content).toString("hex"));
      // In form mode it signs the JSON inside the form.
      return signs(delivery.bytes) || signs(delivery.json());
    },
  };
}

export const gitea = giteaNamed("gitea");
export const forgejo = giteaNamed("forgejo");
