import { foldersAbove, folderOf, isInside } from "../../../model/paths.js";
import { clipped, code } from "../../../model/wording.js";
import { mentionsOf } from "../procedures/mentions.js";
import { targetsOf } from "../procedures/targets.js";
import { Ways, type Way } from "../procedures/ways.js";
import type { Evidence, Proposal } from "../proposal.js";
import { firstOfEach, inFolder, placeOf, type Survey } from "../survey.js";
import { TASKS, TOOLCHAINS } from "../tables/tasks.js";

/** What CI and the docs agree on beats what either says, and that beats what is only there. */
const WEIGHTS = { ci: 3, docs: 3, defined: 2, usual: 0.25 };
/** The package that it names has the command itself. */
const HANDS_ON = /^(?:p?npm|bun|yarn) .*(?:--filter|--prefix|workspace|-w)[ =][\w@]/;
/** Small: CI's flags are mostly there because the plain command fails. */
const COST_OF_A_WORD = 0.1;
/** One project of several. */
const NARROWED = / (?:-p|--project|--package|-pl) |\.csproj|^\S+ :/;
/** It counts as linting where there is no linter. */
const FORMATTER = /\b(?:fmt|format|black|pint|php-cs-fixer)\b/;
const MOST_A_TASK = 3;
const LONGEST_COMMAND = 160;
const LONGEST_SCRIPT = 80;

interface Candidate extends Way {
  readonly support: Map<keyof typeof WEIGHTS, Evidence>;
}

/** How to test, regenerate, migrate, check and build: the best way in each folder and toolchain. */
export async function detectProcedures(survey: Survey): Promise<Proposal[]> {
  const candidates = (await candidatesOf(survey))
    .filter((each) => each.command.length <= LONGEST_COMMAND && hasWork(survey, each))
    .filter((each) => isMentioned(each) || !HANDS_ON.test(each.target?.body[0] ?? ""))
    .sort(
      (left, right) => scoreOf(right) - scoreOf(left) || left.command.length - right.command.length,
    );
  const best = firstOfEach(candidates, keyOf, 1);
  const needed = best.filter(
    (each, at) => !best.some((other, otherAt) => covers(other, each, otherAt < at)),
  );
  const sizes = new Map(needed.map((each) => [each, codeOf(survey, each, survey.sources).length]));
  const tasks = Object.keys(TASKS);
  needed.sort(
    (left, right) =>
      tasks.indexOf(left.task) - tasks.indexOf(right.task) || sizes.get(right)! - sizes.get(left)!,
  );

  return firstOfEach(needed, ({ task }) => task, MOST_A_TASK).map((candidate) => {
    const { task, folder, command, target, support } = candidate;
    const script = target && /^(?:npm|composer)$/.test(target.runner) ? target.body[0] : "";
    const runs = script ? ` (${clipped(script, LONGEST_SCRIPT)})` : "";
    return {
      key: keyOf(candidate),
      part: "standards",
      category: "Commands",
      usefulness: TASKS[task].usefulness,
      folder,
      text: `${TASKS[task].verb} with ${code(command)}${runs}${inFolder(folder)}`,
      evidence: [...support.values()],
    };
  });
}

async function candidatesOf(survey: Survey): Promise<Candidate[]> {
  const [targets, mentions] = await Promise.all([targetsOf(survey), mentionsOf(survey)]);
  const ways = new Ways(survey, targets);
  const candidates = new Map<string, Candidate>();
  function add(way: Way | undefined, by: keyof typeof WEIGHTS, cite: () => Evidence): void {
    if (!way) return;
    const id = `${way.folder}\n${way.command}`;
    const candidate = candidates.get(id) ?? { ...way, support: new Map() };
    if (!candidate.support.has(by)) candidate.support.set(by, cite());
    candidates.set(id, candidate);
  }

  for (const target of targets) add(ways.ofTarget(target), "defined", () => target.evidence);
  for (const { by, command, folders, cite } of mentions) {
    add(folders.map((folder) => ways.ofCommand(command, folder)).find(Boolean), by, cite);
  }
  const usual = [...new Set(survey.setupFiles.map(folderOf))].flatMap((folder) =>
    ways.usualIn(folder),
  );
  const documents = await survey.read(usual.map(({ path }) => path));
  for (const { way, path } of usual) {
    const document = documents.get(path);
    if (document) add(way, "usual", () => document.citeBest());
  }
  return [...candidates.values()];
}

/** A package can generate several things, and has one way to do anything else. */
function keyOf({ task, folder, toolchain, target }: Way): string {
  return `procedure ${task} ${folder} ${task === "generate" ? (target?.name ?? toolchain) : toolchain}`;
}

function isMentioned({ support }: Candidate): boolean {
  return support.has("ci") || support.has("docs");
}

function scoreOf({ task, support, command, target }: Candidate): number {
  const words = target ? target.name.split(/[:_-]/).length + 1 : command.split(" ").length;
  const isLesser = NARROWED.test(command) || (task === "lint" && FORMATTER.test(command));
  const cost = words * COST_OF_A_WORD + Number(isLesser);
  return [...support.keys()].reduce((sum, by) => sum + WEIGHTS[by], -cost);
}

/** A workspace's command serves its packages, unless one has its own that people are told of. */
function covers(wider: Candidate, other: Candidate, isBetter: boolean): boolean {
  if (wider === other || wider.task !== other.task) return false;
  if (other.task === "generate" && wider.target?.name !== other.target?.name) return false;
  // A script that nobody mentions and that calls no known tool may do anything, or be out of date.
  if (other.toolchain === "" && other.target?.runner === "sh" && other.task === "test")
    if (isMentioned(wider) && !isMentioned(other)) return true;
  if (wider.folder === other.folder)
    return isBetter && (wider.toolchain === "" || other.toolchain === "");
  const isAbove = foldersAbove(other.folder).includes(wider.folder) && other.folder !== "";
  return (
    isAbove &&
    wider.toolchain === other.toolchain &&
    (!isMentioned(other) || other.command.includes(" --workspace"))
  );
}

/** A test command needs tests, and a side tool's commands count only where people are told of them. */
function hasWork(survey: Survey, candidate: Candidate): boolean {
  const { task, folder, toolchain } = candidate;
  if (placeOf(folder) !== "source" && !(placeOf(folder) === "test" && /test|e2e/.test(task)))
    return false;
  // Rust keeps its unit tests in the source files.
  return (
    task !== "test" || toolchain === "cargo" || codeOf(survey, candidate, survey.tests).length > 0
  );
}

function codeOf(survey: Survey, { folder, toolchain }: Way, files: readonly number[]): number[] {
  const { sources = /./ } = TOOLCHAINS[toolchain] ?? {};
  return files.filter(
    (id) => isInside(folder, survey.pathOf(id)) && sources.test(survey.pathOf(id)),
  );
}
