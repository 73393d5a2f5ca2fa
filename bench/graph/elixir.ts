import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Oracle, pair } from "./oracle.js";

/** In place of the repository's own, so that no dependency is needed. */
const PROJECT = `defmodule Subject do
  use Mix.Project
  def project, do: [app: :subject, version: "1.0.0"]
end`;

/** Needs `mix` on the PATH. It compiles `lib`, and so runs the macros there. */
export const ELIXIR_ORACLE: Oracle = {
  language: "elixir",
  tool: "mix xref",
  // xref does not count a module that only a type names.
  floor: { precision: 95 },
  compare({ folder, edges }) {
    const copy = mkdtempSync(join(tmpdir(), "madebook-elixir-"));
    try {
      cpSync(folder, copy, { recursive: true, filter: (path) => !path.endsWith("/.git") });
      rmSync(join(copy, "config"), { recursive: true, force: true });
      writeFileSync(join(copy, "mix.exs"), PROJECT);
      execFileSync("mix", ["xref", "graph", "--format", "dot"], {
        cwd: copy,
        stdio: "pipe",
        encoding: "utf8",
      });
      const graph = readFileSync(join(copy, "xref_graph.dot"), "utf8");
      const uses = [...graph.matchAll(/"(.+?)" -> "(.+?)"/g)];
      const judged = edges.filter(({ from, to }) =>
        [from, to].every((path) => /^lib\/.*\.ex$/.test(path)),
      );
      return {
        expected: new Set(uses.map(([, from, to]) => pair(from!, to!))),
        actual: new Set(judged.map(({ from, to }) => pair(from, to))),
      };
    } finally {
      rmSync(copy, { recursive: true, force: true });
    }
  },
};
