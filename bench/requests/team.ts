import { execFileSync } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { type AnyRequest, callApi, unchecked } from "../../src/protocol/client.js";
import type { Endpoint, ReplyOf } from "../../src/protocol/endpoints.js";
import { percentile } from "../service/measurements.js";
import type { Connected, Rig } from "../service/rig.js";
import { rulebookFor } from "./rulebook.js";

const PATIENCE = { timeoutMilliseconds: 20 * 60_000 };
const POLL_MILLISECONDS = 2_000;
const HEALTH_MILLISECONDS = 25;
const WARM_UP = 20;
const MEASURED = 30;

export function times<Item>(length: number, make: (number: number) => Item): Item[] {
  return Array.from({ length }, (_, number) => make(number));
}

/** A server, a real repository to work in, and the unit that costs are told in. */
export class Team {
  readonly paths: readonly string[];
  readonly tasks: readonly string[];
  /** The median, in milliseconds of the server's processor time. */
  ordinaryBrief = NaN;
  /** The workspace of that brief. */
  usual!: Connected;
  #asked = 0;

  constructor(
    readonly rig: Rig,
    readonly repository: string,
  ) {
    const git = (...args: string[]): string[] =>
      execFileSync("git", args, { cwd: repository, encoding: "utf8", maxBuffer: Infinity })
        .split("\0")
        .filter(Boolean);
    this.paths = git("ls-tree", "-rz", "--name-only", "HEAD");
    this.tasks = git("log", "-z", "--no-merges", "--format=%B", "-n", "400");
  }

  call<At extends Endpoint>(endpoint: At, request: AnyRequest = {}): Promise<ReplyOf<At>> {
    const send = callApi as (...given: unknown[]) => Promise<ReplyOf<At>>;
    return send(this.rig.server, endpoint, { ...PATIENCE, ...request });
  }

  nextTask(): string {
    return this.tasks[this.#asked++ % this.tasks.length]!.slice(0, 2_000);
  }

  /** A record at a time would take minutes, and all at once may be over the limit on a request. */
  async apply({ workspace: id }: Connected, rulebook: object): Promise<void> {
    for (const [section, records] of Object.entries(rulebook) as [string, unknown[]][]) {
      for (let first = 0; first < records.length; first += 200) {
        const part = unchecked({ [section]: records.slice(first, first + 200) });
        await this.call("POST /workspaces/:id/rulebook", { id, body: { rulebook: part } });
      }
    }
  }

  async untilIndexed(connected: Connected): Promise<void> {
    await this.rig.untilIndexed(connected, undefined, POLL_MILLISECONDS);
    await this.rig.untilIdle(POLL_MILLISECONDS);
  }

  async start({ workspace }: Connected, body: object = {}, via = "model"): Promise<number> {
    const start = { workspace_id: workspace, intent: this.nextTask(), ...body };
    const reply = await this.call("POST /sessions", { query: { via }, body: start });
    if ("session_id" in reply && reply.session_id !== null) return reply.session_id;
    throw new Error(`No session was opened: ${JSON.stringify(reply)}`);
  }

  /** The server's processor time in milliseconds, as the median of some runs. */
  async cost(runs: number, work: (run: number) => Promise<unknown>): Promise<number> {
    const costs: number[] = [];
    for (let run = 0; run < runs; run++) {
      const before = this.rig.processorMilliseconds();
      await work(run);
      costs.push(this.rig.processorMilliseconds() - before);
    }
    return percentile(costs, 0.5);
  }

  /** With the repository, 200 decisions and 50 skills. */
  async measureOrdinaryBrief(): Promise<void> {
    this.usual = await this.rig.connect(this.repository);
    await this.apply(this.usual, rulebookFor(this.paths, this.tasks.toReversed()));
    await this.untilIndexed(this.usual);
    const id = this.usual.workspace;
    const brief = (): Promise<unknown> =>
      this.call("POST /workspaces/:id/brief", { id, body: { intent: this.nextTask() } });
    await this.cost(WARM_UP, brief);
    this.ordinaryBrief = await this.cost(MEASURED, brief);
    this.print("An ordinary brief", this.ordinaryBrief);
  }

  /** Also gives the most time that the server's main thread took between two answers of /health. */
  async costAndHold(work: () => Promise<unknown>): Promise<[cost: number, hold: number]> {
    let isWorking = true;
    const cost = this.cost(1, work).finally(() => (isWorking = false));
    let hold = 0;
    while (isWorking) {
      const before = this.rig.processorMilliseconds("main thread");
      await setTimeout(HEALTH_MILLISECONDS);
      await this.call("GET /health");
      hold = Math.max(hold, this.rig.processorMilliseconds("main thread") - before);
    }
    return [await cost, hold];
  }

  print(name: string, milliseconds: number, remark = ""): void {
    const briefs = (milliseconds / this.ordinaryBrief).toFixed(1);
    const figures = `${milliseconds.toFixed(0).padStart(7)} ms ${briefs.padStart(7)} briefs`;
    console.log(`${name.padEnd(72)}${figures}  ${remark}`.trimEnd());
  }
}
