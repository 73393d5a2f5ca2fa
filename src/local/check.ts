import { errorWithoutSecrets } from "../engine/secrets/typed.js";
import type { Check, CheckOptions } from "./api.js";
import { compareWithTip, openBase } from "./compare.js";
import type { LocalRequest } from "./open.js";

interface CheckRequest extends LocalRequest, Omit<CheckOptions, "home"> {
  /** Stands in where the source has no branch and none is given. */
  readonly likelyBranch?: string | undefined;
}

export async function checkLocal(request: CheckRequest): Promise<Check> {
  const tip = await openBase(request);
  // The rules and their schemas load while git lists and the parsers start.
  const comparing = compareWithTip(request, tip);
  const reading = import("./verdict.js").then(async ({ readRules, verdictOn }) => ({
    rules: await readRules(tip, request.rulebook),
    verdictOn,
  }));
  await Promise.allSettled([comparing, reading]);
  try {
    const [{ comparison, branch }, { rules, verdictOn }] = [await comparing, await reading];
    return verdictOn(comparison, rules, request.branch ?? branch ?? request.likelyBranch ?? null);
  } catch (error) {
    throw errorWithoutSecrets(error);
  }
}
