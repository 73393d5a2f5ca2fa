import { randomBytes } from "node:crypto";
import { isAbsolute } from "node:path";
import { recordAudit, type AuditEvent } from "../access/audit.js";
import type { Actor } from "../access/principal.js";
import { isUniqueViolation, now, transaction, type Database } from "../control/database.js";
import { Refusal } from "../control/refusal.js";
import type { Credential } from "../forges/credential.js";
import { forgeOfHost, type Forge } from "../forges/forge.js";
import { nameOfLocation, parseLocation, type Location } from "../sources/location.js";
import { DEFAULT_ROW, wantIndex } from "./branches.js";
import type { RepositoryContext } from "./context.js";
import { hasCode } from "./failures.js";
import { lockRepository, requireRepository, type Repository } from "./repository.js";
import { REMOVAL } from "./upkeep.js";

/** A field that is left out stays as it is; null clears it. */
export interface RepositoryFields {
  readonly url?: string | undefined;
  readonly name?: string | undefined;
  readonly branch?: string | null | undefined;
  readonly forge?: Forge | null | undefined;
  readonly api_url?: string | null | undefined;
  readonly credential?: Credential | null | undefined;
}

type Settled = Pick<
  Repository,
  "url" | "name" | "chosen_branch" | "forge" | "api_url" | "credential" | "credential_kind"
>;

/** In the form that GitLab's signing tokens have; the other forges take any text. */
export function newWebhookSecret(): string {
  return `whsec_${randomBytes(33).toString("base64")}`;
}

export async function connectRepository(
  context: RepositoryContext,
  actor: Actor,
  workspaceId: number,
  fields: RepositoryFields & { readonly url: string },
): Promise<Repository> {
  const settled = await settle(context, fields.url, fields);
  return withUniqueName(context.database, settled.name, async (changes) => {
    const repository = await changes
      .insertInto("repositories")
      .values({
        ...settled,
        workspace_id: workspaceId,
        default_branch: settled.chosen_branch,
        webhook_secret: context.cipher.encrypt(newWebhookSecret()),
        created_at: now(),
      })
      .returningAll()
      .executeTakeFirstOrThrow();
    await wantIndex({ ...context, database: changes }, repository.id, DEFAULT_ROW);
    await recordAudit(changes, actor, repositoryEvent("connect", repository));
    return repository;
  });
}

export async function changeRepository(
  context: RepositoryContext,
  actor: Actor,
  id: number,
  fields: RepositoryFields,
): Promise<Repository> {
  const before = await requireRepository(context.database, id);
  const settled = await settle(context, fields.url ?? before.url, fields, before);
  const changed = Object.keys(fields);
  const needsIndex = changed.some((field) => field !== "name");
  return withUniqueName(context.database, settled.name, async (changes) => {
    await changes.updateTable("repositories").set(settled).where("id", "=", id).execute();
    const after = await requireRepository(changes, id);
    if (needsIndex) await reindex({ ...context, database: changes }, id);
    await recordAudit(changes, actor, repositoryEvent("change", after, { changed }));
    return after;
  });
}

/** Forgetting the tip makes the run ask the remote for its branches first. */
export function reindex(context: RepositoryContext, repositoryId: number): Promise<void> {
  return transaction(context.database, async (changes) => {
    await lockRepository(changes, repositoryId);
    await changes
      .updateTable("branches")
      .set({ tip: null })
      .where((row) => row.and({ repository_id: repositoryId, name: DEFAULT_ROW }))
      .execute();
    await wantIndex({ ...context, database: changes }, repositoryId, DEFAULT_ROW);
  });
}

export function removeRepository(
  context: RepositoryContext,
  actor: Actor,
  id: number,
): Promise<void> {
  return transaction(context.database, async (changes) => {
    const repository = await requireRepository(changes, id);
    await changes.deleteFrom("repositories").where("id", "=", id).execute();
    await context.queue.add(changes, REMOVAL);
    await recordAudit(changes, actor, repositoryEvent("remove", repository));
  });
}

async function settle(
  context: RepositoryContext,
  url: string,
  fields: RepositoryFields,
  before?: Repository,
): Promise<Settled> {
  const location = parseLocation(url);
  if (location.protocol === "file" && !isAbsolute(url) && !/^(git\+)?file:/i.test(url)) {
    throw new Refusal("invalid", "url: Must be a git URL, such as https://host/owner/name.git.");
  }
  if (fields.url !== undefined) await checkAddress(context, location);
  if (fields.api_url) await checkAddress(context, parseLocation(fields.api_url));

  const keep = <Value>(given: Value | undefined, held: Value | undefined): Value | null =>
    given === undefined ? (held ?? null) : given;
  const credential = fields.credential === undefined ? credentialIn(location) : fields.credential;
  const hostedForge = location.protocol === "file" ? null : forgeOfHost(location.host);
  const settled: Settled = {
    url: location.protocol === "file" ? location.path : location.url,
    name: fields.name ?? before?.name ?? nameOfLocation(location),
    chosen_branch: keep(fields.branch, before?.chosen_branch),
    forge: keep(fields.forge, before?.forge) ?? hostedForge,
    api_url: keep(fields.api_url && addressOf(parseLocation(fields.api_url)), before?.api_url),
    credential_kind: keep(credential && credential.kind, before?.credential_kind),
    credential: keep(
      credential && context.cipher.encrypt(JSON.stringify(credential)),
      before?.credential,
    ),
  };
  if (before?.credential && credential === undefined) refuseNewHost(before, settled);
  refuseUnusableKey(location, settled);
  return settled.credential_kind === "github_app" ? { ...settled, forge: "github" } : settled;
}

/** A name that does not resolve just now is no reason to refuse: each run checks it again. */
async function checkAddress({ addresses }: RepositoryContext, location: Location): Promise<void> {
  await addresses.check(location).catch((error: unknown) => {
    if (!hasCode(error, "host-unreachable")) throw error;
  });
}

function addressOf(location: Location): string {
  return location.protocol === "file" ? location.path : location.url;
}

function credentialIn(location: Location): Credential | undefined {
  if (location.protocol === "file" || location.token === undefined) return undefined;
  return { kind: "token", token: location.token, username: location.username || undefined };
}

/** Otherwise an admin could read a stored credential by having it sent to a host of their own. */
function refuseNewHost(before: Repository, after: Settled): void {
  const hostOf = (address: string | null): string => {
    const location = address === null ? undefined : parseLocation(address);
    if (location === undefined || location.protocol === "file") return "";
    return `${location.protocol} ${location.host} ${location.port}`;
  };
  const isKnown = (address: string | null): boolean =>
    ["", hostOf(before.url), hostOf(before.api_url)].includes(hostOf(address));
  if (isKnown(after.url) && isKnown(after.api_url)) return;
  throw new Refusal(
    "invalid",
    "The stored credential is not sent to a new host. Give `credential` again, or null for none.",
  );
}

function refuseUnusableKey({ protocol }: Location, { credential_kind }: Settled): void {
  if (credential_kind === "ssh_key" && protocol !== "ssh") {
    throw new Refusal("invalid", "An SSH key needs an ssh URL, such as git@host:owner/name.git.");
  }
  if (credential_kind !== null && credential_kind !== "ssh_key" && protocol === "ssh") {
    throw new Refusal("invalid", "A token or a GitHub App needs the repository's https URL.");
  }
}

async function withUniqueName(
  database: Database,
  name: string,
  work: (changes: Database) => Promise<Repository>,
): Promise<Repository> {
  try {
    return await transaction(database, work);
  } catch (error) {
    if (!isUniqueViolation(error)) throw error;
    throw new Refusal(
      "conflict",
      `This workspace already has a repository named ${name}. Give this one another name.`,
    );
  }
}

function repositoryEvent(verb: string, repository: Repository, more: object = {}): AuditEvent {
  return {
    action: `repository.${verb}`,
    subject: `repository ${repository.id}`,
    workspaceId: repository.workspace_id,
    details: { name: repository.name, url: repository.url, ...more },
  };
}
