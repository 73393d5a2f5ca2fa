import { createHash, hash } from "node:crypto";
import { closeSync, constants, fstatSync, lstatSync, openSync, readSync } from "node:fs";
import { readlinkSync, type Stats } from "node:fs";
import { systemCodeOf } from "../../../model/errors.js";
import { folderOf } from "../../../model/paths.js";
import type { ObjectFormat } from "../git/refs.js";

/** Never through a symlink, and never waiting on a pipe that took a file's place. */
const OPEN_FLAGS = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

/** Failures that are about one file. Any other, such as too many open files, ends the run. */
const FILE_FAILURES = new Set(
  "ENOENT ENOTDIR EACCES EPERM ELOOP ENXIO EISDIR ENAMETOOLONG EBUSY".split(" "),
);

/** A larger file is known by its size alone, which is all that the index holds of it. */
export const LARGEST_HASHED_BYTES = 32 * 1024 * 1024;

export interface DiskFile {
  readonly stats: Stats;
  /** Undefined for a file over the limit. */
  readonly bytes: Buffer | undefined;
}

export function blobIdOf(bytes: Uint8Array, format: ObjectFormat): string {
  const head = `blob ${bytes.length}\0`;
  // For a small file, a copy costs less than a hash object.
  return bytes.length < Buffer.poolSize
    ? hash(format, Buffer.concat([Buffer.from(head), bytes]))
    : createHash(format).update(head).update(bytes).digest("hex");
}

/** As `readFileSync`, which would ask for the size again. */
function readWhole(descriptor: number, size: number): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  for (let end = 0, count; end < size; end += count) {
    count = readSync(descriptor, bytes, end, size - end, null);
    if (count === 0) return bytes.subarray(0, end);
  }
  return bytes;
}

/** The files under one folder. Nothing that a symlink leads to counts as one of them. */
export class Disk {
  private readonly realFolders = new Map([["", true]]);

  /** `rawPaths` gives the bytes of each path whose name is not UTF-8. */
  constructor(
    private readonly root: string,
    private readonly rawPaths: ReadonlyMap<string, Buffer> = new Map(),
  ) {}

  stat(path: string): Stats | "absent" | "unreadable" {
    try {
      if (!this.isRealFolder(folderOf(path))) return "absent";
      return lstatSync(this.locate(path), { throwIfNoEntry: false }) ?? "absent";
    } catch (error) {
      throwUnlessAboutFile(error);
      return "unreadable";
    }
  }

  /** Undefined for anything but a regular file that can be read. */
  read(path: string, maxBytes: number): DiskFile | undefined {
    let descriptor: number | undefined;
    try {
      if (!this.isRealFolder(folderOf(path))) return undefined;
      descriptor = openSync(this.locate(path), OPEN_FLAGS);
      const stats = fstatSync(descriptor);
      if (!stats.isFile()) return undefined;
      return {
        stats,
        bytes: stats.size > maxBytes ? undefined : readWhole(descriptor, stats.size),
      };
    } catch (error) {
      throwUnlessAboutFile(error);
      return undefined;
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** What a symlink says, which is not followed. */
  target(path: string): Buffer {
    return readlinkSync(this.locate(path), "buffer");
  }

  /** Git still lists the tracked files of a folder that a symlink has replaced. */
  private isRealFolder(folder: string): boolean {
    const unknown: string[] = [];
    let known = folder;
    for (; !this.realFolders.has(known); known = folderOf(known)) unknown.push(known);
    let real = this.realFolders.get(known)!;
    for (const next of unknown.reverse()) {
      real &&= lstatSync(this.locate(next), { throwIfNoEntry: false })?.isDirectory() ?? false;
      this.realFolders.set(next, real);
    }
    return real;
  }

  private locate(path: string): string | Buffer {
    const raw = this.rawPaths.get(path);
    return raw ? Buffer.concat([Buffer.from(`${this.root}/`), raw]) : `${this.root}/${path}`;
  }
}

export function throwUnlessAboutFile(error: unknown): void {
  if (!FILE_FAILURES.has(systemCodeOf(error) ?? "")) throw error;
}
