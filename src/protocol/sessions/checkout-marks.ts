// A checkout and a server's repository are compared by these, so both sides make them alike.
import { createHash } from "node:crypto";
import { parseLocation } from "../../engine/sources/location.js";

const MARK_DIGITS = 12;

export function shortMark(hash: string): string {
  return hash.slice(0, MARK_DIGITS);
}

/** The same over ssh and https, whatever the user, token or port. Undefined for no address. */
export function remoteMark(address: string): string | undefined {
  try {
    const name = placeOf(address).replace(/[\\/]?(\.git)?\/?$/, "");
    return shortMark(createHash("sha256").update(name.toLowerCase()).digest("hex"));
  } catch {
    return undefined;
  }
}

function placeOf(address: string): string {
  const location = parseLocation(address);
  if (location.protocol === "file") return location.path;
  const { url, host } = location;
  const path = url.includes("://") ? new URL(url).pathname : url.slice(url.lastIndexOf(":") + 1);
  return `${host}/${path.replace(/^\/+/, "")}`;
}

/** In place of a blob's mark, for a file that is deleted. */
export const GONE = "0".repeat(12);
