import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { MadebookError, messageOf } from "../../../model/errors.js";
import { callApi, chooseWorkspace, connectionFrom, listAll } from "../../../protocol/client.js";
import type { ReplyOf, ItemOf, BodyOf } from "../../../protocol/endpoints.js";
import { printJson, printNotice, printTable, printText } from "../../output.js";

const POLL_MILLISECONDS = 200;
const SHORT_COMMIT = 7;

type Repository = ReplyOf<"GET /repositories/:id">;
type Branch = ItemOf<"GET /repositories/:id/branches", "branches">;
type State = Repository | Branch;

export interface RepositoryFlags {
  readonly workspace?: string;
  readonly name?: string;
  readonly url?: string;
  /** False for `--no-branch`. */
  readonly branch?: string | false;
  readonly credential?: boolean;
  readonly tokenFile?: string;
  readonly sshKeyFile?: string;
  readonly wait?: boolean;
  readonly json?: boolean;
}

const server = connectionFrom(process.env);

export async function add(url: string, flags: RepositoryFlags): Promise<void> {
  const id = await chooseWorkspace(server, flags.workspace);
  const body = { ...(await fieldsOf(flags)), url: addressOf(url) };
  const added = await callApi(server, "POST /workspaces/:id/repositories", { id, body });
  if (!flags.json) {
    printText(`Connected ${added.name} as repository ${added.id}. Give the forge this webhook:`);
    printWebhook(added.webhook);
  }
  await report(added, flags);
}

export async function change(repository: string, flags: RepositoryFlags): Promise<void> {
  const id = await idOf(repository, flags);
  const body = { ...(await fieldsOf(flags)), url: flags.url && addressOf(flags.url) };
  await report(await callApi(server, "PATCH /repositories/:id", { id, body }), flags);
}

export async function reindex(repository: string, flags: RepositoryFlags): Promise<void> {
  const id = await idOf(repository, flags);
  const branch = flags.branch === false ? undefined : flags.branch;
  const body = { branch };
  await report(await callApi(server, "POST /repositories/:id/index", { id, body }), flags, branch);
}

export async function remove(repository: string, flags: RepositoryFlags): Promise<void> {
  await callApi(server, "DELETE /repositories/:id", { id: await idOf(repository, flags) });
  printText(`Removed repository ${repository}.`);
}

export async function showWebhook(repository: string, flags: RepositoryFlags): Promise<void> {
  const id = await idOf(repository, flags);
  const webhook = await callApi(server, "GET /repositories/:id/webhook", { id });
  if (flags.json) printJson(webhook);
  else printWebhook(webhook);
}

export async function status(
  repository: string | undefined,
  flags: RepositoryFlags,
): Promise<void> {
  if (repository !== undefined) {
    const branches = await branchesOf(await idOf(repository, flags));
    if (flags.json) return printJson({ branches });
    const rows = branches.map((branch) => [branch.name ?? "(default)", ...cellsOf(branch)]);
    return printTable([["BRANCH", ...STATE_HEADINGS], ...rows]);
  }
  const repositories = await repositoriesOf(flags);
  if (flags.json) return printJson({ repositories });
  if (repositories.length === 0) {
    return printNotice("No repository is connected yet. Connect one with: madebook repo add <url>");
  }
  const rows = repositories.map((each) => [
    `${each.id}`,
    each.name,
    each.branch ?? "",
    ...cellsOf(each),
  ]);
  printTable([["ID", "NAME", "BRANCH", ...STATE_HEADINGS], ...rows]);
}

const STATE_HEADINGS = ["STATUS", "COMMIT", "INDEXED", "ERROR"];

function cellsOf({ status, commit, indexed_at, error }: State): string[] {
  return [status, commit?.slice(0, SHORT_COMMIT) ?? "", indexed_at ?? "", error ?? ""];
}

function printWebhook({ url, path, secret }: ReplyOf<"GET /repositories/:id/webhook">): void {
  printText(`URL     ${url ?? server.url + path}\nSecret  ${secret}`);
}

async function report(
  repository: Repository,
  flags: RepositoryFlags,
  branch?: string,
): Promise<void> {
  const state = flags.wait ? await outcomeOf(repository, branch) : undefined;
  if (flags.json) printJson({ ...repository, ...state, name: repository.name });
  if (state?.status === "failed") throw new Error(state.error ?? "Indexing failed.");
  if (flags.json) return;
  printText(
    state
      ? `${repository.name} is indexed at ${state.commit?.slice(0, SHORT_COMMIT) ?? "no commit"}.`
      : `Follow its index with: madebook repo status ${repository.id}`,
  );
}

async function outcomeOf({ id, name }: Repository, branch: string | undefined): Promise<State> {
  let told: string | null | undefined;
  for (;;) {
    const state =
      branch === undefined
        ? await callApi(server, "GET /repositories/:id", { id })
        : (await branchesOf(id)).find((each) => each.name === branch.replace("refs/heads/", ""));
    if (!state) throw new MadebookError("unknown-ref", `${name} has no branch ${branch}.`);
    if (state.status === "ready" || state.status === "failed") return state;
    // The first state may hold the failure of an earlier run.
    if (state.error && told !== undefined && state.error !== told) {
      printNotice(`Still trying. ${state.error}`);
    }
    told = state.error;
    await setTimeout(POLL_MILLISECONDS);
  }
}

function branchesOf(id: number): Promise<Branch[]> {
  return listAll(server, "GET /repositories/:id/branches", "branches", { id });
}

async function repositoriesOf({ workspace }: RepositoryFlags): Promise<Repository[]> {
  const id = await chooseWorkspace(server, workspace);
  return listAll(server, "GET /workspaces/:id/repositories", "repositories", { id });
}

export async function idOf(
  idOrName: string,
  flags: Pick<RepositoryFlags, "workspace">,
): Promise<number> {
  if (/^\d+$/.test(idOrName)) return Number(idOrName);
  const match = (await repositoriesOf(flags)).find(({ name }) => name === idOrName);
  if (match) return match.id;
  throw new MadebookError(
    "invalid-input",
    "The workspace has no repository of that name. `madebook repo status` lists them.",
  );
}

function addressOf(url: string): string {
  return url.startsWith(".") ? resolve(url) : url;
}

async function fieldsOf({
  name,
  branch,
  credential,
  tokenFile,
  sshKeyFile,
}: RepositoryFlags): Promise<BodyOf<"PATCH /repositories/:id">> {
  return {
    name,
    branch: branch === false ? null : branch,
    ...(credential === false && { credential: null }),
    ...(tokenFile && { credential: { kind: "token", token: await readSecret(tokenFile) } }),
    ...(sshKeyFile && {
      credential: { kind: "ssh_key", private_key: await readSecret(sshKeyFile) },
    }),
  };
}

/** From a file, since an argument would show in the process list and the shell's history. */
async function readSecret(file: string): Promise<string> {
  try {
    return legacyHookDecode(await (file === "-" ? buffer(process.stdin) : readFile(file)));
  } catch (error) {
    // The name may be the secret itself, given by mistake.
    const cause = messageOf(error).split(",", 1)[0];
    throw new MadebookError("invalid-input", `Cannot read the credential's file (${cause}).`);
  }
}
