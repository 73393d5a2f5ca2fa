import type { HeldFile } from "../../engine/section/piece.js";
import type { SelectedCode } from "../../engine/section/pipeline.js";
import { describeDefinition } from "../../engine/selection/definitions/describe.js";
import type { SelectedFile, Selection } from "../../engine/selection/selection.js";
import type { ManifestEntry } from "../../model/answers.js";
import { TOTAL_BUDGET } from "../../model/limits.js";
import { type Warning, wordWarnings } from "../../model/warnings.js";
import type { BrainEntry } from "../../protocol/rules/brain-entry.js";
import type { TrackedMission } from "../../protocol/rules/mission.js";
import { matchDecisions } from "../governance/decision-scope.js";
import type { Governance, TaskScope, Versioned } from "../governance/governance.js";
import { routeSkills } from "../governance/skill-router.js";
import type { Brief, BriefRequest } from "./brief.js";
import { type Shares, repositoryBudget, sharesOf } from "./budget.js";
import { type Section, entityOf } from "./section.js";
import type { MissionAnswer } from "./sections/answers.js";
import { constitutionSection } from "./sections/constitution.js";
import { contextSection, type WorkspaceContext } from "./sections/context.js";
import { decisionsSection } from "./sections/decisions.js";
import { missionSection } from "./sections/mission.js";
import { policiesSection } from "./sections/policies.js";
import { repositorySection } from "./sections/repository.js";
import { skillsSection } from "./sections/skills.js";
import { taskSection } from "./sections/task.js";
import { recordStamps, repositoryStamp } from "./stamps.js";

export interface BriefSources {
  readonly workspace: WorkspaceContext["workspace"];
  readonly governance: Governance;
  readonly brain: readonly BrainEntry[];
  readonly mission: Versioned<TrackedMission> | undefined;
  readonly answers?: readonly MissionAnswer[];
  readonly code: SelectedCode;
  /** Where the rules come from a file, these replace the advice to fill in a server's brain. */
  readonly rulebookWarnings?: readonly Warning[] | undefined;
}

export function compileBrief(sources: BriefSources, request: BriefRequest): Brief {
  const { code, rulebookWarnings } = sources;
  const total = request.budget ?? TOTAL_BUDGET;
  const shares = sharesOf(total);
  const scope = { ...request, ...reachOf(code.selection) };

  const guidance = guidanceSections(sources, scope, shares);
  const task = taskSection(request.intent);
  const roomLeft = total - textOf([...guidance, task]).length;
  const repository = repositorySection(code, repositoryBudget(shares.repository, roomLeft));

  const sections = [...guidance, repository, task];
  const text = textOf(sections);
  const manifest = sections.flatMap((section) => section.manifest);
  const warnings = sections
    .flatMap((section) => section.warnings)
    .filter(({ kind }) => kind !== "no-brain" || rulebookWarnings === undefined)
    .concat(rulebookWarnings ?? []);
  if (text.length > total)
    warnings.push({ kind: "over-budget", characters: text.length, budget: total });
  return {
    text,
    sections: sections.map(({ name, text, budget }) => ({ name, characters: text.length, budget })),
    warnings: wordWarnings(warnings),
    manifest,
    cut: sections.flatMap(({ name: section, cut }) =>
      cut.map(({ kind, reference, entity }) => ({ section, kind, reference, entity })),
    ),
    definitions: definitionsOf(repository),
    ...originsOf(sources, manifest, repository.files, repository.held),
  };
}

export function definitionsOf({
  definitions,
}: Pick<Selection, "definitions">): NonNullable<Brief["definitions"]> {
  return definitions.map((each) => ({
    repository: each.file.repository.name,
    ...describeDefinition(each),
  }));
}

/** What a brief was built on, given what its text holds. */
export function originsOf(
  { governance, mission, code }: BriefSources,
  held: readonly Omit<ManifestEntry, "tokens">[],
  files: readonly SelectedFile[],
  heldFiles: readonly HeldFile[] = files,
): Pick<Brief, "files" | "repositories" | "reach" | "stamps"> {
  return {
    files: files.map(({ repository, path, score, via, reason, variants }) => ({
      repository: repository.name,
      path,
      score,
      via,
      reason,
      ...(variants && { variants }),
    })),
    repositories: code.repositories.map(({ name, branch, index }) => ({
      name,
      branch,
      commit: index.commit,
    })),
    reach: reachOf(code.selection),
    stamps: {
      ...recordStamps(governance, mission, held),
      repositories: code.repositories.map((each) => repositoryStamp(each, heldFiles)),
    },
  };
}

/** All but the repository and the task. */
export function guidanceSections(
  { workspace, governance, brain, mission, answers = [], code }: BriefSources,
  scope: TaskScope,
  shares: Shares,
): Section[] {
  // What was read off the workspace's code says nothing of another project.
  const isForeign = code.warnings.some(({ kind }) => kind === "foreign-checkout");
  const known = brain.filter(({ repository }) => !isForeign || repository === null);
  const homes = code.repositories.length > 1 ? code.selection.files : [];
  const files = [...scope.files, ...scope.selectedFiles].map((path) => ({
    path,
    repository: homes.find((file) => file.path === path)?.repository.name,
  }));
  const decisions = decisionsSection(matchDecisions(governance.decisions, scope), shares.decisions);
  // A remembered answer is not said twice.
  const briefed = new Set(decisions.manifest.map(({ entity }) => entity));
  const isBriefed = (key: string | undefined): boolean =>
    governance.decisions.some(
      (each) => each.key === key && briefed.has(entityOf("decision", each)),
    );
  const unsaid = answers.filter(
    ({ answer }) => !answer.decision || !isBriefed(answer.decision.key),
  );
  return [
    policiesSection(governance.policies),
    constitutionSection(governance.constitution),
    skillsSection(routeSkills(governance.skills, governance.router, scope), shares.skills),
    decisions,
    contextSection(
      {
        workspace,
        profile: governance.profile,
        brain: known,
        repositories: connectedIn(code),
        files,
      },
      shares.context,
    ),
    missionSection(mission, unsaid, shares.mission),
  ];
}

/** One that has no index yet is named only in a warning. */
function connectedIn({ repositories, warnings }: SelectedCode): string[] {
  const unindexed = warnings.flatMap((warning) =>
    warning.kind === "not-indexed" ? warning.repository : [],
  );
  return [...repositories.map(({ name }) => name), ...unindexed];
}

function textOf(sections: readonly Pick<Section, "text">[]): string {
  return sections.map(({ text }) => text).join("");
}

function reachOf(selection: Selection): Brief["reach"] {
  const definedSymbols = selection.files
    .filter(({ via }) => via === "named")
    .flatMap(({ repository, file }) => repository.index.definitions(file).map(({ name }) => name));
  const selectedFiles = selection.files.flatMap(({ path, variants = [] }) => [path, ...variants]);
  return { selectedFiles, definedSymbols: [...new Set(definedSymbols)] };
}
