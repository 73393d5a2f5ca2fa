// A workspace in use, at a multiple of the usual size.
import { createHmac, randomUUID } from "node:crypto";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Connected, run } from "../service/rig.js";
import { rulebookFor } from "./rulebook.js";
import { type Team, times } from "./team.js";

/** Beside the 200 decisions and 50 skills of an ordinary brief. */
const USUAL = {
  policies: 10,
  rules: 20,
  entries: 40,
  finished: 20,
  live: 3,
  files: 30,
  commits: 3,
};
const LARGEST_SIZE = 10;

export class Company {
  size = 0;
  /** The latest of each. */
  session = 0;
  pullRequest = 0;
  #made = 0;

  private constructor(
    readonly team: Team,
    readonly repository: Connected,
    private readonly folder: string,
  ) {}

  /** Its default branch is some commits back, so that real ones can come as pull requests. */
  static async found(team: Team): Promise<Company> {
    const folder = join(team.rig.home, "..", `${randomUUID()}.git`);
    await run("git", ["clone", "--bare", "--shared", team.repository, folder]);
    const git = (...args: string[]): Promise<unknown> => run("git", ["-C", folder, ...args]);
    await git("branch", "latest", "HEAD");
    await git("branch", "trunk", `HEAD~${USUAL.commits * LARGEST_SIZE}`);
    await git("symbolic-ref", "HEAD", "refs/heads/trunk");
    const company = new Company(team, await team.rig.connect(folder), folder);
    await team.untilIndexed(company.repository);
    return company;
  }

  next(): number {
    return ++this.#made;
  }

  async fill(size: number): Promise<void> {
    const { team, repository } = this;
    this.size = size;
    const policies = times(USUAL.policies * size, (number) => ({
      ...{ key: `policy-${number}`, name: `Policy ${number}`, severity: "low", action: "warn" },
      trigger: { kind: "paths", paths: times(5, (each) => `**/area${number}x${each}/*.{ts,js}`) },
    }));
    const missions = [
      {
        key: "long",
        title: "A long mission",
        clauses: [{ text: "It works.", evidence: ["unit_test"] }],
      },
    ];
    await team.apply(repository, { missions });
    for (let count = 0; count < USUAL.finished * size; count++)
      await this.#finishOne(count % 4 === 0);
    for (let count = 0; count < USUAL.live * size; count++) this.session = await this.work();
    await team.apply(repository, { ...rulebookFor(team.paths, team.tasks, size), policies });
    const rules = times(USUAL.rules * size, (number) => ({
      ...{ title: `Rule ${number}`, ruling: "Keep to the way that the team has chosen." },
      do_not_use: [`package-${number}`, `@scope${number}/*`],
    }));
    const standards = times(USUAL.entries * size, (number) => `Standard ${number}: keep it plain.`);
    const rulebook = { constitution: { rules }, brain: { standards } };
    await team.call("POST /workspaces/:id/rulebook", {
      id: repository.workspace,
      body: { rulebook },
    });
    await team.call("POST /sessions/:id/context", { id: this.session, body: {} });
  }

  /** Opens a session of the mission as a hook does, without a brief. */
  open(): Promise<number> {
    return this.team.start(
      this.repository,
      { mission_id: "long", branch: `work-${this.next()}` },
      "hook",
    );
  }

  async work(): Promise<number> {
    const id = await this.open();
    await this.team.call("POST /sessions/:id/reports", { id, body: this.report() });
    return id;
  }

  report(): object {
    const first = this.next() * USUAL.files;
    const paths = times(
      USUAL.files,
      (each) => this.team.paths[((first + each) * 37) % this.team.paths.length]!,
    );
    return {
      files: paths.map((path) => ({ path, lines_added: 5 })),
      symbols: paths.map((path, each) => ({
        path,
        symbol: `name${each}`,
        contract_changed: each < 3,
      })),
    };
  }

  /** Gives the matter. */
  async ask(id: number): Promise<number> {
    const body = { title: `Which way for part ${this.next()}?`, question: "This one, or that?" };
    await this.team.call("POST /sessions/:id/decision-requests", { id, body });
    return (await this.team.call("GET /sessions/:id", { id })).matters.at(-1)!.id;
  }

  async #finishOne(isAnswered: boolean): Promise<void> {
    const { team } = this;
    const id = await this.open();
    if (isAnswered) {
      const body = { answer: "This one.", remember: true };
      await team.call("POST /matters/:id/answer", { id: await this.ask(id), body });
    }
    const evidence = [{ kind: "unit_test", label: `Suite ${id}`, status: "passed" }];
    await team.call("POST /sessions/:id/completion", { id, body: { evidence } });
    await team.call("POST /sessions/:id/end", { id, body: {} });
  }

  async deliver(event: string, payload: object): Promise<void> {
    const { path, secret } = this.repository.webhook;
    const body = JSON.stringify(payload);
    const headers = {
      "x-github-event": event,
      "x-github-delivery": randomUUID(),
      "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
    };
    const reply = await fetch(this.team.rig.server.url + path, { method: "POST", headers, body });
    if (!reply.ok) throw new Error(await reply.text());
  }

  /** Ends when the server has compared it and checked it against the rules. */
  async openPullRequest(): Promise<void> {
    const [number, branch] = [this.size, `proposal-${this.size}`];
    const git = async (...args: string[]): Promise<string> =>
      (await run("git", ["-C", this.folder, ...args])).stdout.trim();
    const sha = await git("rev-parse", `latest~${USUAL.commits * (LARGEST_SIZE - this.size)}`);
    for (const ref of [`refs/heads/${branch}`, `refs/pull/${number}/head`])
      await git("update-ref", ref, sha);
    const repo = { full_name: "company/product" };
    const pull_request = {
      state: "open",
      head: { sha, ref: branch, repo },
      base: { ref: "trunk", repo },
    };
    await this.deliver("pull_request", { action: "opened", number, pull_request });
    for (;;) {
      const list = await this.team.call("GET /workspaces/:id/pull-requests", {
        id: this.repository.workspace,
      });
      const { id, rules, reason } = list.pull_requests[0]!;
      this.pullRequest = id;
      if (reason.includes("cannot be checked")) throw new Error(reason);
      if (rules !== "pending") return;
      await setTimeout(1_000);
    }
  }
}
