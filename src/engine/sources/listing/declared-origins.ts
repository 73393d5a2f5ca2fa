import type { Origin } from "../../../model/files.js";
import { type Line, NestedRules } from "./nested-rules.js";

/** Git too skips comments and negations. */
const LINE = /^(?![#!])(?:"([^"]+)"|(\S+))(.*)/;
const ATTRIBUTE = /^([-!]?)linguist-(generated|vendored)(?:=(.*))?$/;

/** Null takes back what an earlier rule said. */
type Setting = boolean | null;

/** What nested `.gitattributes` files say with `linguist-generated` and `linguist-vendored`. */
export class DeclaredOrigins {
  readonly #generated = new NestedRules<Setting>();
  readonly #vendored = new NestedRules<Setting>();

  /** Add a folder's file before asking about anything in that folder. */
  add(file: string, text: string): void {
    const generated: Line<Setting>[] = [];
    const vendored: Line<Setting>[] = [];
    for (const line of text.split("\n")) {
      const [, quoted, plain, attributes = ""] = LINE.exec(line.trim()) ?? [];
      for (const attribute of attributes.split(/\s+/)) {
        const [, sign, origin, setting] = ATTRIBUTE.exec(attribute) ?? [];
        if (origin === undefined) continue;
        const says = sign === "!" ? null : sign === "" && setting !== "false";
        (origin === "generated" ? generated : vendored).push({ pattern: quoted ?? plain!, says });
      }
    }
    this.#generated.add(file, generated);
    this.#vendored.add(file, vendored);
  }

  /** An attribute of a folder, unlike an ignore rule, does not pass to the files in it. */
  originOf(path: string): Origin | undefined {
    const generated = this.#generated.saidOf(path, "file");
    const vendored = this.#vendored.saidOf(path, "file");
    if (generated) return "generated";
    if (vendored) return "vendored";
    return generated === false || vendored === false ? "own" : undefined;
  }
}
