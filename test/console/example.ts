import { PACKAGE_ROOT } from "../support/agents.js";
import { runCliJson } from "../support/cli.js";
import { temporaryFolder } from "../support/repositories.js";
import type { Team } from "../support/sessions.js";

/** Gives a workspace rules of every kind. */
export async function applyExample({ admin, id }: Team): Promise<void> {
  const env = { MADEBOOK_URL: admin.url, MADEBOOK_TOKEN: admin.token };
  const args = ["apply", `${PACKAGE_ROOT}examples/madebook.yaml`, "--workspace", `${id}`];
  await runCliJson(args, { home: temporaryFolder(), env });
}
