import { useSyncExternalStore } from "react";
import { callApi, type Connection } from "../../client/client.js";

const TOKEN_KEY = "madebook-token";

/** The console is served one folder below the API, also behind a proxy's prefix. */
export const SERVER_URL = new URL("..", location.href).href.replace(/\/$/, "");

const listeners = new Set<() => void>();

/** Kept for this tab alone, and sent only as a header, so another site cannot use it. */
function storedToken(): string | undefined {
  return sessionStorage.getItem(TOKEN_KEY) ?? undefined;
}

export function storeToken(token: string | undefined): void {
  if (token === undefined) sessionStorage.removeItem(TOKEN_KEY);
  else sessionStorage.setItem(TOKEN_KEY, token);
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useToken(): string | undefined {
  return useSyncExternalStore(subscribe, storedToken);
}

export function connection(): Connection {
  return { url: SERVER_URL, token: storedToken() };
}

export function send<Reply = unknown>(
  method: "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
  body?: unknown,
): Promise<Reply> {
  return callApi<Reply>(connection(), method, path, { body });
}
