import type { Comparison } from "../../model/changes.js";
import { MadebookError } from "../../model/errors.js";
import { importsAreRead, languageOf } from "../../model/languages.js";
import { compareText } from "../../model/paths.js";
import { counted, someOf } from "../../model/wording.js";
import { listingRulesOf } from "../indexing/rules.js";
import { languageSteeredBy } from "../manifests/registry.js";
import type { Snapshot } from "../snapshot/snapshot.js";
import type { Past, PathChange, Source } from "../sources/source.js";
import { dependenciesAdded, importsAdded, namesUsed } from "./dependencies.js";
import { describeFile, readChangedFiles, secretsAdded, type ChangedFile } from "./files.js";
import type { OutlinePair } from "./matches.js";
import { type DefinedName, type Outline, outlineIn } from "./outlines.js";
import { isPaired } from "./pieces.js";
import { Reach } from "./reach.js";
import { routesRemoved } from "./routes.js";
import { type Indexing, statesOf } from "./states.js";
import { symbolChanges } from "./symbols.js";

export interface ComparisonJob extends Indexing {
  /** A checkout or a commit. */
  readonly source: Source;
  /** The index of `source`, made under the same settings. */
  readonly snapshot: Snapshot;
  /** The full id of a commit of the same repository or clone: usually what `mergeBaseOf` gave. */
  readonly base: string;
}

/** Where the source parted from a commit of the same repository or clone. */
export function mergeBaseOf(source: Source, commit: string): Promise<string> {
  return pastOfSource(source).mergeBase(commit);
}

/** What the source has changed since `base`. The base needs no index, and nothing is stored. */
export async function compareWithBase(job: ComparisonJob): Promise<Comparison> {
  const past = pastOfSource(job.source);
  const changes = await past.differencesFrom(job.base, listingRulesOf(job.settings));
  return compareChanges(job, changes, past);
}

/** The same for a caller that knows which files differ, and can read their earlier versions. */
export async function compareChanges(
  { source, snapshot, base, pool, settings, signal }: ComparisonJob,
  changes: readonly PathChange[],
  past: Pick<Past, "read">,
): Promise<Comparison> {
  const files = await readChangedFiles(source, past, changes, settings.limits);
  const read = { before: past.read, after: source.read.bind(source) };
  const states = await statesOf(snapshot, read, files, { pool, settings, signal });
  const pairs = files.map((file) => ({
    before: outlineIn(states, "before", file),
    after: outlineIn(states, "after", file),
  }));
  const unread = new Map(files.flatMap((file, at) => whyUnread(file, pairs[at]!)));
  // Against a version that was not read, everything would seem added or removed.
  const compared = pairs.filter((_, at) => !unread.has(files[at]!.path));
  const routes = routesRemoved(
    states,
    files.filter(({ path }) => !unread.has(path)),
  );
  return {
    base,
    commit: source.commit!,
    uncommitted: snapshot.uncommitted,
    files: files.map(describeFile),
    symbols: [...symbolChanges(compared, new Reach(states, files)), ...routes].sort((left, right) =>
      compareText(left.path, right.path),
    ),
    dependencies_added: pairs.flatMap(dependenciesAdded),
    imports_added: compared.flatMap(importsAdded),
    names_used: compared.flatMap(namesUsed),
    secrets_added: secretsAdded(files),
    warnings: unread.size === 0 ? [] : [unreadWarning(unread)],
  };
}

/** Of a file that would have had symbols or dependencies. */
function whyUnread(file: ChangedFile, pair: OutlinePair): [path: string, reason: string][] {
  return (["before", "after"] as const).flatMap((side) => {
    const [version, outline] = [file[side], pair[side]];
    if (!version?.isFile || version.exclusion !== undefined) return [];
    const isProgram = importsAreRead(languageOf(version.path));
    if (outline === undefined) {
      const matters = isProgram || languageSteeredBy(version.path) !== undefined;
      return matters ? [[file.path, version.lines ? "too-large" : "not text"]] : [];
    }
    const { degraded } = outline.index.files[outline.file]!;
    const isBroken =
      side === "after" &&
      (outline.index.manifest(outline.file)?.problem !== undefined || isCutShort(pair));
    const reason = degraded ?? (isBroken ? "malformed" : undefined);
    return reason === undefined ? [] : [[file.path, reason]];
  });
}

/** Behind a bracket that an edit has left open, a parser loses definitions that are still there. */
function isCutShort({ before, after }: OutlinePair): boolean {
  if (!before || !after) return false;
  const lines = new Set(after.index.definitions(after.file).map(({ line }) => line));
  const isLost = ({ fullName, parts }: DefinedName): boolean => {
    const line = after.changed.alignment?.kept[parts[0].definition.line];
    return Boolean(line) && !lines.has(line!) && !after.symbols.has(fullName);
  };
  const pairs = ({ lines, notation }: Outline): boolean => isPaired(lines.join("\n"), notation);
  return [...before.symbols.values()].some(isLost) && !pairs(after) && pairs(before);
}

function unreadWarning(unread: ReadonlyMap<string, string>): string {
  const named = [...unread].map(([path, reason]) => `${path} (${reason})`);
  return `Only the lines of ${counted(unread.size, "changed file")} were compared, and not symbols or dependencies: ${someOf(named, 10)}.`;
}

export function pastOfSource({ past }: Source): Past {
  if (past) return past;
  const message = "The source has no commits, so there is nothing to compare it with.";
  throw new MadebookError("invalid-input", message);
}
