// A workspace's briefs repeat one another, so they are compressed together, one to a line of a pack.
// A brief starts in a pack of its own, and upkeep merges those. A pack's content never changes: a
// new pack replaces it.
import { createHash } from "node:crypto";
import { isDeepStrictEqual, promisify } from "node:util";
import * as zlib from "node:zlib";
import type { SelectQueryBuilder, Selectable } from "kysely";
import { append } from "../../model/lists.js";
import {
  type Database,
  type Tables,
  lock,
  now,
  transaction,
} from "../../platform/control/database.js";
import type { Rewrite } from "../../platform/control/rewrite.js";
import type { Session } from "./session.js";

/** The compressor looks back over 4 MB. Reading one brief unpacks all of its pack. */
const FULL_CHARACTERS = 2_000_000;
const PLAIN_BRIEFS_AT_ONCE = 25;
const QUALITY = { quick: 4, thorough: 9 };
const LOCK = "packs of briefs";

type Row = Pick<
  Selectable<Tables["context_snapshots"]>,
  "id" | "content" | "pack_id" | "pack_line"
>;

const compress = promisify(zlib.brotliCompress);
const decompress = promisify(zlib.brotliDecompress);

function atQuality(quality: number): zlib.BrotliOptions {
  return { params: { [zlib.constants.BROTLI_PARAM_QUALITY]: quality } };
}

async function linesOf(pack: Uint8Array): Promise<string[]> {
  return (await decompress(pack)).toString().split("\n");
}

/** An agent that waits on a person asks again and again, so an unchanged brief is stored once. */
export async function storeBrief(
  database: Database,
  { id: session_id, workspace_id }: Session,
  brief: object,
): Promise<number> {
  const json = JSON.stringify(brief);
  const fingerprint = createHash("sha256").update(json).digest("hex");
  const stored = await database
    .selectFrom("context_snapshots")
    .select("id")
    .where((row) => row.and({ session_id, fingerprint }))
    .executeTakeFirst();
  if (stored) return stored.id;
  const content = zlib.brotliCompressSync(json, atQuality(QUALITY.quick));
  const pack_id = await insertPack(database, {
    workspace_id,
    state: "loose",
    characters: json.length,
    content,
  });
  const { id } = await database
    .insertInto("context_snapshots")
    .values({ session_id, fingerprint, content: "", pack_id, pack_line: 0, created_at: now() })
    .returning("id")
    .executeTakeFirstOrThrow();
  return id;
}

async function insertPack(
  database: Database,
  pack: Omit<Tables["brief_packs"], "id">,
): Promise<number> {
  const inserted = database.insertInto("brief_packs").values(pack).returning("id");
  return (await inserted.executeTakeFirstOrThrow()).id;
}

/** Its JSON, exactly as it was stored. */
export async function readBrief(
  database: Database,
  sessionId: number,
  id: number,
): Promise<string | undefined> {
  const row = await database
    .selectFrom("context_snapshots as brief")
    .leftJoin("brief_packs as pack", "pack.id", "pack_id")
    .select(["brief.content as plain", "pack.content as pack", "pack_line"])
    .where("session_id", "=", sessionId)
    .where("brief.id", "=", id)
    .executeTakeFirst();
  return row?.pack ? (await linesOf(row.pack))[row.pack_line!] : row?.plain;
}

/** Their text leaves a pack that also holds others with the next `packBriefs`. */
export function deleteBriefs(
  outside: Database,
  sessions: readonly number[] | SelectQueryBuilder<Tables, "sessions", { id: number }>,
): Promise<void> {
  return transaction(outside, async (database) => {
    await lock(database, LOCK);
    const briefs = database.selectFrom("context_snapshots").select("pack_id");
    await database
      .updateTable("brief_packs")
      .set({ state: "loose" })
      .where("id", "in", briefs.where("session_id", "in", sessions))
      .execute();
    await database.deleteFrom("context_snapshots").where("session_id", "in", sessions).execute();
    await database
      .deleteFrom("brief_packs")
      .where("state", "=", "loose")
      .where((eb) => eb.not(eb.exists(briefs.where("pack_id", "=", eb.ref("brief_packs.id")))))
      .execute();
  });
}

/** It can be interrupted, and can run in several processes at once. */
export async function packBriefs(database: Database): Promise<void> {
  await packPlainBriefs(database);
  const packs = database.selectFrom("brief_packs");
  const untidy = packs.select("workspace_id").distinct().where("state", "=", "loose");
  for (const { workspace_id } of await untidy.execute()) {
    const small = await packs
      .select(["id", "characters"])
      .where("state", "in", ["loose", "open"])
      .where("workspace_id", "=", workspace_id)
      .orderBy("id")
      .execute();
    let [ids, characters] = [[] as number[], 0];
    for (const pack of small) {
      ids.push(pack.id);
      characters += pack.characters;
      if (characters < FULL_CHARACTERS && pack !== small.at(-1)) continue;
      await repack(database, workspace_id, "pack_id", ids);
      [ids, characters] = [[], 0];
    }
  }
}

/** Those that release 0.1.0 stored. */
async function packPlainBriefs(database: Database): Promise<void> {
  const plain = database
    .selectFrom("context_snapshots as brief")
    .innerJoin("sessions", "sessions.id", "session_id")
    .select(["brief.id", "workspace_id"])
    .where("pack_id", "is", null)
    .orderBy("brief.id");
  const byWorkspace = new Map<number, number[]>();
  for (const { id, workspace_id } of await plain.execute()) append(byWorkspace, workspace_id, id);
  for (const [workspaceId, ids] of byWorkspace) {
    while (ids.length > 0)
      await repack(database, workspaceId, "id", ids.splice(-PLAIN_BRIEFS_AT_ONCE));
  }
}

/** Counts the briefs that it changed. Safe beside running servers. */
export async function rewriteBriefs(database: Database, rewrite: Rewrite): Promise<number> {
  await packPlainBriefs(database);
  const packs = database.selectFrom("brief_packs").selectAll().orderBy("id").limit(1);
  const own = new Set<number>();
  let rewritten = 0;
  // A pack that another process replaces meanwhile comes up again, under a higher id.
  for (let pack = await packs.executeTakeFirst(); pack;) {
    const lines = own.has(pack.id) ? [] : await linesOf(pack.content);
    const changed = new Map(
      lines.map((line) => [line, rewrite(line)] as const).filter(([line, next]) => line !== next),
    );
    if (changed.size > 0) {
      const change: Rewrite = (line) => changed.get(line) ?? line;
      const made = await repack(database, pack.workspace_id, "pack_id", [pack.id], change);
      if (made !== undefined) own.add(made);
      rewritten += changed.size;
      const isLeft =
        made === undefined && (await packs.where("id", "=", pack.id).executeTakeFirst());
      if (isLeft) continue;
    }
    pack = await packs.where("id", ">", pack.id).executeTakeFirst();
  }
  return rewritten;
}

/**
 * Moves the briefs of whole packs, or plain ones, into a new pack, and gives its id. If another
 * process has moved or deleted one of them meanwhile, it does nothing.
 */
async function repack(
  outside: Database,
  workspace_id: number,
  by: "pack_id" | "id",
  ids: readonly number[],
  change: Rewrite = (line) => line,
): Promise<number | undefined> {
  const read = (database: Database): Promise<Row[]> =>
    database
      .selectFrom("context_snapshots")
      .select(["id", "content", "pack_id", "pack_line"])
      .where(by, "in", ids)
      .$if(by === "id", (rows) => rows.where("pack_id", "is", null))
      .orderBy("id")
      .execute();
  const rows = await read(outside);
  const old = by === "pack_id" ? ids : [0];
  const packs = outside.selectFrom("brief_packs").select(["id", "content"]).where("id", "in", old);
  const lines = new Map<number | null, string[]>();
  for (const { id, content } of await packs.execute()) lines.set(id, await linesOf(content));
  const text = rows
    .map(({ content, pack_id, pack_line }) => change(lines.get(pack_id)?.[pack_line!] ?? content))
    .join("\n");
  const content = await compress(text, atQuality(QUALITY.thorough));

  return transaction(outside, async (database) => {
    await lock(database, LOCK);
    if (!isDeepStrictEqual(await read(database), rows)) return undefined;
    const state = text.length < FULL_CHARACTERS ? "open" : "full";
    const pack = { workspace_id, state, characters: text.length, content } as const;
    const pack_id = rows.length > 0 ? await insertPack(database, pack) : undefined;
    for (const [pack_line, { id }] of rows.entries()) {
      const moved = database.updateTable("context_snapshots").where("id", "=", id);
      await moved.set({ content: "", pack_id, pack_line }).execute();
    }
    await database.deleteFrom("brief_packs").where("id", "in", old).execute();
    return pack_id;
  });
}
