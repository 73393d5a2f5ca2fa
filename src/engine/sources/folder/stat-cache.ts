import { readFileSync, type Stats } from "node:fs";
import { writeAtomically } from "../private-files.js";

/**
 * A file can change again within one tick of its file system's clock and keep its times, so a
 * recent one is always read again. FAT has the longest tick.
 */
const LONGEST_TICK_MILLISECONDS = 2_000;

type Stored = [secretsVersion: string, entries: [string, string][]];

/**
 * Remembers each file's blob id for as long as its size, times and inode stay the same. It holds
 * only files that were read, and is dropped when the rules for secret names change.
 */
export class StatCache {
  private readonly settledBefore: number;
  private readonly earlier: ReadonlyMap<string, string>;
  private readonly current = new Map<string, string>();
  private learned = false;

  constructor(
    private readonly file: string,
    startedAt: number,
    private readonly secretsVersion: string | undefined,
  ) {
    this.settledBefore = startedAt - LONGEST_TICK_MILLISECONDS;
    this.earlier = load(file, secretsVersion);
  }

  /** Whether the same rules have found this path to be no secret. */
  has(path: string): boolean {
    return this.secretsVersion !== undefined && this.earlier.has(path);
  }

  isSettled({ mtimeMs, ctimeMs }: Stats): boolean {
    return Math.max(mtimeMs, ctimeMs) < this.settledBefore;
  }

  recall(path: string, stats: Stats): string | undefined {
    const entry = this.earlier.get(path);
    const signature = signatureOf(stats);
    if (typeof entry !== "string" || !entry.startsWith(signature)) return undefined;
    this.current.set(path, entry);
    return entry.slice(signature.length);
  }

  remember(path: string, stats: Stats, blob: string): void {
    if (!this.isSettled(stats)) return;
    this.current.set(path, signatureOf(stats) + blob);
    this.learned = true;
  }

  save(): void {
    if (!this.learned) return;
    const stored: Stored = [this.secretsVersion ?? "", [...this.current]];
    writeAtomically(this.file, JSON.stringify(stored));
  }
}

/** Tools can set a file's mtime back, but not its ctime. */
function signatureOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size} ${Math.trunc(mtimeMs)} ${Math.trunc(ctimeMs)} ${ino} `;
}

function load(file: string, secretsVersion = ""): Map<string, string> {
  try {
    const [version, entries] = JSON.parse(readFileSync(file, "utf8")) as Stored;
    return new Map(version === secretsVersion ? entries : []);
  } catch {
    // Missing or damaged, it costs only the time to hash again.
    return new Map();
  }
}
