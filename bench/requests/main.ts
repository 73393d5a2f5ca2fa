// Measures what a request costs the server, in processor time and in ordinary briefs.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command } from "commander";
import { Rig } from "../service/rig.js";
import { WALKS } from "./operations.js";
import { STALLS } from "./stalls.js";
import { storage } from "./storage.js";
import { Team } from "./team.js";

type Part = (team: Team, operations: RegExp) => Promise<void>;

const PARTS: Record<string, Part> = { storage, ...STALLS, ...WALKS };

const program = new Command("npm run bench:requests --")
  .argument("<repository>", "a git repository on this machine")
  .option("--only <parts...>", `some of: ${Object.keys(PARTS).join(", ")}`)
  .option("--operations <pattern>", "walks only those whose names match, such as ^session", "")
  .parse();
const { only = Object.keys(PARTS), operations } = program.opts<{
  only?: string[];
  operations: string;
}>();
const repository = resolve(program.args[0]!);

const scratch = mkdtempSync(join(tmpdir(), "madebook-bench-"));
try {
  const settings = { MADEBOOK_ALLOW_SOURCES: `${repository},${scratch}` };
  await new Rig(scratch, settings).with(0, async (rig) => {
    const team = new Team(rig, repository);
    await team.measureOrdinaryBrief();
    for (const name of only)
      await (PARTS[name] ?? program.error(`There is no part named ${name}.`))(
        team,
        new RegExp(operations),
      );
  });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
