import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Forge } from "./forge.js";
import { createRepository, temporaryFolder, type Files } from "./repositories.js";

/** A checkout whose `origin` is served over HTTP until the test ends. */
export async function hostedRepository(files: Files = { "src/cart.ts": "export const cart = 1;" }) {
  const forge = await new Forge(temporaryFolder()).start();
  onTestFinished(() => forge.close());
  const checkout = createRepository(files);
  const remote = checkout.createRemote(join(forge.folder, "acme", "shop.git"));
  return {
    forge,
    checkout,
    remote,
    url: `${forge.url}/acme/shop.git`,
    /** Commits on the current branch, pushes it, and gives the commit. */
    push(changes: Files = { "notes.txt": randomBytes(4).toString("hex") }): string {
      const commit = checkout.commit(changes);
      checkout.push();
      return commit;
    },
  };
}
