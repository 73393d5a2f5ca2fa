// The changed files, each with its two versions.
import type { AddedSecret, FileChange } from "../../model/changes.js";
import { MadebookError } from "../../model/errors.js";
import { languageOf } from "../../model/languages.js";
import type { Limits } from "../../model/limits.js";
import { append } from "../../model/lists.js";
import { compareText, nameOf } from "../../model/paths.js";
import { admit } from "../indexing/admission.js";
import { isGuide, isSecretUnlessGuide, listedPath } from "../secrets/names.js";
import type { PathChange, Source } from "../sources/source.js";
import { align, type Alignment, firstDifference, hashLines, type Lines } from "./lines.js";
import { pairAlike } from "./pairing.js";

/** Far above the limit on indexed files, so that a lockfile's lines count. */
const MOST_COUNTED_BYTES = 32 * 1024 * 1024;

/** As git has it. */
const LEAST_LIKENESS = 0.5;

export interface Version {
  readonly path: string;
  readonly blob: string;
  readonly isFile: boolean;
  exclusion: PathChange["exclusion"];
  readonly declaredOrigin: PathChange["declaredOrigin"];
  lines?: Lines;
  /** Redacted. Absent where the index would hold none. */
  text?: string;
  /** The line of each secret value, by its digest. */
  readonly secrets: Map<string, number>;
}

export interface ChangedFile {
  readonly path: string;
  readonly before: Version | undefined;
  readonly after: Version | undefined;
  readonly alignment: Alignment | undefined;
}

export async function readChangedFiles(
  read: Readonly<Record<"before" | "after", Source["read"]>>,
  isCommit: boolean,
  changes: readonly PathChange[],
  limits: Limits,
): Promise<ChangedFile[]> {
  const versionsOf = (side: "before" | "after"): Map<string, Version> =>
    new Map(
      changes.flatMap(({ path, exclusion, declaredOrigin, [side]: entry }) => {
        if (entry === undefined) return [];
        const isFile = entry.kind === "file";
        return [
          [path, { path, blob: entry.id, isFile, exclusion, declaredOrigin, secrets: new Map() }],
        ];
      }),
    );
  const [before, after] = [versionsOf("before"), versionsOf("after")];
  await Promise.all([
    fill(before, { read: read.before, immutable: true }, limits),
    fill(after, { read: read.after, immutable: isCommit }, limits),
  ]);

  const gone = [...before.values()].filter(({ path }) => !after.has(path));
  const come = [...after.values()].filter(({ path }) => !before.has(path));
  const renames = renamesAmong(gone, come);
  const origins = new Map([...renames].map(([old, now]) => [now, old]));
  return [
    ...gone.filter((old) => !renames.has(old)).map((old) => changedFile(old, undefined)),
    ...[...after.values()].map((now) => changedFile(before.get(now.path) ?? origins.get(now), now)),
  ].sort((left, right) => compareText(left.path, right.path));
}

async function fill(
  versions: ReadonlyMap<string, Version>,
  { read, immutable }: Pick<Source, "read" | "immutable">,
  limits: Limits,
): Promise<void> {
  const wanted = [...versions.values()].filter(
    (each) => each.isFile && each.exclusion !== "secret",
  );
  for await (const content of read(wanted, Math.max(MOST_COUNTED_BYTES, limits.fileBytes))) {
    if (content.kind === "unreadable" && immutable) {
      const advice = "In a partial clone, `git diff` with the base fetches it.";
      const message = `The clone lacks a version of ${JSON.stringify(content.file.path)}, so the change cannot be read. ${advice}`;
      throw new MadebookError("git-failed", message);
    }
    if (content.kind !== "bytes") continue;
    const version = versions.get(content.file.path)!;
    const { path, secrets } = version;
    const { bytes } = content;
    if (version.exclusion === "ignored" || bytes.length > limits.fileBytes) {
      if (!bytes.includes(0)) version.lines = hashLines(bytes);
      continue;
    }
    const admission = admit(bytes, languageOf(path), (line, digest) => {
      if (!secrets.has(digest)) secrets.set(digest, line);
    });
    if (admission.kind === "skipped") continue;
    if (isSecretUnlessGuide(path) && !isGuide(admission.text)) version.exclusion = "secret";
    else Object.assign(version, { lines: hashLines(bytes), text: admission.text });
  }
}

function renamesAmong(gone: readonly Version[], come: readonly Version[]): Map<Version, Version> {
  const copies = new Map<string, Version[]>();
  for (const now of come) if (now.lines?.length !== 0) append(copies, now.blob, now);
  const hasSameName = (old: Version, now: Version): boolean =>
    nameOf(old.path) === nameOf(now.path);
  const exact = new Map<Version, Version>();
  for (const old of gone) {
    const same = copies.get(old.blob) ?? [];
    const [now] = same.splice(
      Math.max(
        0,
        same.findIndex((each) => hasSameName(old, each)),
      ),
      1,
    );
    if (now) exact.set(old, now);
  }
  const taken = new Set(exact.values());
  const edited = pairAlike(
    // To share a single line is chance.
    gone.filter((old) => !exact.has(old) && old.lines?.length !== 1),
    come.filter((now) => !taken.has(now)),
    ({ lines }) => lines ?? [],
    LEAST_LIKENESS,
    (old, now) => Number(hasSameName(old, now)),
  );
  return new Map([...exact, ...edited]);
}

function changedFile(before: Version | undefined, after: Version | undefined): ChangedFile {
  const [old, now] = [before ? before.lines : [], after ? after.lines : []];
  return { path: (after ?? before)!.path, before, after, alignment: old && now && align(old, now) };
}

export function describeFile({ path, before, after, alignment }: ChangedFile): FileChange {
  const isRenamed = before !== undefined && before.path !== path;
  return {
    path: listedPath(path),
    change_kind: !before ? "added" : !after ? "deleted" : isRenamed ? "renamed" : "modified",
    ...(isRenamed && { previous_path: listedPath(before.path) }),
    ...(alignment && { lines_added: alignment.added, lines_removed: alignment.removed }),
    ...(alignment && after && { line: firstDifference(alignment) }),
  };
}

/** A value that only moved is not new. A secret file is never read, so any edit of one counts. */
export function secretsAdded(files: readonly ChangedFile[]): AddedSecret[] {
  const known = new Set(files.flatMap(({ before }) => [...(before?.secrets.keys() ?? [])]));
  return files.flatMap(({ path, before, after }): AddedSecret[] => {
    if (after === undefined || !after.isFile) return [];
    if (after.exclusion === "secret")
      return before?.exclusion === "secret" && before.blob === after.blob
        ? []
        : [{ path: listedPath(path), kind: "file" }];
    const lines = [...after.secrets].flatMap(([digest, line]) => (known.has(digest) ? [] : line));
    return [...new Set(lines)].map((line) => ({ path, kind: "value", line }));
  });
}
