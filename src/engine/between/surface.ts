// What a repository shows to others. It is enough to tell which of them have to do with each other.
import { remembered } from "../../model/remember.js";
import type { RepositoryIndex } from "../../model/repository-index.js";
import { offersTo, type Packages, packagesOf } from "./packages/offers.js";
import { matchesBetween } from "./routes/matching.js";
import { type RouteTable, routeTableOf } from "./routes/table.js";

/** Plain values, which keep no index alive. */
export interface Surface {
  readonly packages: Packages;
  readonly routes: RouteTable;
}

export const surfaceOf = remembered((index: RepositoryIndex): Surface => ({
  packages: packagesOf(index),
  routes: routeTableOf(index),
}));

export function mayImport(consumer: Surface, provider: Surface): boolean {
  return consumer !== provider && offersTo(consumer.packages, provider.packages).length > 0;
}

function mayUse(user: Surface, used: Surface): boolean {
  if (user === used) return false;
  return mayImport(user, used) || matchesBetween([user.routes, used.routes]).size > 0;
}

/** It, and all that use it, however many lie between. */
export function usersOf(home: Surface, all: readonly Surface[]): Set<Surface> {
  const users = new Set([home]);
  for (const used of users)
    for (const other of all) if (!users.has(other) && mayUse(other, used)) users.add(other);
  return users;
}

/** All that an answer about it can rest on: its users, and what else each of them uses. */
export function concernedWith(home: Surface, all: readonly Surface[]): Set<Surface> {
  const users = [...usersOf(home, all)];
  return new Set(
    all.filter((other) => users.some((user) => user === other || mayUse(user, other))),
  );
}
