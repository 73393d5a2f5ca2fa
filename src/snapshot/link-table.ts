import {
  EDGE_KINDS,
  type Link,
  REACHES,
  type Resolution,
  type UnresolvedImport,
} from "../model/links.js";
import {
  packJson,
  packNumbers,
  startsOf,
  StringNumbers,
  unpackJson,
  unpackNumbers,
} from "./packing.js";

export interface ResolvedFile extends Resolution {
  readonly path: string;
  /** Hashes of what the resolver asked about the repository to get this result. */
  readonly questions: ArrayLike<number>;
}

export type LinkParts = Record<"links" | "unresolved" | "questions", Uint8Array>;

type Columns = [paths: string[], linkCounts: number[], targets: number[], labels: number[]];

function labelOf({ kind, reach }: Link): number {
  return EDGE_KINDS.indexOf(kind) * REACHES.length + REACHES.indexOf(reach);
}

export function linkOfLabel(label: number): Omit<Link, "to"> {
  return {
    kind: EDGE_KINDS[Math.floor(label / REACHES.length)]!,
    reach: REACHES[label % REACHES.length]!,
  };
}

export function packResolvedFiles(files: readonly ResolvedFile[]): LinkParts {
  const paths = new StringNumbers();
  for (const file of files) paths.numberOf(file.path);
  const links = files.flatMap((file) => file.links);
  const targets = links.map((link) => paths.numberOf(link.to));
  const linkCounts = files.map((file) => file.links.length);

  const questionStarts = startsOf(files.map((file) => file.questions.length));
  const questions = new Uint32Array(questionStarts.length + questionStarts.at(-1)!);
  questions.set(questionStarts);
  files.forEach((file, row) => {
    questions.set(file.questions, questionStarts.length + questionStarts[row]!);
  });

  return {
    links: packJson([paths.list(), linkCounts, targets, links.map(labelOf)] satisfies Columns),
    unresolved: packJson(files.map((file) => file.unresolved)),
    questions: packNumbers(questions),
  };
}

/** The files that one segment resolved. Row r is the file at `paths[r]`. */
export class LinkTable {
  /** The rows' own paths, then the other paths that they link to. */
  readonly paths: readonly string[];
  readonly rowCount: number;
  /** Row r has the links from `linkStarts[r]` up to `linkStarts[r + 1]`. */
  readonly linkStarts: Int32Array;
  readonly targets: Int32Array;
  readonly labels: Uint8Array;
  private unresolved: readonly UnresolvedImport[][] | undefined;
  private questions: Uint32Array | undefined;

  constructor(private readonly parts: LinkParts) {
    const [paths, linkCounts, targets, labels] = unpackJson<Columns>(parts.links);
    this.paths = paths;
    this.rowCount = linkCounts.length;
    this.linkStarts = startsOf(linkCounts);
    this.targets = new Int32Array(targets);
    this.labels = new Uint8Array(labels);
  }

  unresolvedAt(row: number): readonly UnresolvedImport[] {
    this.unresolved ??= unpackJson<UnresolvedImport[][]>(this.parts.unresolved);
    return this.unresolved[row]!;
  }

  rowsAsking(questions: ReadonlySet<number>): number[] {
    // Most questions fail this cheaper test.
    const mayBeAsked = new Uint8Array(1 << 16);
    for (const question of questions) mayBeAsked[question & 0xffff] = 1;
    const stored = this.storedQuestions();
    const rows: number[] = [];
    for (let row = 0, at = this.rowCount + 1; row < this.rowCount; row++) {
      let asks = false;
      for (const end = this.rowCount + 1 + stored[row + 1]!; at < end; at++) {
        asks ||= mayBeAsked[stored[at]! & 0xffff] === 1 && questions.has(stored[at]!);
      }
      if (asks) rows.push(row);
    }
    return rows;
  }

  fileAt(row: number): ResolvedFile {
    const links: Link[] = [];
    for (let at = this.linkStarts[row]!; at < this.linkStarts[row + 1]!; at++) {
      links.push({ to: this.paths[this.targets[at]!]!, ...linkOfLabel(this.labels[at]!) });
    }
    const stored = this.storedQuestions();
    const questions = stored.subarray(this.rowCount + 1).subarray(stored[row], stored[row + 1]);
    return { path: this.paths[row]!, links, unresolved: this.unresolvedAt(row), questions };
  }

  /** Each row's start, one more for the end, then all rows' questions. */
  private storedQuestions(): Uint32Array {
    return (this.questions ??= unpackNumbers(this.parts.questions));
  }
}
