import { termsOfText } from "../../engine/terms/terms.js";
import { compareText } from "../../model/paths.js";
import { type Coverage, pathCoverage, splitAtCommas } from "../../model/patterns.js";
import { remembered } from "../../model/remember.js";
import type { Skill, SkillRouter } from "../../protocol/rules/skill.js";
import type { TaskScope, Versioned } from "./governance.js";

const SELECTED_FILES_CONSIDERED = 5;

/** How sure each sign alone makes the router. */
const WEIGHTS = { namedFile: 0.9, keyword: 0.6, selectedFile: 0.4, name: 0.5, description: 0.5 };

export interface RoutedSkill {
  readonly record: Versioned<Skill>;
  /** From 0 to 1. */
  readonly score: number;
  readonly reason: string;
}

interface Sign {
  readonly weight: number;
  readonly reason: string;
}

/** The skills that reach the threshold, best first, up to the cap. */
export function routeSkills(
  skills: readonly Versioned<Skill>[],
  router: SkillRouter,
  scope: TaskScope,
): RoutedSkill[] {
  const taskTerms = new Set(termsOfText([scope.intent, ...scope.symbols].join(" ")));
  const coverageOf = pathsOf(skills);
  const files = {
    named: coverageOf(scope.files),
    selected: coverageOf(scope.selectedFiles.slice(0, SELECTED_FILES_CONSIDERED)),
  };
  return skills
    .map((record) => {
      const signs = signsFor(record.content, files, taskTerms).filter(({ weight }) => weight > 0);
      const reason =
        signs.map((sign) => sign.reason).join("; ") || "the threshold admits any skill";
      return { record, score: combine(signs), reason };
    })
    .filter(({ score }) => score >= router.threshold)
    .sort(
      (left, right) => right.score - left.score || compareText(left.record.key, right.record.key),
    )
    .slice(0, router.cap);
}

const pathsOf = remembered((skills: readonly Versioned<Skill>[]) =>
  pathCoverage(skills.flatMap(({ content }) => content.paths)),
);

const termsOf = remembered(({ keywords, name, description }: Skill) => {
  const distinct = (text: string): string[] => [...new Set(termsOfText(text))];
  return {
    keywords: keywords.flatMap(splitAtCommas).map((text) => ({ text, terms: distinct(text) })),
    name: distinct(name),
    description: distinct(description),
  };
});

function signsFor(
  skill: Skill,
  files: Record<"named" | "selected", Coverage>,
  taskTerms: ReadonlySet<string>,
): Sign[] {
  if (skill.always) return [{ weight: 1, reason: "applies to every task" }];
  const pathSign = files.named.coversAny(skill.paths)
    ? { weight: WEIGHTS.namedFile, reason: "covers a named file" }
    : {
        weight: files.selected.coversAny(skill.paths) ? WEIGHTS.selectedFile : 0,
        reason: "covers a selected file",
      };
  const { keywords, name, description } = termsOf(skill);
  return [
    pathSign,
    ...keywords
      .filter(({ terms }) => shareInTask(terms, taskTerms) === 1)
      .map(({ text }) => ({ weight: WEIGHTS.keyword, reason: `the task says "${text}"` })),
    {
      weight: WEIGHTS.name * shareInTask(name, taskTerms),
      reason: "its name shares words with the task",
    },
    {
      weight: WEIGHTS.description * shareInTask(description, taskTerms),
      reason: "its description shares words with the task",
    },
  ];
}

function shareInTask(terms: readonly string[], taskTerms: ReadonlySet<string>): number {
  return terms.filter((term) => taskTerms.has(term)).length / Math.max(1, terms.length);
}

/** As independent chances, so that signs add up and never pass 1. */
function combine(signs: readonly Sign[]): number {
  const doubt = signs.reduce((product, { weight }) => product * (1 - weight), 1);
  return Math.floor((1 - doubt) * 100 + 1e-9) / 100;
}
