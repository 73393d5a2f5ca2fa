import { expect, test } from "vitest";
import { targetsOf } from "../../support/linking.js";

/** Each case is the text of the file at `path`, and its targets among the other files. */
export function cases(path: string, others: Record<string, string>, rows: [string, ...string[]][]) {
  test.each(rows)(`${path}: %s`, async (text, ...targets) => {
    expect(await targetsOf(path, { ...others, [path]: text })).toEqual(targets);
  });
}

export const empty = (paths: string) =>
  Object.fromEntries(paths.split(/\s+/).map((path) => [path, ""]));
