import { createHmac } from "node:crypto";
import { join } from "node:path";
import { expect } from "vitest";
import type { Api, Reply } from "./api.js";
import { afterFile } from "./cleanup.js";
import { Forge } from "./forge.js";
import { createRepository, temporaryFolder } from "./repositories.js";
import { SHOP, Team } from "./sessions.js";
import { eventually } from "./wait.js";

const HEADERS = {
  github: (event: string, mac: string) => ({ "x-github-event": event, "x-hub-signature-256": mac }),
  bitbucket: (event: string, mac: string) => ({ "x-event-key": event, "x-hub-signature": mac }),
  gitlab: (event: string, _: string, secret: string) => ({
    "x-gitlab-event": event,
    "x-gitlab-token": secret,
  }),
};

/** A repository on a forge with real git, whose API keeps the statuses that it is sent. */
export async function hostedShop(admin: Api, kind: keyof typeof HEADERS = "github", root = "") {
  const forge = await new Forge(temporaryFolder()).start();
  afterFile(() => forge.close());
  const checkout = createRepository(SHOP);
  checkout.createRemote(join(forge.folder, root, "acme/shop.git"));
  const statuses: Reply["body"][] = [];
  /** What a GET gives, by the last word of its path. */
  const lists: Record<string, object> = {};
  const api = { refuses: (() => false) as (status: Reply["body"]) => boolean };
  forge.api = ({ method, url }, text) => {
    const list = lists[/([\w-]+)(\?|$)/.exec(url!)![1]];
    if (method === "GET") return { status: list ? 200 : 404, body: list ?? {} };
    const status = { path: url, ...JSON.parse(text) };
    if (api.refuses(status)) return { status: 404, body: {} };
    statuses.push(status);
    return { status: 201, body: {} };
  };
  const team = await Team.create(admin);
  const { id, webhook } = await admin.connect(team.id, `${forge.url}${root}/acme/shop.git`, {
    forge: kind,
    credential: { kind: "token", token: "forge-token" },
  });

  const deliver = async (event: string, payload: object) => {
    const body = JSON.stringify(payload);
    const mac = `sha256=${createHmac("sha256", webhook.secret).update(body).digest("hex")}`;
    const headers = HEADERS[kind](event, mac, webhook.secret);
    expect((await admin.as(undefined).call("POST", webhook.path, body, headers)).status).toBe(202);
  };
  /** As GitHub describes one. */
  const pullRequest = (
    sha: string,
    { number = 7, branch = "fix", base = "main", from = "acme/shop", state = "open" } = {},
  ) => ({
    ...{ number, state, title: "Refunds", updated_at: new Date().toISOString() },
    head: { sha, ref: branch, repo: { full_name: from } },
    base: { ref: base, repo: { full_name: "acme/shop" } },
  });
  const open = (...given: Parameters<typeof pullRequest>) => {
    const details = pullRequest(...given);
    return deliver("pull_request", { number: details.number, pull_request: details });
  };
  const posted = (commit: string, name = "rules") =>
    statuses.filter(
      (each) =>
        each.path.includes(`/${commit}`) && (each.context ?? each.name) === `madebook/${name}`,
    );
  /** Waits until the forge's last status for the commit is that one. */
  const becomes = (commit: string, state: string, description = "", name = "rules") =>
    eventually(() => {
      const last = posted(commit, name).at(-1);
      expect(last).toMatchObject({ state, description: expect.stringContaining(description) });
      return last;
    });
  return { id, forge, api, team, checkout, lists, deliver, pullRequest, open, posted, becomes };
}
