import { readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { ServiceSettings } from "../../platform/settings/service.js";
import { SnapshotCache } from "../../engine/snapshot/cache.js";
import { DiskCache } from "../../engine/snapshot/disk-cache.js";
import { FolderStore } from "../../engine/snapshot/folder-store.js";
import type { Bucket } from "../../engine/snapshot/s3-bucket.js";
import { S3Store } from "../../engine/snapshot/s3-store.js";
import type { Snapshot, SnapshotId } from "../../engine/snapshot/snapshot.js";
import type { SnapshotStore } from "../../engine/snapshot/store.js";

interface Slot {
  readonly id: number;
  readonly repository_id: number;
}

/** Where repositories' clones and snapshots lie, and which snapshots this process holds open. */
export class Storage {
  readonly cache: SnapshotCache;
  readonly #repositories: string;
  readonly #segments: DiskCache;

  constructor(
    settings: ServiceSettings,
    private readonly installation: string,
    private readonly bucket: Bucket | undefined,
  ) {
    const folder = join(settings.folder, installation);
    this.#repositories = join(folder, "repositories");
    this.cache = new SnapshotCache(settings.memoryCacheBytes);
    this.#segments = new DiskCache(join(folder, "segments"), settings.diskCacheBytes);
  }

  /** Always on this machine: it holds raw objects, secrets among them. */
  cloneFolder(repositoryId: number): string {
    return join(this.#folderOf(repositoryId), "git");
  }

  store(repositoryId: number): SnapshotStore {
    return this.bucket
      ? new S3Store(this.bucket, `${this.installation}/${repositoryId}/`, this.#segments)
      : new FolderStore(join(this.#folderOf(repositoryId), "snapshots"));
  }

  open(branch: Slot, snapshot: SnapshotId): Promise<Snapshot> {
    return this.cache.open(String(branch.id), this.store(branch.repository_id), snapshot);
  }

  async localRepositories(): Promise<number[]> {
    return idsIn(await readdir(this.#repositories).catch(() => []));
  }

  async bucketRepositories(): Promise<number[]> {
    return idsIn((await this.bucket?.list(`${this.installation}/`))?.folders ?? []);
  }

  removeLocal(repositoryId: number): Promise<void> {
    return rm(this.#folderOf(repositoryId), { recursive: true, force: true, maxRetries: 3 });
  }

  async remove(repositoryId: number): Promise<void> {
    await this.removeLocal(repositoryId);
    const store = this.store(repositoryId);
    for (const { id } of await store.list()) await store.remove(id);
  }

  async trimCopies(neededSegments: () => Promise<ReadonlySet<string>>): Promise<void> {
    if (!this.bucket) return;
    const needed = await neededSegments();
    await this.#segments.trim((id) => needed.has(id));
  }

  async isReachable(): Promise<boolean> {
    return (await this.bucket?.isReachable()) ?? true;
  }

  close(): void {
    this.bucket?.close();
  }

  #folderOf(repositoryId: number): string {
    return join(this.#repositories, String(repositoryId));
  }
}

function idsIn(names: readonly string[]): number[] {
  return names.filter((name) => /^\d+$/.test(name)).map(Number);
}
