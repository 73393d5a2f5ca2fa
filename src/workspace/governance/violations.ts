// The one place where a change meets the rules, whether an agent reported it or it was observed.
import type {
  Comparison,
  FileChange,
  ObservedViolation,
  SymbolChange,
  UnreadFile,
  ViolationPlace,
} from "../../model/changes.js";
import { type Coverage, nameCoverage, nameMatcher, pathCoverage } from "../../model/patterns.js";
import { remembered } from "../../model/remember.js";
import { quote, quoteSome, clipped } from "../../model/wording.js";
import type { Constitution } from "../../protocol/rules/constitution.js";
import type { Policy, Trigger } from "../../protocol/rules/policy.js";
import { namesAdded } from "../../protocol/sessions/compared.js";
import type { ChangedSymbol } from "../../protocol/sessions/inputs.js";
import type { Violation } from "../../protocol/sessions/matters.js";
import type { Footprint } from "../../protocol/sessions/state.js";

/** `Governance` is one, and so is what a rulebook says. */
export interface CheckedRules {
  readonly policies: readonly { readonly id: number | string; readonly content: Policy }[];
  readonly constitution: { readonly approved: boolean; readonly content: Constitution } | undefined;
}

/** A report need not say where. */
type Place = Pick<ViolationPlace, "subject"> & Partial<ViolationPlace>;

/** What the rules ask of a change. */
interface Change {
  readonly files: readonly FileChange[];
  readonly contracts: readonly Place[];
  readonly dependencies: readonly Place[];
  readonly imports: readonly Place[];
  /** The symbols that it defines or uses. */
  readonly names: readonly Place[];
  readonly branch: string | null;
}

interface Breach {
  readonly places: readonly Place[];
  readonly fault: string;
  readonly fix: string;
  /** For an agent whose own word is all that is known, and who has to say that it is done. */
  readonly fixAndReport: string;
}

type Finding = Breach & Pick<Violation, "key" | "rule" | "action">;

const RESTORE =
  "Undo the change. Then report each file as modified with lines_added and lines_removed 0, or as deleted if you added it.";
const TAKE_OUT =
  "Take it out. Then report the file or manifest again in files, and leave it out of symbols and dependencies_added.";

/** Checks a session's changes against the policies and the do-not-use lists. */
export function violationsOf(
  rules: CheckedRules,
  footprint: Footprint,
  branch: string | null,
  account: "reported" | "observed" = "reported",
): Violation[] {
  const { files, symbols, dependencies, imports = [], secrets = [] } = footprint;
  const placeOf = ({ symbol, path }: ChangedSymbol): Place => ({ subject: symbol, path });
  const change: Change = {
    files,
    contracts: symbols.filter(changesShape).map(placeOf),
    dependencies: dependencies.map(named),
    imports: imports.map(named),
    names: namesIn(footprint).map(named),
    branch,
  };
  const findings = [
    ...findingsOf(rules, change).map((each) =>
      account === "observed" ? each : { ...each, fix: each.fixAndReport },
    ),
    ...secretFindings({ secrets_added: secrets }),
  ];
  return findings.map(({ key, rule, action, places, fault, fix }) => {
    return { key, rule, action, subjects: subjectsOf(places), fault, fix };
  });
}

/** A model reports what it uses among its symbols. */
export function namesIn({ names, symbols }: Footprint): NonNullable<Footprint["names"]> {
  const present = symbols.filter(({ change_kind }) => change_kind !== "removed");
  return names ?? present.map(({ symbol, path }) => ({ name: symbol, path }));
}

export function doNotUseOf({ constitution }: Pick<CheckedRules, "constitution">): string[] {
  return (
    constitution?.content.rules.flatMap((rule) => (rule.enforced ? rule.do_not_use : [])) ?? []
  );
}

/** The same of what really changed, with the place of each subject. A new secret is a warning. */
export function observedViolations(
  rules: CheckedRules,
  comparison: Comparison,
  branch: string | null,
): ObservedViolation[] {
  const { files, symbols } = comparison;
  const change: Change = {
    files,
    contracts: symbols.filter((symbol) => symbol.contract_changed).map(placeOfContract),
    dependencies: comparison.dependencies_added.map(named),
    imports: comparison.imports_added.map(named),
    names: namesAdded(comparison).map(named),
    branch,
  };
  const largest = files.reduce(
    (most, file) => (linesIn(file) > linesIn(most) ? file : most),
    files[0]!,
  );
  const findings = [...findingsOf(rules, change), ...secretFindings(comparison)];
  return findings.map(({ key, rule, action, places, fault, fix }) => ({
    ...{ key, rule, action, subjects: subjectsOf(places), fault, fix },
    places: places.map((place) => ({
      ...place,
      path: place.path ?? largest.path,
      line: place.line ?? 1,
    })),
  }));
}

/** The files that were not read, and could break a rule that does more than warn. */
export function doubtfulFiles(
  rules: CheckedRules,
  { unread, files }: Comparison,
  asRulesName = (path: string): string => path,
): UnreadFile[] {
  const triggers = rules.policies.flatMap(({ content }) =>
    content.action === "warn" ? [] : content.trigger,
  );
  const earlier = new Map(files.map(({ path, previous_path = path }) => [path, previous_path]));
  const isGuarded = (path: string): boolean => {
    const coverage = coverageOf(rules).paths([path, earlier.get(path) ?? path].map(asRulesName));
    return triggers.some(
      (trigger) =>
        trigger.kind === "contract_changed" &&
        (trigger.paths.length === 0 || coverage.coversAny(trigger.paths)),
    );
  };
  const hasLists = rules.constitution?.approved === true && doNotUseOf(rules).length > 0;
  return unread.filter(
    ({ path, hides }) =>
      (hides.includes("names") && hasLists) ||
      (hides.includes("dependencies") &&
        triggers.some(({ kind }) => kind === "dependency_added")) ||
      (hides.includes("contracts") && isGuarded(path)),
  );
}

export function hardStopKeys({ policies }: Pick<CheckedRules, "policies">): string[] {
  return policies
    .filter(({ content }) => content.action === "hard_stop")
    .map(({ id }) => `policy:${id}`);
}

export function summarize({ rule, fault, subjects }: Violation): string {
  return `${rule}, ${fault}: ${quoteSome(subjects)}.`;
}

/** Of a reported symbol. An observed one says so itself, in `contract_changed`. */
export function changesShape(symbol: ChangedSymbol): boolean {
  return symbol.contract_changed || !["added", "modified"].includes(symbol.change_kind);
}

/** The patterns of all rules, read once. */
const coverageOf = remembered((rules: CheckedRules) => ({
  paths: pathCoverage(rules.policies.flatMap(({ content }) => pathPatternsOf(content.trigger))),
  names: nameCoverage(doNotUseOf(rules)),
}));

function findingsOf(rules: CheckedRules, change: Change): Finding[] {
  const { policies, constitution } = rules;
  const paths = coverageOf(rules).paths([
    ...change.files.flatMap(({ path, previous_path = path }) => [path, previous_path]),
    ...change.contracts.flatMap(({ path }) => path ?? []),
  ]);
  const ofPolicies = policies.map(({ id, content }) => ({
    key: `policy:${id}`,
    rule: `Policy ${quote(content.name)}`,
    action: content.action,
    ...breachOf(content.trigger, change, paths),
  }));
  const enforced = constitution?.content.rules.filter((rule) => rule.enforced) ?? [];
  const listedUses = usesFinder(rules, change);
  const ofRules = enforced.map((rule) => ({
    key: `rule:${rule.title}`,
    rule: `${constitution?.approved ? "Constitution" : "Draft constitution"} rule ${quote(rule.title)}`,
    action: constitution?.approved ? ("remediate" as const) : ("warn" as const),
    places: listedUses(rule.do_not_use),
    fault: "on its do-not-use list",
    fix: `Take it out. The rule says: ${quote(clipped(rule.ruling, 300))}`,
    fixAndReport: TAKE_OUT,
  }));
  return [...ofPolicies, ...ofRules].filter(({ places }) => places.length > 0);
}

function secretFindings({
  secrets_added,
}: Pick<Comparison, "secrets_added">): Omit<Finding, "fixAndReport">[] {
  const places = secrets_added.map(({ path, line, kind }) => ({
    ...{ subject: path, path, line },
    detail: kind === "file" ? "named as a file of secrets" : "holds what looks like a secret",
  }));
  const fix =
    "If it is real, take it out of every commit of the change, and revoke it if it was pushed.";
  const rule = {
    key: "secret",
    rule: "Secrets stay out of the repository",
    action: "warn",
  } as const;
  return places.length === 0 ? [] : [{ ...rule, places, fault: "added in", fix }];
}

function named({ name, path, line }: { name: string; path?: string; line?: number }): Place {
  return { subject: name, path, line };
}

function placeOfContract({ symbol, path, line, contract_detail }: SymbolChange): Place {
  return { subject: symbol, path, line, detail: contract_detail };
}

function placeOfFile({ path, line, change_kind }: FileChange): Place {
  return { subject: path, path, line, detail: change_kind };
}

function subjectsOf(places: readonly Place[]): string[] {
  return [...new Set(places.map(({ subject }) => subject))];
}

function linesIn({ lines_added = 0, lines_removed = 0 }: FileChange): number {
  return lines_added + lines_removed;
}

/**
 * `moment` for `moment@2.30`, `requests` for `requests[socks]>=2`, `lombok` for
 * `org.projectlombok:lombok`, a Go module without its `/v2`, and each with `-` or `_`.
 */
function namesOfDependency(dependency: string): string[] {
  const name = dependency.split(/(?<=.)[@=<>~![\s]/, 1)[0]!;
  const names = [name, name.split(":")[1] ?? name, name.replace(/\/v\d+$/, "")];
  return names.flatMap((each) => [each, each.replaceAll("_", "-"), each.replaceAll("-", "_")]);
}

/** `a`, `a/b` and `a/b.c` for `a/b.c`: an import of a package's part is one of the package. */
function packagesAround(specifier: string): string[] {
  const name = specifier.replace(/^(?:node|npm|jsr|package):/, "");
  // Where slashes divide it, a dot is part of a name, as in `lodash.get/index`.
  const ends = [...name.matchAll(name.includes("/") ? /\//g : /[.\\]|::/g)];
  const parts = [...ends.map(({ index }) => name.slice(0, index)), name, specifier];
  return [...parts, ...parts.map((part) => part.replaceAll("_", "-"))];
}

/** Reads the change once for all do-not-use lists, and then gives the uses of each. */
function usesFinder(rules: CheckedRules, change: Change): (list: readonly string[]) => Place[] {
  if (doNotUseOf(rules).length === 0) return () => [];
  const names = coverageOf(rules).names([
    ...change.dependencies.flatMap(({ subject }) => namesOfDependency(subject)),
    ...change.imports.flatMap(({ subject }) => packagesAround(subject)),
    ...change.names.map(({ subject }) => subject),
  ]);
  return (list) => (names.coversAny(list) ? usesIn(change, testOf(names, list)) : []);
}

function testOf(coverage: Coverage, patterns: readonly string[]): (subject: string) => boolean {
  const covered = coverage.coveredBy(patterns);
  return (subject) => covered.has(subject);
}

function usesIn(change: Change, isListed: (name: string) => boolean): Place[] {
  const places = [
    ...change.dependencies.filter(({ subject }) => namesOfDependency(subject).some(isListed)),
    ...change.imports.flatMap((place) => {
      const subject = packagesAround(place.subject).find(isListed);
      return subject === undefined ? [] : [{ ...place, subject, detail: "imported" }];
    }),
  ];
  const seen = new Set(places.map(({ subject, path }) => `${subject}\0${path}`));
  const isNew = ({ subject, path }: Place): boolean => !seen.has(`${subject}\0${path}`);
  return [...places, ...change.names.filter((place) => isListed(place.subject) && isNew(place))];
}

/** A file that is moved into the paths is also added to them, and one moved out is also deleted. */
function coveredChanges(
  file: FileChange,
  isCovered: (path: string) => boolean,
): FileChange["change_kind"][] {
  const { path, previous_path, change_kind } = file;
  const [was, is] = [isCovered(previous_path ?? path), isCovered(path)];
  if (was !== is) return [change_kind, is ? "added" : "deleted"];
  if (!is) return [];
  return previous_path !== undefined && linesIn(file) > 0
    ? [change_kind, "modified"]
    : [change_kind];
}

/** A model's two zeros mean that it did not count. An observed file has a line when it was counted. */
function onlyTakesAway({ change_kind, lines_added, lines_removed, line }: FileChange): boolean {
  const isCounted = Boolean(lines_removed) || line !== undefined;
  return change_kind === "deleted" || (lines_added === 0 && isCounted);
}

function pathPatternsOf(trigger: Trigger): readonly string[] {
  if (trigger.kind === "paths") return [...trigger.paths, ...trigger.except];
  if (trigger.kind === "missing_companion") return [...trigger.paths, ...trigger.companions];
  return trigger.kind === "contract_changed" ? trigger.paths : [];
}

/** `paths` knows every path of the change, and the trigger's patterns. */
function breachOf(trigger: Trigger, change: Change, paths: Coverage): Breach {
  const { files, branch } = change;
  const pathMatcher = (patterns: readonly string[]): ((path: string) => boolean) =>
    testOf(paths, patterns);
  switch (trigger.kind) {
    case "paths": {
      const [isListed, isExcepted] = [pathMatcher(trigger.paths), pathMatcher(trigger.except)];
      const isCovered = (path: string): boolean => isListed(path) && !isExcepted(path);
      const places = (paths.coversAny(trigger.paths) ? files : [])
        .filter((file) =>
          coveredChanges(file, isCovered).some(
            (kind) => trigger.changes.length === 0 || trigger.changes.includes(kind),
          ),
        )
        .map((file) =>
          isCovered(file.path)
            ? placeOfFile(file)
            : { ...placeOfFile(file), subject: file.previous_path! },
        );
      const fix = "Undo the change to each of these files.";
      return { places, fault: "files changed", fix, fixAndReport: RESTORE };
    }
    case "dependency_added": {
      const isCovered = nameMatcher(trigger.names.length > 0 ? trigger.names : ["*"]);
      const isExcepted = nameMatcher(trigger.except);
      const places = change.dependencies.filter(({ subject }) => {
        const names = namesOfDependency(subject);
        return names.some(isCovered) && !names.some(isExcepted);
      });
      const fix = "Take it out of the manifest.";
      return { places, fault: "dependencies added", fix, fixAndReport: TAKE_OUT };
    }
    case "contract_changed": {
      const isCovered = trigger.paths.length > 0 ? pathMatcher(trigger.paths) : (): boolean => true;
      const movedOut = files.filter(
        ({ previous_path }) => previous_path && isCovered(previous_path),
      );
      const wasCovered = new Set(movedOut.map(({ path }) => path));
      // A symbol without a path may be in any file of the change.
      const coversAny = trigger.paths.length === 0 || files.some(({ path }) => isCovered(path));
      return {
        places: change.contracts.filter(({ path }) =>
          path === undefined ? coversAny : isCovered(path) || wasCovered.has(path),
        ),
        fault: "contracts changed",
        fix: "Restore the name and the signature, or keep the old one beside the new.",
        fixAndReport: "Restore the contract. Then report its file again, without the symbol.",
      };
    }
    case "size": {
      const { max_files = Infinity, max_lines = Infinity } = trigger;
      const lines = files.reduce((sum, file) => sum + linesIn(file), 0);
      const over = (count: number, most: number, noun: string): Place[] =>
        count > most ? [{ subject: `more than ${most} ${noun}`, detail: `it has ${count}` }] : [];
      return {
        places: [...over(files.length, max_files, "files"), ...over(lines, max_lines, "lines")],
        fault: "change too large",
        fix: "Split the change into smaller ones.",
        fixAndReport: `Leave part of the change for another session. ${RESTORE}`,
      };
    }
    case "missing_companion": {
      const [isCovered, isCompanion] = [trigger.paths, trigger.companions].map(pathMatcher);
      const companions = files.filter(({ path }) => isCompanion!(path));
      // Code that is deleted may take its tests along. Nothing else is served by deleting them.
      const lacking = companions.every(onlyTakesAway)
        ? files.filter(({ change_kind }) => change_kind !== "deleted" || companions.length === 0)
        : [];
      return {
        places: lacking.filter(({ path }) => isCovered!(path)).map(placeOfFile),
        fault: `changed without a file that matches ${quoteSome(trigger.companions)}`,
        fix: "Add such a file, or add to one. Deleting does not count.",
        fixAndReport: "Add or change such a file, and report it.",
      };
    }
    case "branch": {
      const isCovered = branch !== null && files.length > 0 && nameMatcher(trigger.names)(branch);
      return {
        places: isCovered ? [{ subject: branch }] : [],
        fault: "changes made on branch",
        fix: "Move the work to another branch.",
        fixAndReport: "Move the work to another branch, and report that branch.",
      };
    }
  }
}
