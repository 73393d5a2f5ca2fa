import type { Forge } from "../../protocol/repository.js";
import { parseLocation } from "../../engine/sources/location.js";

const HOSTED: readonly { host: RegExp; forge: Forge; apiUrl?: string }[] = [
  { host: /^(github\.com|[\w-]+\.ghe\.com)$/, forge: "github", apiUrl: "https://api.$&" },
  { host: /^gitlab\.com$/, forge: "gitlab" },
  { host: /^(codeberg\.org|gitea\.com)$/, forge: "gitea" },
  { host: /^bitbucket\.org$/, forge: "bitbucket", apiUrl: "https://api.$&/2.0" },
];

const API_PATHS: Readonly<Record<Forge, string>> = {
  github: "/api/v3",
  gitlab: "/api/v4",
  gitea: "/api/v1",
  bitbucket: "/2.0",
};

export interface Project {
  /** "owner/name", or more parts on GitLab. */
  readonly path: string;
  /** Undefined for a local repository that was given none. */
  readonly apiUrl: string | undefined;
}

interface Known {
  readonly url: string;
  readonly api_url: string | null;
  /** The project's path, as a delivery gave it. */
  readonly forge_path: string | null;
}

/** Any other host's forge is set by an admin, or learnt from its first delivery. */
export function forgeOfHost(host: string): Forge | null {
  return HOSTED.find((each) => each.host.test(host.toLowerCase()))?.forge ?? null;
}

/** A forge may be served under a URL root, which belongs to its API and not to the project's path. */
export function projectOf(forge: Forge, known: Known): Project {
  const { url, api_url } = known;
  const address = url.includes("://") ? new URL(url).pathname : url.split(":").at(-1)!;
  const segments = address
    .replace(/\.git\/?$/, "")
    .split("/")
    .filter(Boolean);
  const rootLength = forge === "gitlab" ? gitLabRoot(segments, known) : -2;
  const path = segments.slice(rootLength).join("/");
  const location = parseLocation(url);
  if (api_url !== null || location.protocol === "file")
    return { path, apiUrl: api_url ?? undefined };
  const host = location.host.toLowerCase();
  const hosted = HOSTED.find((each) => each.host.test(host));
  if (hosted?.apiUrl) return { path, apiUrl: host.replace(hosted.host, hosted.apiUrl) };
  const site = location.protocol.startsWith("http")
    ? [new URL(url).origin, ...segments.slice(0, rootLength)].join("/")
    : `https://${host}`;
  return { path, apiUrl: site + API_PATHS[forge] };
}

/** GitLab nests groups, so its address alone does not say how many segments are the root. */
function gitLabRoot(segments: readonly string[], { url, api_url, forge_path }: Known): number {
  const whole = `/${segments.join("/")}`.toLowerCase();
  if (forge_path !== null && whole.endsWith(`/${forge_path.toLowerCase()}`))
    return segments.length - forge_path.split("/").length;
  const root = api_url?.replace(/\/api\/v4$/, "");
  if (root === undefined || !url.startsWith(`${root}/`)) return 0;
  return new URL(root).pathname.split("/").filter(Boolean).length;
}

export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}
