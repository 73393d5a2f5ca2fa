import { projectOf } from "../../platform/forges/forge.js";
import { installationToken } from "../../platform/forges/github-app.js";
import { callForge, type ForgeCall } from "../../platform/forges/request.js";
import type { Credential } from "../../protocol/credential.js";
import type { Forge } from "../../protocol/repository.js";
import { parseLocation } from "../../engine/sources/location.js";
import type { RepositoryContext } from "./context.js";
import { findRepository, type Repository } from "./repository.js";

export interface ForgeApi {
  readonly forge: Forge;
  /** "owner/name". */
  readonly path: string;
  /** The path is under the API's base, which includes `/api/v4` and the like. */
  request(path: string, call?: ForgeCall): Promise<Response>;
}

interface Endpoint {
  readonly forge: Forge;
  readonly path: string;
  readonly apiUrl: string;
  readonly send: (path: string, authorization: string, call: ForgeCall) => Promise<Response>;
}

export function credentialOf(
  { cipher }: RepositoryContext,
  { credential }: Repository,
): Credential | undefined {
  return credential === null ? undefined : (JSON.parse(cipher.decrypt(credential)) as Credential);
}

/** Undefined when the repository's forge is not known, or it has no token to call it with. */
export async function forgeApiOf(
  context: RepositoryContext,
  repositoryId: number,
): Promise<ForgeApi | undefined> {
  const repository = await findRepository(context.database, repositoryId);
  const credential = repository && credentialOf(context, repository);
  const endpoint = repository && endpointOf(context, repository);
  if (!endpoint || !credential || credential.kind === "ssh_key") return undefined;
  const authorization = async (): Promise<string> => {
    if (credential.kind === "github_app") return `Bearer ${await appToken(endpoint, credential)}`;
    const { username, token } = credential;
    return isBitbucketAccount(repository, username)
      ? `Basic ${Buffer.from(`${username}:${token}`).toString("base64")}`
      : `Bearer ${token}`;
  };
  return {
    forge: endpoint.forge,
    path: endpoint.path,
    request: async (path, call = {}) => endpoint.send(path, await authorization(), call),
  };
}

/** A Bitbucket API token belongs to an account's email, and is sent differently from others. */
export function isBitbucketAccount({ forge }: Repository, username: string | undefined): boolean {
  return forge === "bitbucket" && username !== undefined && username.includes("@");
}

export function appToken(
  { apiUrl, path, send }: Endpoint,
  app: Extract<Credential, { kind: "github_app" }>,
): Promise<string> {
  return installationToken(app, apiUrl, path, send);
}

export function endpointOf(
  { addresses }: RepositoryContext,
  repository: Repository,
): Endpoint | undefined {
  const { forge, url, api_url } = repository;
  if (forge === null) return undefined;
  const location = parseLocation(url);
  const { apiUrl, path } = projectOf(forge, repository);
  if (apiUrl === undefined) return undefined;
  // Whoever may read a repository from a host may call that host's own API.
  const isOwnHost = api_url === null && url.startsWith(`${new URL(apiUrl).origin}/`);
  return {
    forge,
    apiUrl,
    path,
    async send(path, authorization, call) {
      const pinned = await addresses.check(isOwnHost ? location : parseLocation(apiUrl));
      return callForge(new URL(apiUrl + path), pinned, authorization, call);
    },
  };
}
